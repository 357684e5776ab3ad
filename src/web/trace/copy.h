#ifndef SM_WEB_TRACE_COPY_H
#define SM_WEB_TRACE_COPY_H

#include "scenario/secrets.h"

/* A trace saved for DevTools. It has the events alone: Chrome's own file would also tell the
 * command line and details of the machine. */
struct sm_trace_copy;

/* Replaces the file, gzipped if its name ends in ".gz". `secrets` is borrowed. */
struct sm_trace_copy *sm_trace_copy_open(const char *path, const struct sm_secrets *secrets,
                                         struct sm_error *err);
void sm_trace_copy_add(struct sm_trace_copy *copy, const char *event_json);
/* False if a write failed. NULL is fine. */
bool sm_trace_copy_close(struct sm_trace_copy *copy, struct sm_error *err);

#endif
