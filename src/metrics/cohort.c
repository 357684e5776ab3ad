#include "metrics/cohort.h"

bool sm_cohorts_share_scenario(const struct sm_cohort *a, const struct sm_cohort *b)
{
    return strcmp(a->title, b->title) == 0 && strcmp(a->group->kind, b->group->kind) == 0 &&
           strcmp(a->group->mode, b->group->mode) == 0;
}

/* A run that failed before it reached its device may have been meant for any. */
static bool never_started(const struct sm_group *group)
{
    return !group->device[0] && sm_pairs_get(&group->median.info, "error");
}

bool sm_cohorts_share_device(const struct sm_cohort *a, const struct sm_cohort *b)
{
    return strcmp(a->group->device, b->group->device) == 0 || never_started(a->group) ||
           never_started(b->group);
}

static struct sm_cohort *cohort_for(struct sm_cohorts *cohorts, const struct sm_group *group)
{
    const struct sm_pairs *info = &group->median.info;
    bool named = sm_pairs_get(info, "scenario") || !sm_pairs_get(info, "file");
    struct sm_cohort wanted = {.group = group, .title = named ? group->title : group->kind};
    SM_EACH (cohort, cohorts)
        if (sm_cohorts_share_scenario(cohort, &wanted) && sm_cohorts_share_device(cohort, &wanted))
            return cohort;
    sm_vector_push(cohorts, wanted);
    return &sm_vector_last(cohorts);
}

struct sm_cohorts sm_cohorts_of(const struct sm_summary *summary)
{
    struct sm_cohorts cohorts = {0};
    SM_EACH (group, &summary->groups) {
        struct sm_cohort *cohort = cohort_for(&cohorts, group);
        if (never_started(cohort->group))
            cohort->group = group;
        SM_EACH (sheet, &group->runs)
            sm_vector_push(&cohort->runs, sheet);
    }
    return cohorts;
}

void sm_cohorts_destroy(struct sm_cohorts *cohorts)
{
    SM_EACH (cohort, cohorts)
        sm_vector_destroy(&cohort->runs);
    sm_vector_destroy(cohorts);
}
