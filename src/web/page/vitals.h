#ifndef SM_WEB_PAGE_VITALS_H
#define SM_WEB_PAGE_VITALS_H

#include "recording/writer.h"
#include "web/link/link.h"

/* Asks the page's renderer now and then for its CPU time, heap and clock, without ever waiting for
 * the answer. That also tells whether it hangs. All zeros is a start. */
struct sm_vitals {
    struct sm_writer *writer; /* NULL while nothing is measured */
    double cores;
    bool is_fresh;           /* a sample came since sm_vitals_hurry() */
    double document_started; /* seconds on the browser's clock */

    enum { SM_VITALS_RESTING, SM_VITALS_ASKED_WHO, SM_VITALS_ASKED_METRICS } state;
    struct sm_call call;
    int64_t due, asked_at;
    bool has_clock;
    int64_t clock_offset;
    char renderer[32], last_renderer[32];
    double last_cpu_s, total_cpu_s;
    int64_t last_at, counted_at, first_at;
};

/* Does what is due, and returns when to call again. An `excused` page is not taken to hang. */
int64_t sm_vitals_tend(struct sm_vitals *vitals, struct sm_link *link, bool excused);
void sm_vitals_hurry(struct sm_vitals *vitals);
/* Drops the question in hand, as when the link moves to another tab or is about to go. */
void sm_vitals_restart(struct sm_vitals *vitals, struct sm_link *link);

/* Writes samples from here on, beginning with the last one's CPU time at `t`. */
void sm_vitals_record(struct sm_vitals *vitals, struct sm_writer *writer, int64_t t);

/* A time of the host's on the browser's clock, which is the trace's. It needs one sample. */
static inline int64_t sm_vitals_time(const struct sm_vitals *vitals, int64_t host_time)
{
    return host_time + vitals->clock_offset;
}

#endif
