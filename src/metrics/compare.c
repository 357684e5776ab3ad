#include "metrics/compare.h"

#include <math.h>

#include "base/sorted.h"
#include "metrics/cohort.h"

/* Lengths of runs within this factor of each other count as equal. */
#define LIKE_LENGTH 1.15

/* How long each run, or one scene of it, lasted. */
struct lengths {
    double *each[SM_SIDES];
    double median[SM_SIDES];
    bool differ;
};

static double *values_of(const struct sm_compare_scenario *scenario, enum sm_side side,
                         const char *scene, const char *key)
{
    double *values = sm_alloc(scenario->runs[side].count, sizeof *values);
    for (size_t i = 0; i < scenario->runs[side].count; i++)
        values[i] = sm_sheet_value(scenario->runs[side].items[i], scene, key);
    return values;
}

static struct lengths lengths_of(const struct sm_compare_scenario *scenario, const char *scene)
{
    struct lengths lengths = {0};
    double shortest = INFINITY;
    double longest = 0;
    for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
        double *each = lengths.each[side] = values_of(scenario, side, scene, "duration_s");
        SM_VECTOR(double) known = {0};
        for (size_t i = 0; i < scenario->runs[side].count; i++) {
            if (isnan(each[i]))
                each[i] = sm_sheet_value(scenario->runs[side].items[i], scene, "active_s");
            if (each[i] > 0) {
                sm_vector_push(&known, each[i]);
                shortest = fmin(shortest, each[i]);
                longest = fmax(longest, each[i]);
            }
        }
        lengths.median[side] = known.count ? sm_median(known.items, known.count) : NAN;
        sm_vector_destroy(&known);
    }
    lengths.differ = longest > LIKE_LENGTH * shortest;
    return lengths;
}

static bool grows_with_length(const struct sm_metric *metric)
{
    return metric->merge == SM_MERGE_SUM || strcmp(metric->key, "fps_drops") == 0 ||
           strcmp(metric->key, "battery_temp_rise_c") == 0;
}

static double mean_of(const struct sm_change *change, enum sm_side side)
{
    struct sm_tally mean = {0};
    for (size_t i = 0; i < change->count[side]; i++)
        mean = sm_tally_merge(SM_MERGE_RATIO, mean, sm_tally_of(change->values[side][i]));
    return sm_tally_value(SM_MERGE_RATIO, mean);
}

/* A count may follow the time, like a game's janks, or the work, like the bytes of a login that
 * got quicker. So it has changed only if the count and the rate agree. */
static void scale_to_length(struct sm_compare_row *row, const struct lengths *lengths)
{
    struct sm_change *change = &row->change;
    double as_counted = mean_of(change, SM_NEW) - mean_of(change, SM_BASE);
    for (enum sm_side side = SM_BASE; side < SM_SIDES; side++)
        for (size_t i = 0; i < change->count[side]; i++)
            if (lengths->each[side][i] > 0 && lengths->median[SM_BASE] > 0)
                change->values[side][i] *= lengths->median[SM_BASE] / lengths->each[side][i];
    double as_rate = mean_of(change, SM_NEW) - mean_of(change, SM_BASE);
    if (as_counted * as_rate <= 0 ||
        !sm_change_matters(mean_of(change, SM_BASE), mean_of(change, SM_BASE) + as_counted,
                           SM_DEFAULT_THRESHOLD, change->negligible))
        change->negligible = INFINITY;
    row->scaled = true;
}

static void add_rows(struct sm_compare_scenario *scenario, size_t family, const char *scene,
                     const struct sm_figures *figures)
{
    struct lengths lengths = lengths_of(scenario, scene);
    double ratio = lengths.median[SM_NEW] / lengths.median[SM_BASE];
    SM_EACH (figure, figures) {
        const struct sm_metric *metric = figure->metric;
        /* Longer runs have higher peaks, and no scaling undoes that. */
        bool unfair = metric->merge == SM_MERGE_MAX && fmax(ratio, 1 / ratio) > 1.5;
        if (figure->missing || metric->better == SM_BETTER_NEITHER || unfair)
            continue;
        struct sm_compare_row row = {scene, metric,
                                     .change = {.family = family,
                                                .better = metric->better,
                                                .negligible = metric->negligible}};
        for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
            row.change.values[side] = values_of(scenario, side, scene, metric->key);
            row.change.count[side] = scenario->runs[side].count;
        }
        if (lengths.differ && grows_with_length(metric))
            scale_to_length(&row, &lengths);
        sm_vector_push(&scenario->rows, row);
    }
    free(lengths.each[SM_BASE]);
    free(lengths.each[SM_NEW]);
}

/* A build whose main figure can no longer be measured must not pass for unchanged. */
static char *why_unjudged(const struct sm_compare_scenario *scenario)
{
    static const char *const main_keys[] = {"fps", "launch_ms", "last_change_ms"};
    size_t base = scenario->runs[SM_BASE].count;
    size_t next = scenario->runs[SM_NEW].count;
    if (!sm_runs_suffice(base, next))
        return sm_format("too few runs: %zu against %zu%s, and a verdict needs %d a side", base,
                         next, scenario->failed_runs ? " that did not fail" : "", SM_FEWEST_RUNS);
    SM_EACH (row, &scenario->rows)
        for (size_t i = 0; i < SM_COUNT(main_keys) && !row->scene; i++)
            if (strcmp(row->metric->key, main_keys[i]) == 0 && isnan(mean_of(&row->change, SM_NEW)))
                return sm_format("the new runs have no %s", main_keys[i]);
    return scenario->rows.count ? NULL
                                : sm_strdup("the base runs measured nothing that can be compared");
}

