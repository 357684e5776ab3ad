#include "web/visual.h"

#include "base/base64.h"

#define FIRST_PICTURE_PATIENCE (10 * SM_SECOND)
#define CALM (300 * SM_MS)
#define CALM_PATIENCE (3 * SM_SECOND)
#define CHANGE_PATIENCE (5 * SM_SECOND)
#define REST_PATIENCE (20 * SM_SECOND)
#define LOOK_INTERVAL (50 * SM_MS)
/* A picture's time has been seen to be up to this far from when it was shown. */
#define PICTURE_ERROR (12 * SM_MS)

/* 0 if there was no click, key or navigation. */
static int64_t start_of(const struct sm_web_visual *visual)
{
    const struct sm_page *page = visual->page;
    int64_t at = page->acted_at ? page->acted_at : page->navigated_at;
    return at ? sm_vitals_time(&page->vitals, at) : 0;
}

bool sm_web_visual_start(struct sm_web_visual *visual, struct sm_page *page, struct sm_error *err)
{
    static const struct sm_screen_options options = {.status_bar = SM_STATUS_BAR_ABSENT};
    *visual = (struct sm_web_visual){sm_screen_new(&options, err), page};
    page->acted_at = page->navigated_at = 0;
    yajl_val facts = NULL;
    if (!visual->screen || !sm_page_sample(page, err) ||
        !sm_page_probe(page, "facts", "[]", &facts, err))
        return false;
    /* The start of the document is known on both clocks. */
    visual->epoch_offset = (int64_t)(page->vitals.document_started * 1e9) -
                           (int64_t)(sm_json_number_at(facts, "startedAt") * 1e6);
    yajl_tree_free(facts);
    return sm_page_call(page, "Page.startScreencast",
                        "{\"format\":\"jpeg\",\"quality\":80,\"maxWidth\":1280,\"maxHeight\":1280}",
                        NULL, err) &&
           sm_page_wait(page, &visual->has_picture, sm_after(FIRST_PICTURE_PATIENCE), err) &&
           (visual->has_picture ||
            sm_fail(err, "The browser sends no pictures of the page. Bring its tab to the front."));
}

void sm_web_visual_event(struct sm_web_visual *visual, const char *method, yajl_val params)
{
    if (!visual->screen || strcmp(method, "Page.screencastFrame") != 0)
        return;
    struct sm_link *link = visual->page->link;
    char receipt[64];
    snprintf(receipt, sizeof receipt, "{\"sessionId\":%g}", sm_json_number_at(params, "sessionId"));
    link->post(link, SM_TO_PAGE, "Page.screencastFrameAck", receipt, NULL, 0);
    int64_t t =
        (int64_t)(sm_json_number_at(params, "metadata.timestamp") * 1e9) + visual->epoch_offset;
    /* Pictures are encoded side by side, so an older one can come late. */
    if (t <= visual->last_picture || visual->failed)
        return;
    visual->last_picture = t;
    visual->has_picture = true;
    struct sm_buffer jpeg = {0};
    sm_base64_decode(&jpeg, sm_text_of(sm_json_string_at(params, "data")));
    visual->failed =
        !sm_screen_add_image(visual->screen, t, sm_buffer_text(&jpeg), &visual->failure);
    sm_buffer_destroy(&jpeg);
}

bool sm_web_visual_calm(struct sm_web_visual *visual, struct sm_error *err)
{
    int64_t began = sm_page_now(visual->page);
    for (int64_t now = began;
         now - SM_MAX(visual->last_picture, began) < CALM && now - began < CALM_PATIENCE;
         now = sm_page_now(visual->page))
        if (!sm_page_wait(visual->page, NULL, sm_after(LOOK_INTERVAL), err))
            return false;
    return true;
}

bool sm_web_visual_await_rest(struct sm_web_visual *visual, struct sm_error *err)
{
    int64_t start = start_of(visual), began = sm_page_now(visual->page), last;
    for (int64_t now = began;
         start && !visual->failed && !sm_screen_rests(visual->screen, start, now, SM_SCREEN_REST);
         now = sm_page_now(visual->page)) {
        if (now - began >
            (sm_screen_changed(visual->screen, start, &last) ? REST_PATIENCE : CHANGE_PATIENCE))
            break;
        if (!sm_page_wait(visual->page, NULL, sm_after(LOOK_INTERVAL), err))
            return false;
    }
    return true;
}

bool sm_web_visual_write(struct sm_web_visual *visual, int64_t end, int64_t period,
                         struct sm_writer *writer, struct sm_error *err)
{
    struct sm_watched watched = {.start = start_of(visual),
                                 .end = end,
                                 .sends_every_change = true,
                                 .period = period,
                                 .clock_error = PICTURE_ERROR,
                                 .quiet = SM_SCREEN_REST};
    if (watched.start && !visual->failed)
        return sm_screen_write(visual->screen, &watched, writer, err);
    if (visual->failed)
        *err = visual->failure;
    else
        sm_fail(err, "--visual times a page load, a click or a key, and this run had none.");
    sm_screen_write_missing(writer, err->text);
    return false;
}

void sm_web_visual_destroy(struct sm_web_visual *visual)
{
    sm_screen_free(visual->screen);
    *visual = (struct sm_web_visual){0};
}
