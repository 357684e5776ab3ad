#ifndef SM_DUMPS_TIMESTATS_H
#define SM_DUMPS_TIMESTATS_H

#include "dumps/scan.h"

/* `dumpsys SurfaceFlinger --timestats -dump`. Counts run from when it was enabled or cleared. */

struct sm_timestats_layer {
    struct sm_text name; /* one layer appears once for each refresh rate that it ran at */
    int64_t refresh_hz;  /* each count is SM_ABSENT if the dump lacks it */
    int64_t frames;
    int64_t dropped_frames;
    double average_fps;     /* from whole milliseconds, so too high; 0 if absent */
    struct sm_text present; /* the histogram of gaps between frames, for the function below */
};

struct sm_timestats {
    int64_t frames; /* of the display */
    int64_t missed_frames;
    int64_t display_on_ms;
    bool enabled; /* it has been collecting */
};

/* False if the text is no such dump. */
bool sm_timestats_parse(struct sm_text text, struct sm_timestats *out);

bool sm_timestats_next_layer(struct sm_text *rest, struct sm_timestats_layer *out);

/* Takes "16ms=510" off a histogram: that many gaps were at least so long. */
bool sm_timestats_next_bucket(struct sm_text *histogram, int64_t *ms, int64_t *count);

#endif
