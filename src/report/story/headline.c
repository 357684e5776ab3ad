#include "report/story/headline.h"

#include <math.h>

bool sm_figure_tells(const struct sm_figure *figure)
{
    return !isnan(figure->value) && strcmp(figure->metric->key, "duration_s") != 0;
}

struct sm_brief sm_spread_of(const struct sm_figure *figure)
{
    struct sm_brief low = sm_amount(figure->metric->unit, figure->low);
    struct sm_brief high = sm_amount(figure->metric->unit, figure->high);
    struct sm_brief both;
    snprintf(both.text, sizeof both.text, "%s – %s", low.text, high.text);
    return strcmp(low.text, high.text) ? both : low;
}

bool sm_is_peak_of_previous(const struct sm_figures *figures, const struct sm_figure *figure)
{
    struct sm_text key = sm_text_of(figure->metric->key);
    return figure > figures->items && sm_text_skip(&key, figure[-1].metric->key) &&
           sm_text_is(key, "_max");
}

bool sm_is_headline(const char *key)
{
    static const char *const keys[] = {
        "fps",    "jank",   "stutter_pct", "frame_time_p99_ms", "cpu_pct",
        "pss_kb", "lcp_ms", "launch_ms",   "first_change_ms",   "last_change_ms"};
    for (size_t i = 0; i < SM_COUNT(keys); i++)
        if (!strcmp(key, keys[i]))
            return true;
    return false;
}

static bool is_about_timing(const char *run_kind)
{
    return !strcmp(run_kind, "launch") || !strcmp(run_kind, "respond") ||
           !strcmp(run_kind, "video");
}

static void offer(struct sm_headline *headline, const struct sm_figure *figure, size_t limit)
{
    if (!figure || !sm_figure_tells(figure) || headline->count >= limit)
        return;
    for (size_t i = 0; i < headline->count; i++)
        if (headline->items[i] == figure)
            return;
    headline->items[headline->count++] = figure;
}

static void offer_keys(struct sm_headline *headline, const struct sm_figures *figures,
                       const char *keys, size_t limit)
{
    struct sm_text rest = sm_text_of(keys);
    for (struct sm_text word; sm_text_next_word(&rest, &word);) {
        char key[48];
        sm_text_copy(word, key, sizeof key);
        offer(headline, sm_figures_find(figures, key), limit);
    }
}

static struct sm_headline choose(const char *run_kind, const struct sm_figures *figures,
                                 const char *keys, size_t limit)
{
    static const char timing_keys[] =
        "launch_ms fully_drawn_ms first_change_ms last_change_ms speed_index_ms visual_error_ms";
    struct sm_headline headline = {0};
    if (is_about_timing(run_kind))
        offer_keys(&headline, figures, timing_keys, limit);
    offer_keys(&headline, figures, keys, limit);
    offer_keys(&headline, figures, timing_keys, limit);
    /* A dump of memory or heat has few of the usual figures, or none. */
    if (headline.count < 3)
        SM_EACH (figure, figures)
            if (!sm_is_peak_of_previous(figures, figure))
                offer(&headline, figure, limit);
    return headline;
}

struct sm_headline sm_headline_of(const char *run_kind, const struct sm_figures *figures)
{
    static const char page_keys[] =
        "fps jank dropped_pct frame_time_p99_ms lcp_ms long_tasks cpu_pct stutter_pct";
    static const char app_keys[] =
        "fps jank stutter_pct frame_time_p99_ms cpu_pct pss_kb frame_time_max_ms dropped_pct";
    return choose(run_kind, figures, strcmp(run_kind, "page") ? app_keys : page_keys,
                  SM_HEADLINE_MAX);
}

struct sm_headline sm_columns_of(const char *run_kind, const struct sm_figures *figures)
{
    return choose(run_kind, figures,
                  "fps jank stutter_pct frame_time_p99_ms frame_time_max_ms dropped_pct cpu_pct "
                  "lcp_ms long_tasks pss_kb power_mw",
                  SM_COLUMNS_MAX);
}
