#include "web/trace/loads.h"

#include "base/sorted.h"
#include "base/time.h"

/* How many navigations and paints of other frames may lie between a navigation and its paint. */
enum { SEARCH_MAX = 1000 };

void sm_trace_loads_add(struct sm_trace_loads *loads, struct sm_trace_context *context,
                        const struct sm_trace_event *event)
{
    struct sm_text url = sm_trace_arg(event, SM_ARG_URL);
    /* Each navigation has a twin without a URL, for the empty document that it replaces. */
    if (sm_trace_arg_given(event, SM_ARG_URL) && (!url.len || sm_text_is(url, "about:blank")))
        return;
    struct sm_moments *moments = event->kind == SM_TRACE_NAVIGATION    ? &loads->navigations
                                 : event->kind == SM_TRACE_FIRST_PAINT ? &loads->first_paints
                                                                       : &loads->largest_paints;
    struct sm_moment *moment = sm_moments_add(moments, event);
    moment->text = sm_moment_text(context, url);
    moment->frame = sm_identity_intern(&context->identity, sm_trace_arg(event, SM_ARG_FRAME));
    moment->navigation =
        sm_identity_intern(&context->identity, sm_trace_arg(event, SM_ARG_NAVIGATION));
}

/* The time of the navigation's last paint of a kind; 0 if it has none. Old traces have no
 * navigation ids, so there a paint belongs to the navigation before it. */
static int64_t paint_of(const struct sm_moments *paints, const struct sm_moment *navigation,
                        int64_t next_navigation)
{
    int64_t at = 0;
    size_t first = sm_vector_first_at(paints, navigation->at);
    for (size_t i = first; i < SM_MIN(paints->count, first + SEARCH_MAX); i++) {
        const struct sm_moment *paint = &paints->items[i];
        if (paint->frame == navigation->frame && paint->navigation == navigation->navigation &&
            (*paint->navigation || paint->at < next_navigation))
            at = paint->at;
    }
    return at;
}

static void write_load(const struct sm_trace_loads *loads, const struct sm_moment *navigation,
                       int64_t next_navigation, struct sm_writer *writer)
{
    sm_moment_write(writer, "navigation", navigation);
    int64_t first = paint_of(&loads->first_paints, navigation, next_navigation);
    int64_t largest = paint_of(&loads->largest_paints, navigation, next_navigation);
    if (first)
        sm_write_result(writer, navigation->at, "fcp_ms", sm_to_ms(first - navigation->at));
    if (largest)
        sm_write_result(writer, navigation->at, "lcp_ms", sm_to_ms(largest - navigation->at));
    /* Largest paints come with the category that also has the layout shifts. */
    if (largest)
        sm_write_watching(writer, "layout_shift");
}

const char *sm_trace_loads_write(struct sm_trace_loads *loads,
                                 const struct sm_trace_context *context, struct sm_writer *writer)
{
    struct sm_moments *own = &loads->navigations;
    size_t count = 0;
    SM_EACH (navigation, own)
        if (sm_identity_is_tab(&context->identity, navigation->frame, navigation->at))
            own->items[count++] = *navigation;
    own->count = count;
    sm_vector_sort(own);
    sm_vector_sort(&loads->first_paints);
    sm_vector_sort(&loads->largest_paints);
    for (size_t i = 0; i < count; i++)
        write_load(loads, &own->items[i], i + 1 < count ? own->items[i + 1].at : INT64_MAX, writer);
    const char *reason = count ? "the page painted no text or image, or the trace does not tell"
                               : "no page was loaded while measuring";
    sm_write_missing(writer, "fcp_ms", reason);
    sm_write_missing(writer, "lcp_ms", reason);
    return count && *own->items[0].text ? own->items[0].text : NULL;
}

void sm_trace_loads_destroy(struct sm_trace_loads *loads)
{
    sm_vector_destroy(&loads->navigations);
    sm_vector_destroy(&loads->first_paints);
    sm_vector_destroy(&loads->largest_paints);
}
