#ifndef SM_AGENT_FRAMES_TRACKER_H
#define SM_AGENT_FRAMES_TRACKER_H

#include "agent/frames/candidates.h"
#include "base/buffer.h"

/* Follows an app's frames through SurfaceFlinger's layers: its SurfaceView when that draws, else
 * its windows. While a SurfaceView draws, a poll is one dump. */

/* Gives the output of `dumpsys SurfaceFlinger OPTION [LAYER]`, until the next call. */
typedef bool sm_compositor_dump(void *context, const char *option, const char *layer,
                                struct sm_text *out);

struct sm_tracker {
    sm_compositor_dump *dump;
    void *context;
    struct sm_candidates candidates;
    struct sm_latency poll;

    struct sm_candidate *surface; /* the one that is followed, if any */
    bool on_windows;              /* the last frames came from windows */
    bool had_surface;
    int64_t start;
    int64_t written; /* the last frame; the start until there is one */
    int64_t last_gap;

    int64_t period;
    bool short_ring;   /* 64 frames and not 127 */
    bool proven;       /* some layer of the app has had a row */
    bool lists_layers; /* of any app */

    /* About the last poll. */
    const char *layer;  /* whose frames it wrote, or NULL */
    bool wants_renders; /* a window left a gap that only gfxinfo can explain */
    bool unexplained;   /* nothing draws, and not because a window is idle */
};

/* `wanted` is --layer, or NULL. The strings are borrowed. */
void sm_tracker_init(struct sm_tracker *tracker, const char *package, const char *wanted,
                     int64_t start, sm_compositor_dump *dump, void *context);
void sm_tracker_destroy(struct sm_tracker *tracker);

/* Appends the `frames` and `pause` records that are due at `now`. In the `last` poll nothing is
 * held back, and no frame after `now` counts. False if a dump failed. */
bool sm_tracker_poll(struct sm_tracker *tracker, int64_t now, bool last, struct sm_buffer *out);

/* How often the ring must be read. It divides a second. */
int64_t sm_tracker_interval(const struct sm_tracker *tracker);

#endif
