#ifndef SM_AGENT_FRAMES_TIMESTATS_H
#define SM_AGENT_FRAMES_TIMESTATS_H

#include "agent/worker.h"

/* Counts a SurfaceView's frames where --latency cannot. Timestats has no times, so it gives a rate
 * and no janks. It is one switch for the whole phone, which is only thrown with --timestats.
 * All zeros is ready to use. */
struct sm_frame_counter {
    bool switched_on; /* by us */

    /* The last dump. */
    int64_t read_at;  /* 0 before the first */
    int64_t on_ms;    /* how long the display had been on */
    int64_t display;  /* a figure that changes while timestats is collecting */
    int64_t surfaces; /* frames of the app's SurfaceViews */

    int64_t frames;                 /* in this run */
    int64_t timed_frames, timed;    /* of the intervals that were drawn from end to end */
    int64_t last_frames, last_span; /* of the last interval, which may yet be one of those */
};

/* True once it has seen a SurfaceView draw. */
bool sm_frame_counter_poll(struct sm_frame_counter *counter, struct sm_worker *worker);

/* Writes the results, and restores the switch. */
void sm_frame_counter_finish(struct sm_frame_counter *counter, struct sm_worker *worker);

#endif
