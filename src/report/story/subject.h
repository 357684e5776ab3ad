#ifndef SM_REPORT_STORY_SUBJECT_H
#define SM_REPORT_STORY_SUBJECT_H

#include "metrics/summary.h"
#include "report/story/wording.h"

/* A group of a summary beside the runs that it was made from. It borrows both. */
struct sm_subject {
    const struct sm_group *group;
    SM_VECTOR(const struct sm_run *) runs; /* one for each of group->runs */
    size_t number;                         /* of the group, from 0 */
    size_t typical;                        /* the run in the middle, by the leading metric */
};

struct sm_subjects {
    struct sm_subject *items;
    size_t count;
    size_t capacity;
};

/* `summary` is finished, and was made from just these recordings. */
struct sm_subjects sm_subjects_of(const struct sm_recordings *recordings,
                                  const struct sm_summary *summary);
void sm_subjects_destroy(struct sm_subjects *subjects);

/* "Android app · Pixel 7 · median of 5 runs" */
struct sm_phrase sm_subject_setting(const struct sm_subject *subject);

/* Whole seconds since the run began; the last may be cut short. */
size_t sm_run_seconds(const struct sm_run *run);
/* `count` of them, from number `first`. */
struct sm_range sm_run_span(const struct sm_run *run, size_t first, size_t count);

static inline int64_t sm_range_middle(struct sm_range range)
{
    return range.from + (range.to - range.from) / 2;
}

int64_t sm_scene_length(const struct sm_scene *scene);

#endif
