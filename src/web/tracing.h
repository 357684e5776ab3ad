#ifndef SM_WEB_TRACING_H
#define SM_WEB_TRACING_H

#include "web/page/page.h"

/* The browser's tracing of one run. A long run is fetched in parts, before the buffer fills; the
 * moments between the parts are recorded as pauses. */

struct sm_tracing_plan {
    enum sm_scope_of_call scope; /* the tab's processes, or the whole browser */
    int chrome_version;
    int buffer_mb;
    const char *copy_path; /* NULL keeps no copy */
    const struct sm_secrets *secrets;
};

struct sm_tracing {
    struct sm_tracing_plan plan;
    struct sm_page *page;
    struct sm_trace trace;
    struct sm_trace_copy *copy;
    int64_t part_began;
    double fullness;
    bool is_complete, overflowed;
    char stream[64];
    int64_t unobserved;
};

/* On failure there is nothing to stop. The struct must not move. */
bool sm_tracing_start(struct sm_tracing *tracing, struct sm_page *page,
                      const struct sm_tracing_plan *plan, struct sm_error *err);
void sm_tracing_event(struct sm_tracing *tracing, const char *method, yajl_val params);

/* Makes the page's present tab the one that counts, from `at` on the browser's clock. */
bool sm_tracing_follow(struct sm_tracing *tracing, int64_t at, struct sm_error *err);

/* Fetches a part if one is due. */
bool sm_tracing_tend(struct sm_tracing *tracing, struct sm_writer *writer, struct sm_error *err);

/* Writes all that can still be had, whatever became of the page. Only `trace.period` stays valid.
 */
bool sm_tracing_stop(struct sm_tracing *tracing, struct sm_writer *writer, struct sm_error *err);

#endif
