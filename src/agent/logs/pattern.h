#ifndef SM_AGENT_LOGS_PATTERN_H
#define SM_AGENT_LOGS_PATTERN_H

#include <regex.h>

#include "base/buffer.h"

/* A regular expression as people write them: POSIX's extended form, with \d \w \s (also between
 * brackets), \b, (?:...) and a leading (?i). What POSIX would silently read otherwise is refused.
 */
struct sm_pattern {
    regex_t regex;
    size_t group; /* the first that captures; 0 if none does */
};

bool sm_pattern_init(struct sm_pattern *pattern, const char *source, struct sm_error *err);
void sm_pattern_destroy(struct sm_pattern *pattern);

/* *out is the first group, or the whole match if there is none. */
bool sm_pattern_find(const struct sm_pattern *pattern, const char *string, struct sm_text *out);

#endif
