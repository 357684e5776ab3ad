#ifndef SM_VIDEO_FILE_H
#define SM_VIDEO_FILE_H

#include "video/codec.h"
#include "video/container.h"
#include "video/screen.h"

/* Plays a video file into a screen, in one pass. */
struct sm_video_file {
    struct sm_container container;
    struct sm_codec codec;

    /* To set between opening and playing. */
    double fps;          /* the rate of capture, in place of the file's times; or 0 */
    int64_t shift;       /* added to every time */
    bool shift_to_first; /* `shift` is instead the time of the first frame */
    int64_t skip;        /* from the first frame to the start, where that is known */
    bool shows_progress;

    /* Known after playing. Times are the phone's if the file has a time track. */
    int64_t frames;
    int64_t first_t, last_t;
    int64_t end_t;       /* when the last frame ends */
    int64_t longest_gap; /* between two frames */
    SM_VECTOR(int64_t) first_gaps;
    int64_t packets_end;
};

bool sm_video_file_open(struct sm_video_file *file, const char *path, struct sm_error *err);
void sm_video_file_close(struct sm_video_file *file);

/* False if the file is cut off or damaged, or after Ctrl-C. */
bool sm_video_file_play(struct sm_video_file *file, struct sm_screen *screen, struct sm_error *err);

/* The usual time between frames that follow each other at once; 0 if there are none. */
int64_t sm_video_file_period(struct sm_video_file *file);

#endif
