#ifndef SM_AGENT_LOGS_PATTERN_H
#define SM_AGENT_LOGS_PATTERN_H

#include "base/buffer.h"

/* A regular expression as Java, JavaScript and Python read it, without look-around and back
 * references. A search takes time in proportion to the line, whatever the pattern.
 *
 * The C library's would be a quarter of the agent's size, and would silently give `.*?` and
 * `[\d.]` other meanings. */

enum sm_pattern_step_kind {
    SM_STEP_CHARACTER, /* one of the `other` ranges from `target` on */
    SM_STEP_OTHER_CHARACTER,
    SM_STEP_FORK, /* goes on `target` steps ahead, and failing that `other` steps ahead */
    SM_STEP_JUMP,
    SM_STEP_GROUP_START,
    SM_STEP_GROUP_END,
    SM_STEP_LINE_START,
    SM_STEP_LINE_END,
    SM_STEP_WORD_EDGE,
};

struct sm_pattern_step {
    enum sm_pattern_step_kind kind;
    int target, other;
};

struct sm_pattern_range {
    uint32_t first, last;
};

struct sm_pattern {
    SM_VECTOR(struct sm_pattern_step) steps;
    SM_VECTOR(struct sm_pattern_range) ranges;
    bool has_group;
    bool caseless; /* it began with (?i) */
};

bool sm_pattern_init(struct sm_pattern *pattern, const char *source, struct sm_error *err);
void sm_pattern_destroy(struct sm_pattern *pattern);

/* *out is the first group, or the whole match if there is none. */
bool sm_pattern_find(const struct sm_pattern *pattern, struct sm_text line, struct sm_text *out);

#endif
