#include "metrics/budget.h"

#include <math.h>

#include "metrics/cohort.h"

void sm_findings_add(struct sm_findings *findings, const char *scenario, const char *scene,
                     const char *key, enum sm_finding_outcome outcome, const char *detail)
{
    sm_vector_push(findings, (struct sm_finding){sm_strdup(scenario), sm_strdup(scene),
                                                 sm_strdup(key), outcome, sm_strdup(detail)});
}

size_t sm_findings_count(const struct sm_findings *findings, enum sm_finding_outcome outcome)
{
    size_t count = 0;
    SM_EACH (finding, findings)
        count += finding->outcome == outcome;
    return count;
}

void sm_findings_destroy(struct sm_findings *findings)
{
    SM_EACH (finding, findings) {
        free(finding->scenario);
        free(finding->scene);
        free(finding->key);
        free(finding->detail);
    }
    sm_vector_destroy(findings);
}

bool sm_findings_pass(const struct sm_findings *findings, struct sm_error *err)
{
    size_t failed = sm_findings_count(findings, SM_FAILED);
    SM_EACH (finding, findings)
        if (finding->outcome == SM_ERRED)
            return sm_fail(err, "'%s' failed: %s", finding->scenario, finding->detail);
    return !failed || sm_fail_gate(err, "%zu of %zu budgets failed.", failed,
                                   failed + sm_findings_count(findings, SM_PASSED));
}

/* NULL if every run that could have the value has it. */
static const char *why_missing(const struct sm_cohort *cohort, const struct sm_sheet *median,
                               const struct sm_limit *limit)
{
    SM_EACH (run, &cohort->runs) {
        const struct sm_figures *figures = sm_sheet_figures(*run, limit->scene);
        const struct sm_figure *figure = sm_figures_find(figures, limit->key);
        if (!figures)
            return "A run has no scene of this name.";
        if (figure && figure->missing)
            return figure->missing;
    }
    return isnan(sm_sheet_value(median, limit->scene, limit->key)) ? "These runs do not measure it."
                                                                   : NULL;
}

static enum sm_finding_outcome weigh(struct sm_buffer *detail, const struct sm_figure *figure,
                                     const struct sm_limit *limit, size_t runs)
{
    /* In the budget's own unit and in full, so that the two numbers can be told apart. */
    const char *unit = figure->metric->unit;
    sm_buffer_printf(detail, "%.12g%s%s is ", figure->value, unit[0] && unit[0] != '%' ? " " : "",
                     unit);
    bool within = figure->value >= limit->min && figure->value <= limit->max;
    if (!within)
        sm_buffer_printf(detail,
                         figure->value < limit->min ? "below the minimum of %.12g"
                                                    : "above the maximum of %.12g",
                         figure->value < limit->min ? limit->min : limit->max);
    else if (isfinite(limit->min) && isfinite(limit->max))
        sm_buffer_printf(detail, "between %.12g and %.12g", limit->min, limit->max);
    else
        sm_buffer_printf(detail, isfinite(limit->min) ? "at least %.12g" : "at most %.12g",
                         isfinite(limit->min) ? limit->min : limit->max);
    if (runs > 1)
        sm_buffer_printf(detail, " (median of %zu runs)", runs);
    return within ? SM_PASSED : SM_FAILED;
}

static bool applies(const struct sm_limit *limit, const struct sm_cohort *cohort)
{
    return !limit->scenario || strcmp(limit->scenario, cohort->title) == 0;
}

static void check_cohort(struct sm_findings *out, const struct sm_limits *limits,
                         const struct sm_cohort *cohort, const char *name)
{
    struct sm_sheet median = {0};
    sm_sheet_median(&median, cohort->runs.items, cohort->runs.count);
    const char *error = sm_pairs_get(&median.info, "error");
    if (error)
        sm_findings_add(out, name, NULL, "run", SM_ERRED, error);
    SM_EACH (limit, limits) {
        if (!applies(limit, cohort))
            continue;
        struct sm_buffer detail = {0};
        const char *missing = why_missing(cohort, &median, limit);
        enum sm_finding_outcome outcome = SM_FAILED;
        if (missing)
            sm_buffer_printf(&detail, "missing: %s", missing);
        else
            outcome =
                weigh(&detail, sm_figures_find(sm_sheet_figures(&median, limit->scene), limit->key),
                      limit, cohort->runs.count);
        sm_findings_add(out, name, limit->scene, limit->key, outcome, sm_buffer_str(&detail));
        sm_buffer_destroy(&detail);
    }
    sm_sheet_destroy(&median);
}

/* The title, with what tells it from others of the same title. */
static char *name_of(const struct sm_cohort *cohort, const struct sm_cohorts *all)
{
    const char *device = "";
    SM_EACH (other, all)
        if (sm_cohorts_share_scenario(other, cohort) && other != cohort)
            device = cohort->group->device;
    const char *mode = cohort->group->mode;
    return sm_format("%s%s%s%s%s", cohort->title, mode[0] ? ", " : "", mode,
                     device[0] ? " on " : "", device);
}

void sm_budget_check(struct sm_findings *out, const struct sm_limits *limits,
                     const struct sm_summary *summary)
{
    struct sm_cohorts cohorts = sm_cohorts_of(summary);
    SM_EACH (cohort, &cohorts) {
        char *name = name_of(cohort, &cohorts);
        check_cohort(out, limits, cohort, name);
        free(name);
    }
    SM_EACH (limit, limits) {
        bool applied = false;
        SM_EACH (cohort, &cohorts)
            applied |= applies(limit, cohort);
        if (!applied)
            sm_findings_add(out, limit->scenario ? limit->scenario : "any", limit->scene,
                            limit->key, SM_FAILED,
                            "missing: No run of this scenario was recorded.");
    }
    sm_cohorts_destroy(&cohorts);
}
