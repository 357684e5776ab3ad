#ifndef SM_REPORT_JSON_H
#define SM_REPORT_JSON_H

#include "metrics/summary.h"

/* The object that --json prints. `failure` is why the command could not finish, or NULL. */
void sm_summary_json(struct sm_buffer *out, const struct sm_summary *summary, const char *failure);

/* The same without its braces, for a caller that adds members. */
void sm_summary_json_members(struct sm_buffer *out, const struct sm_summary *summary,
                             const char *failure);

#endif
