#ifndef SM_VIDEO_DETECTOR_H
#define SM_VIDEO_DETECTOR_H

#include "video/carets.h"
#include "video/difference.h"
#include "video/view.h"

/* Tells real changes from noise. It compares each picture with the one before, for sudden changes,
 * and with the one of the last change, for fades. All zeros is ready. */
struct sm_detector {
    bool filmed; /* allow for a camera's tremble and for flicker */
    struct sm_pyramid reference;
    struct sm_difference differences[SM_LEVELS];
    double noise[SM_LEVELS]; /* the recent peak of differences that were no change */
    int64_t unmoved_at;      /* the latest picture that still matched the reference */
    int64_t moved_at;        /* and the one after it */
    int64_t fading_until;
};

struct sm_sight {
    int64_t t;
    int64_t previous_t;
    const struct sm_pyramid *picture;
    const struct sm_pyramid *previous; /* empty for the first picture */
    bool key_frame;
};

enum sm_verdict_kind { SM_UNCHANGED, SM_SPECK, SM_CHANGED };

struct sm_verdict {
    enum sm_verdict_kind kind;
    struct sm_speck speck;
    int64_t before;    /* the last picture without the change */
    int64_t began;     /* the first with a trace of it: earlier than the sight for a fade */
    int stirred_cells; /* of the first level, that differ at all from the picture before */
    bool wide;         /* it touches much of the picture */
};

struct sm_verdict sm_detect(struct sm_detector *detector, const struct sm_sight *sight);
void sm_detector_destroy(struct sm_detector *detector);

#endif
