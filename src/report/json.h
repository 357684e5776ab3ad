#ifndef SM_REPORT_JSON_H
#define SM_REPORT_JSON_H

#include "metrics/summary.h"

/* The object that --json prints. `failure` is why the command could not finish, or NULL. */
void sm_summary_json(struct sm_buffer *out, const struct sm_summary *summary, const char *failure);

#endif
