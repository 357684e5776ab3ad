#ifndef SM_IMPORT_POLLS_H
#define SM_IMPORT_POLLS_H

#include "dumps/latency.h"
#include "recording/writer.h"

/* From the first frame to the last; all zeros if there is none. */
struct sm_poll_span {
    int64_t first, last;
};

void sm_poll_span_cover(struct sm_poll_span *span, int64_t time);

struct sm_saved_poll {
    int64_t first;
    struct sm_latency poll;
};

/* Saved --latency dumps of one layer, in any order. All zeros is empty. */
struct sm_saved_polls {
    SM_VECTOR(struct sm_saved_poll) with_frames;
    struct sm_poll_span span;
    int64_t period;
    size_t rows;
};

void sm_saved_polls_add(struct sm_saved_polls *polls, struct sm_text text);

/* Writes each frame once, and a hole where two polls do not meet. Returns why there is no
 * frame rate, or NULL if there is one. */
const char *sm_saved_polls_write(struct sm_saved_polls *polls, struct sm_writer *writer);

void sm_saved_polls_destroy(struct sm_saved_polls *polls);

#endif