static void add_scenario(struct sm_comparison *out, const struct sm_cohort *base,
                         const struct sm_cohort *next)
{
    struct sm_compare_scenario scenario = {.title = base->title};
    const struct sm_cohort *sides[SM_SIDES] = {base, next};
    for (enum sm_side side = SM_BASE; side < SM_SIDES && sides[side]; side++) {
        SM_EACH (run, &sides[side]->runs) {
            if (sm_pairs_get(&(*run)->info, "error"))
                scenario.failed_runs++;
            else
                sm_vector_push(&scenario.runs[side], *run);
        }
    }
    struct sm_sheet outline = {0};
    sm_sheet_median(&outline, scenario.runs[SM_BASE].items, scenario.runs[SM_BASE].count);
    add_rows(&scenario, out->scenarios.count, NULL, &outline.figures);
    SM_EACH (scene, &outline.scenes)
        add_rows(&scenario, out->scenarios.count, scene->name, &scene->figures);
    sm_sheet_destroy(&outline);
    scenario.unjudged = why_unjudged(&scenario);
    sm_vector_push(&out->scenarios, scenario);
}

static const struct sm_cohort *find_match(const struct sm_cohort *wanted,
                                          const struct sm_cohorts *among, bool same_device)
{
    SM_EACH (cohort, among)
        if (sm_cohorts_share_scenario(cohort, wanted) &&
            (!same_device || sm_cohorts_share_device(cohort, wanted)))
            return cohort;
    return NULL;
}

static bool fail_mismatch(const struct sm_cohort *base, const struct sm_cohort *other,
                          struct sm_error *err)
{
    if (other)
        return sm_fail_input(
            err,
            "'%s' ran on '%s' in the base and on '%s' in the new runs. Measure on one "
            "kind of device, or add --allow-mismatch.",
            base->title, base->group->device, other->group->device);
    return sm_fail_input(
        err,
        "The new runs lack the base's scenario '%s'%s%s. Compare like with like, or add "
        "--allow-mismatch.",
        base->title, base->group->mode[0] ? " in mode " : "", base->group->mode);
}

static bool pair_up(struct sm_comparison *out, const struct sm_cohorts *base,
                    const struct sm_cohorts *next, bool allow_mismatch, struct sm_error *err)
{
    SM_EACH (cohort, base) {
        const struct sm_cohort *match = find_match(cohort, next, true);
        if (!match && !allow_mismatch)
            return fail_mismatch(cohort, find_match(cohort, next, false), err);
        if (!match)
            match = base->count == 1 && next->count == 1 ? next->items
                                                         : find_match(cohort, next, false);
        if (match)
            add_scenario(out, cohort, match);
    }
    /* A scenario that only the new build has is no regression, but one of the base's on a second
     * kind of device is a mix-up. */
    SM_EACH (cohort, next) {
        const struct sm_cohort *elsewhere = find_match(cohort, base, false);
        if (!allow_mismatch && elsewhere && !find_match(cohort, base, true))
            return fail_mismatch(elsewhere, cohort, err);
        if (!elsewhere && (base->count > 1 || next->count > 1))
            sm_vector_push(&out->only_new, cohort->title);
    }
    return out->scenarios.count ||
           sm_fail_input(err, "The two sides have no scenario in common. Compare like with like.");
}

bool sm_compare(struct sm_comparison *out, const struct sm_summary *base,
                const struct sm_summary *next, double threshold, bool allow_mismatch,
                struct sm_error *err)
{
    *out = (struct sm_comparison){.threshold = threshold};
    struct sm_cohorts base_cohorts = sm_cohorts_of(base);
    struct sm_cohorts next_cohorts = sm_cohorts_of(next);
    bool ok = pair_up(out, &base_cohorts, &next_cohorts, allow_mismatch, err);
    sm_cohorts_destroy(&base_cohorts);
    sm_cohorts_destroy(&next_cohorts);

    SM_VECTOR(struct sm_change *) changes = {0};
    SM_EACH (scenario, &out->scenarios)
        SM_EACH (row, &scenario->rows)
            sm_vector_push(&changes, &row->change);
    sm_judge_changes(changes.items, changes.count, threshold);
    SM_EACH (change, &changes)
        out->verdicts[(*change)->verdict]++;
    sm_vector_destroy(&changes);
    return ok;
}

bool sm_comparison_passes(const struct sm_comparison *comparison, struct sm_error *err)
{
    if (comparison->verdicts[SM_WORSE])
        return sm_fail_gate(err, "%zu figure(s) got worse.", comparison->verdicts[SM_WORSE]);
    SM_EACH (scenario, &comparison->scenarios)
        if (scenario->unjudged)
            return sm_fail(err, "Cannot judge '%s': %s.", scenario->title, scenario->unjudged);
    return true;
}

void sm_comparison_destroy(struct sm_comparison *comparison)
{
    SM_EACH (scenario, &comparison->scenarios) {
        for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
            SM_EACH (row, &scenario->rows)
                free(row->change.values[side]);
            sm_vector_destroy(&scenario->runs[side]);
        }
        sm_vector_destroy(&scenario->rows);
        free(scenario->unjudged);
    }
    sm_vector_destroy(&comparison->scenarios);
    sm_vector_destroy(&comparison->only_new);
}
