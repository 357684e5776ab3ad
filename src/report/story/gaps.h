#ifndef SM_REPORT_STORY_GAPS_H
#define SM_REPORT_STORY_GAPS_H

#include "metrics/summary.h"
#include "report/story/wording.h"

/* What could not be measured, gathered by reason. */
struct sm_gap {
    const char *reason;    /* borrowed from the figures */
    struct sm_phrase what; /* metrics, or their group where nearly all of it is missing */
};

struct sm_gaps {
    struct sm_gap *items;
    size_t count;
    size_t capacity;
};

/* Release with sm_vector_destroy(). */
struct sm_gaps sm_gaps_of(const struct sm_figures *figures);

/* A reason or a note; in Chinese too if it is one of the common ones. */
struct sm_phrase sm_describe_reason(const char *reason);

struct sm_phrase sm_name_of_group(const char *group);

#endif
