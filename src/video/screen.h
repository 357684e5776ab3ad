#ifndef SM_VIDEO_SCREEN_H
#define SM_VIDEO_SCREEN_H

#include "base/time.h"
#include "recording/writer.h"

/* Follows what a screen shows, picture by picture, and says when it really changed. Compression
 * noise, a blinking caret and a phone's status bar are no changes. Memory is bounded. A screen may
 * pass between threads, but only one uses it at a time. */
struct sm_screen;
struct AVFrame;

/* How long a screen must be still to count as resting, unless the user says otherwise. */
#define SM_SCREEN_REST (2 * SM_SECOND)
/* Of a display whose own is unknown. */
#define SM_USUAL_PERIOD (SM_SECOND / 60)

/* In pixels of the upright picture. */
struct sm_rect {
    int x, y, width, height;
};

enum sm_status_bar {
    SM_STATUS_BAR_GUESS, /* pictures with a phone's proportions have one */
    SM_STATUS_BAR_PRESENT,
    SM_STATUS_BAR_ABSENT, /* a page's viewport */
};

/* All zeros watches the whole picture. What this points to must outlive the screen. */
struct sm_screen_options {
    struct sm_rect region;
    const struct sm_rect *ignored;
    size_t ignored_count;
    enum sm_status_bar status_bar;
    const char *until; /* an image file: the last change is the first picture that looks like it */
    double similarity; /* how much like it, from 0 to 1; 0: the default */
    /* The size that the rectangles refer to, if pictures come scaled down from it. */
    int full_width, full_height;
    bool may_be_filmed; /* by a camera */
};

struct sm_screen *sm_screen_new(const struct sm_screen_options *options, struct sm_error *err);
void sm_screen_free(struct sm_screen *screen); /* NULL is fine */

/* Optional, before the pictures: the start is no earlier than `t`, so nothing older is kept. */
void sm_screen_skip_until(struct sm_screen *screen, int64_t t);

/* Adds the picture shown from `t` on. Times ascend, and the first picture should show the screen
 * before the start. Pictures may come only when the screen changes, and may change in size. */
bool sm_screen_add_image(struct sm_screen *screen, int64_t t, struct sm_text jpeg_or_png,
                         struct sm_error *err);
/* `quarter_turns` clockwise make the frame upright. */
bool sm_screen_add_frame(struct sm_screen *screen, int64_t t, const struct AVFrame *frame,
                         int quarter_turns, struct sm_error *err);

/* The time of the latest real change after `start`; false if there is none yet. */
bool sm_screen_changed(struct sm_screen *screen, int64_t start, int64_t *last);
/* Whether it changed after `start` and has been still for `quiet` by `now`. With `until`, whether
 * that image appeared so long ago. */
bool sm_screen_rests(struct sm_screen *screen, int64_t start, int64_t now, int64_t quiet);

/* What was watched, on the pictures' clock. */
struct sm_watched {
    int64_t start;       /* the touch, launch or navigation: the `t` of the run */
    int64_t end;         /* the screen was watched until then */
    bool end_is_unknown; /* `end` is only the last picture, of a recorder that skips still ones */
    /* The capture sends every change as it is shown, so a gap between pictures hides none. */
    bool sends_every_change;
    int64_t period;      /* of the display; 0 if unknown */
    int64_t clock_error; /* how far `start` may be off against the pictures' times */
    int64_t quiet;       /* the stillness before `end` that proves rest; 0: a short default */
};

/* Writes into the open run: first_change_ms, last_change_ms, speed_index_ms and visual_error_ms or
 * the reasons why they are missing, the deciding pictures, and visual_progress_pct.
 * False, with that reason, if the screen never changed. */
bool sm_screen_write(struct sm_screen *screen, const struct sm_watched *watched,
                     struct sm_writer *writer, struct sm_error *err);

/* Gives one reason for all those keys, as when the capture failed. */
void sm_screen_write_missing(struct sm_writer *writer, const char *reason);

#endif
