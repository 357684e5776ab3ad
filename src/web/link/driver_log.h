#ifndef SM_WEB_LINK_DRIVER_LOG_H
#define SM_WEB_LINK_DRIVER_LOG_H

#include "web/link/http.h"
#include "web/trace/json.h"

/* Streams the trace out of a session's performance log, after which ChromeDriver traces anew.
 * `session` is the session's path. A NULL `reader` discards the trace. */
bool sm_driver_log_read(struct sm_http *http, const char *session, struct sm_trace_json *reader,
                        struct sm_error *err);

#endif
