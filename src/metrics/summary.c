#include "metrics/summary.h"

#include <math.h>

#include "os/loop.h"

static const char *intern(struct sm_summary *summary, const char *string)
{
    char *kept = sm_map_get(&summary->interned, sm_text_of(string));
    if (!kept) {
        kept = sm_strdup(string);
        sm_vector_push(&summary->owned, kept);
        sm_map_set(&summary->interned, sm_text_of(string), kept);
    }
    return kept;
}

/* One description for each name, so that figures of different runs match by pointer. */
static const struct sm_metric *app_metric(struct sm_summary *summary, const char *name, bool peak)
{
    struct sm_metric *made = sm_metric_new_for_app(name, peak);
    struct sm_metric *kept = sm_map_get(&summary->app_metrics, sm_text_of(made->key));
    if (kept && kept->merge == made->merge) {
        free(made);
        return kept;
    }
    sm_vector_push(&summary->owned, made);
    sm_map_set(&summary->app_metrics, sm_text_of(made->key), made);
    return made;
}

static bool is_expected(const struct sm_run *run, const struct sm_metric *metric)
{
    static const struct {
        const char *kind;
        unsigned expected;
    } kinds[] = {{"app", SM_IN_APP},
                 {"page", SM_IN_PAGE},
                 {"launch", SM_IN_LAUNCH},
                 {"respond", SM_IN_VISUAL},
                 {"video", SM_IN_VISUAL}};
    for (size_t i = 0; i < SM_COUNT(kinds); i++)
        if (strcmp(kinds[i].kind, run->kind) == 0)
            return metric->expected & kinds[i].expected;
    return run->timeline.observed && strcmp(metric->group, "frames") == 0 && metric->expected &&
           strcmp(metric->key, "duration_s") != 0;
}

static const char *stated_reason(const struct sm_run *run, const struct sm_metric *metric)
{
    const char *reason = sm_pairs_get(&run->missing, metric->key);
    char base[64];
    struct sm_text key = sm_text_of(metric->key);
    if (!reason && sm_text_cut(key, "_max", &key, NULL)) {
        sm_text_copy(key, base, sizeof base);
        reason = sm_pairs_get(&run->missing, base);
    }
    if (!reason && metric->source)
        reason = sm_pairs_get(&run->missing, metric->source);
    return reason;
}

/* NULL if the metric is not to be listed. */
static const char *why_missing(const struct sm_scope *scope, const struct sm_metric *metric)
{
    const struct sm_run *run = scope->run;
    const char *reason = stated_reason(run, metric);
    const char *of_group = sm_pairs_get(&run->missing, metric->group);
    bool whole_group = strcmp(metric->group, "visual") == 0 || strcmp(run->kind, "dump") == 0;
    if (reason || !(is_expected(run, metric) || (of_group && whole_group && metric->expected)))
        return reason;
    if (!of_group && !metric->absent && sm_pairs_get(&run->info, "error"))
        return "The run failed before this was measured.";
    bool of_frames = strcmp(metric->group, "frames") == 0;
    if (of_group && !(of_frames && scope->frames.active))
        return of_group;
    if (of_frames && !run->timeline.observed)
        return "No frames were observed.";
    if (of_frames && !scope->frames.active)
        return "Nothing was animating: no two frames followed each other.";
    return metric->absent ? metric->absent : "Nothing was sampled in this time.";
}

static void add_figure(struct sm_summary *summary, struct sm_figures *figures,
                       const struct sm_scope *scope, const struct sm_metric *metric)
{
    double value = sm_metric_round(metric, sm_metric_value(metric, scope));
    const char *reason = isnan(value) ? why_missing(scope, metric) : NULL;
    if (reason || !isnan(value))
        sm_vector_push(figures,
                       (struct sm_figure){metric, value, reason ? intern(summary, reason) : NULL,
                                          value, value});
}

struct app_metrics {
    const struct sm_metric **items;
    size_t count;
    size_t capacity;
};

/* The passes over a part's frames, which are most of the work and touch nothing shared. */
struct survey {
    struct sm_scope scope;
    struct sm_distribution distribution;
};

static void survey_frames(void *argument)
{
    struct survey *survey = argument;
    struct sm_scope *scope = &survey->scope;
    *scope = sm_scope_of(scope->run, scope->ranges, scope->range_count);
    survey->distribution = sm_distribution_of(scope);
    scope->distribution = &survey->distribution;
}

static struct sm_figures figures_of(struct sm_summary *summary, const struct app_metrics *app,
                                    const struct sm_scope *scope)
{
    struct sm_figures figures = {0};
    for (size_t i = 0; i < sm_metric_count; i++)
        add_figure(summary, &figures, scope, &sm_metrics[i]);
    SM_EACH (metric, app)
        add_figure(summary, &figures, scope, *metric);
    return figures;
}

