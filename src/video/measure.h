#ifndef SM_VIDEO_MEASURE_H
#define SM_VIDEO_MEASURE_H

#include "video/screen.h"

struct sm_video_job {
    const char *path;
    int64_t start; /* after the first frame */
    double fps;    /* the rate of capture, in place of the file's times; or 0 */
    struct sm_screen_options screen;
};

/* Writes one run. Nothing is written for a file that cannot be read to its end. */
bool sm_video_measure(const struct sm_video_job *job, struct sm_writer *writer,
                      struct sm_error *err);

#endif
