#ifndef SM_DUMPS_LATENCY_H
#define SM_DUMPS_LATENCY_H

#include "base/alloc.h"
#include "dumps/scan.h"

/* `dumpsys SurfaceFlinger --latency LAYER` */

struct sm_latency_frame {
    int64_t at;  /* column 2: when it reached the display */
    int64_t lag; /* column 3 less column 1; 0 if either is invalid */
};

/* One poll. Start from all zeros, and reuse it so that polling allocates nothing. */
struct sm_latency {
    int64_t period;      /* 0 if absent or implausible */
    size_t rows;         /* of every kind; 0 means that no layer has the name */
    size_t unused_rows;  /* zeros: the ring has not wrapped since the layer appeared */
    size_t pending_rows; /* not on the display yet; a later poll has them */
    /* Ascending, each time once. Layers that share the name are merged. */
    SM_VECTOR(struct sm_latency_frame) frames;
};

/* Takes one poll off *rest: up to the next line that holds a period. False if there is neither a
 * period nor a row, and then *out is empty. */
bool sm_latency_next(struct sm_text *rest, struct sm_latency *out);

/* True if the ring is full and no longer reaches back to `newest`, the last frame that an earlier
 * poll showed: frames in between may be lost. */
bool sm_latency_overran(const struct sm_latency *poll, int64_t newest);

void sm_latency_destroy(struct sm_latency *poll);

#endif