static void add_scene(struct sm_summary *summary, struct sm_sheet *sheet, const struct sm_run *run,
                      const struct app_metrics *app, const struct sm_scene *scene,
                      struct sm_range limit)
{
    SM_VECTOR(struct sm_range) ranges = {0};
    SM_EACH (range, &scene->ranges)
        if (sm_range_overlap(*range, limit))
            sm_vector_push(&ranges, (struct sm_range){SM_MAX(range->from, limit.from),
                                                      SM_MIN(range->to, limit.to)});
    if (ranges.count) {
        struct survey survey = {{run, ranges.items, ranges.count}};
        survey_frames(&survey);
        *sm_sheet_add_scene(sheet, intern(summary, scene->name)) =
            figures_of(summary, app, &survey.scope);
    }
    sm_vector_destroy(&ranges);
}

static struct sm_sheet sheet_of(struct sm_summary *summary, const struct sm_run *run,
                                struct sm_range limit)
{
    struct app_metrics app = {0};
    SM_EACH (series, &run->series.all) {
        if ((*series)->kind == SM_SERIES_APP) {
            sm_vector_push(&app, app_metric(summary, (*series)->name, false));
            sm_vector_push(&app, app_metric(summary, (*series)->name, true));
        }
    }
    struct sm_sheet sheet = {.unix_ms = run->unix_ms};
    SM_EACH (pair, &run->info)
        sm_pairs_set(&sheet.info, pair->key, pair->value);
    if (run->scenario[0])
        sm_pairs_set(&sheet.info, "scenario", run->scenario);
    if (!run->ended)
        sm_pairs_set(&sheet.info, "note_cut_off",
                     "The recording has no end: it was cut off, or is still being written.");

    struct survey whole = {{run, &limit, limit.to > limit.from}};
    uv_thread_t thread;
    sm_thread_start(&thread, survey_frames, &whole);
    SM_EACH (scene, &run->scenes)
        add_scene(summary, &sheet, run, &app, scene, limit);
    uv_thread_join(&thread);
    sheet.figures = figures_of(summary, &app, &whole.scope);
    sm_vector_destroy(&app);
    return sheet;
}

bool sm_run_in_group(const struct sm_run *run, const struct sm_group *group)
{
    return strcmp(sm_run_title(run), group->title) == 0 && strcmp(run->kind, group->kind) == 0 &&
           sm_text_is(sm_text_of(sm_pairs_get(&run->info, "device")), group->device) &&
           sm_text_is(sm_text_of(sm_pairs_get(&run->info, "mode")), group->mode);
}

static struct sm_group *group_for(struct sm_summary *summary, const struct sm_run *run)
{
    SM_EACH (group, &summary->groups)
        if (sm_run_in_group(run, group))
            return group;
    struct sm_group group = {
        .title = intern(summary, sm_run_title(run)),
        .kind = intern(summary, run->kind),
        .device = intern(summary, sm_pairs_get(&run->info, "device")),
        .mode = intern(summary, sm_pairs_get(&run->info, "mode")),
    };
    sm_vector_push(&summary->groups, group);
    return &sm_vector_last(&summary->groups);
}

void sm_summary_add(struct sm_summary *summary, const struct sm_recording *recording,
                    const struct sm_range *window)
{
    SM_EACH (entry, &recording->runs) {
        const struct sm_run *run = *entry;
        struct sm_range limit = run->range;
        if (window)
            limit = (struct sm_range){limit.from + window->from,
                                      limit.from + SM_MIN(window->to, limit.to - limit.from)};
        struct sm_sheet sheet = sheet_of(summary, run, limit);
        sheet.path = intern(summary, recording->reader.path);
        struct sm_group *group = group_for(summary, run);
        sm_vector_push(&group->runs, sheet);
    }
}

void sm_summary_finish(struct sm_summary *summary)
{
    SM_EACH (group, &summary->groups) {
        SM_VECTOR(const struct sm_sheet *) runs = {0};
        SM_EACH (sheet, &group->runs)
            sm_vector_push(&runs, sheet);
        sm_sheet_destroy(&group->median);
        sm_sheet_median(&group->median, runs.items, runs.count);
        sm_vector_destroy(&runs);
    }
}

void sm_summary_of_all(struct sm_summary *out, const struct sm_recordings *recordings)
{
    SM_EACH (recording, recordings)
        sm_summary_add(out, recording, NULL);
    sm_summary_finish(out);
}

void sm_summary_destroy(struct sm_summary *summary)
{
    SM_EACH (group, &summary->groups) {
        SM_EACH (sheet, &group->runs)
            sm_sheet_destroy(sheet);
        sm_vector_destroy(&group->runs);
        sm_sheet_destroy(&group->median);
    }
    sm_vector_destroy(&summary->groups);
    SM_EACH (owned, &summary->owned)
        free(*owned);
    sm_vector_destroy(&summary->owned);
    sm_map_destroy(&summary->interned);
    sm_map_destroy(&summary->app_metrics);
}
