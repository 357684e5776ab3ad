#include "base/sorted.h"
#include "base/time.h"
#include "report/story/janks.h"
#include "report/story/load.h"

/* A frame reaches the display up to three vsyncs after the work that held it up. */
#define PIPELINE (50 * SM_MS)
#define LONGEST_EVENT SM_MINUTE
#define CLOCK_HISTORY (5 * SM_SECOND)
#define HEAT_HISTORY (10 * SM_SECOND)

static const double NOTABLE_THREAD_PCT = 10;
static const double BUSY_DEVICE_PCT = 85;
static const double DROPPED_CLOCK_SHARE = 0.7;

static void add(struct sm_evidence *evidence, const char *kind, struct sm_phrase phrase)
{
    if (evidence->count < SM_COUNT(evidence->items))
        evidence->items[evidence->count++] = (struct sm_clue){kind, phrase};
}

static void add_slowest_stage(struct sm_evidence *evidence, const struct sm_render *render)
{
    if (!render)
        return;
    enum sm_stage slowest = SM_STAGE_DELAY;
    for (enum sm_stage stage = SM_STAGE_DELAY; stage < SM_STAGES; stage++)
        if (render->stage_ms[stage] > render->stage_ms[slowest])
            slowest = stage;
    if (!(render->stage_ms[slowest] > 0))
        return;
    struct sm_phrase phrase = sm_name_of_stage(slowest);
    sm_phrase_append(&phrase, " · ",
                     sm_phrase_verbatim(sm_amount("ms", render->stage_ms[slowest]).text));
    add(evidence, "stage", phrase);
}

/* A page has an input event for every frame of a scroll: those follow a jank, and explain none. */
static bool is_routine(const struct sm_event *event)
{
    return !strcmp(event->kind, "scroll_input") || !strcmp(event->kind, "layout_shift");
}

static void add_events(struct sm_evidence *evidence, const struct sm_run *run, struct sm_range wait)
{
    struct sm_range near = {wait.from - PIPELINE, wait.to + PIPELINE};
    struct sm_ranking longest = {.limit = 4};
    size_t first = sm_vector_first_at(&run->events, near.from - LONGEST_EVENT);
    for (size_t i = first; i < run->events.count && run->events.items[i].at < near.to; i++) {
        const struct sm_event *event = &run->events.items[i];
        struct sm_range during = {event->at, event->at + SM_MAX(event->duration, 1)};
        if (!is_routine(event))
            sm_ranking_offer(&longest,
                             (struct sm_ranked){(double)sm_range_overlap(during, near), event});
    }
    SM_EACH (ranked, &longest)
        add(evidence, "event", sm_describe_event(ranked->item));
}

static void add_threads(struct sm_evidence *evidence, const struct sm_run *run,
                        struct sm_range wait)
{
    struct sm_ranking busiest = sm_busiest_threads(run, wait, 3);
    struct sm_phrase list = {0};
    SM_EACH (ranked, &busiest) {
        const struct sm_series *thread = ranked->item;
        if (ranked->score >= NOTABLE_THREAD_PCT)
            sm_phrase_append(&list, " · ",
                             sm_phrase("%.80s %.0f%%", "%.80s %.0f%%", thread->of, ranked->score));
    }
    if (*list.text[SM_ENGLISH])
        add(evidence, "threads", list);
}

static void add_busy_device(struct sm_evidence *evidence, const struct sm_run *run,
                            struct sm_range wait)
{
    struct sm_scope scope = sm_scope_of(run, &wait, 1);
    double busy = sm_metric_value(sm_metric_find("system_cpu_pct"), &scope);
    if (busy >= BUSY_DEVICE_PCT)
        add(evidence, "device",
            sm_phrase("All cores were %.0f%% busy", "所有核心的占用率达 %.0f%%", busy));
}

static void add_clock_drop(struct sm_evidence *evidence, const struct sm_run *run,
                           struct sm_range wait)
{
    struct sm_range history = {wait.from - CLOCK_HISTORY, wait.from};
    const struct sm_series *core = NULL;
    double was = 1, is = DROPPED_CLOCK_SHARE;
    SM_EACH (series, &run->series.all) {
        if (!sm_series_is_part_of(*series, "clock_khz"))
            continue;
        double before = sm_tally_value(SM_MERGE_RATIO, sm_series_mean(*series, history));
        double now = sm_series_at(*series, wait.to);
        if (now / before < is / was) {
            core = *series;
            was = before;
            is = now;
        }
    }
    if (core)
        add(evidence, "clock",
            sm_phrase("%.40s fell from %.0f to %.0f MHz", "%.40s 从 %.0f 降至 %.0f MHz", core->of,
                      was / 1000, is / 1000));
}

static void add_thermal_step(struct sm_evidence *evidence, const struct sm_run *run,
                             struct sm_range wait)
{
    const struct sm_series *status = sm_series_find(&run->series, "thermal_status");
    if (!status || !status->points.count)
        return;
    double was = sm_series_at(status, SM_MAX(wait.from - HEAT_HISTORY, status->points.items[0].at));
    double is = sm_series_at(status, wait.to + SM_SECOND);
    if (is > was)
        add(evidence, "heat",
            sm_phrase("Thermal status rose from %.0f to %.0f", "温控等级从 %.0f 升至 %.0f", was,
                      is));
}

void sm_evidence_find(struct sm_evidence *out, const struct sm_run *run, size_t frame)
{
    struct sm_range wait = sm_frame_wait(&run->timeline, frame);
    out->count = 0;
    add_slowest_stage(out, sm_timeline_render(&run->timeline, frame));
    add_events(out, run, wait);
    add_clock_drop(out, run, wait);
    add_thermal_step(out, run, wait);
    add_busy_device(out, run, wait);
    add_threads(out, run, wait);
}
