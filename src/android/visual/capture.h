#ifndef SM_ANDROID_VISUAL_CAPTURE_H
#define SM_ANDROID_VISUAL_CAPTURE_H

#include "android/input.h"
#include "android/visual/feed.h"
#include "android/visual/moment.h"
#include "android/visual/recorder.h"

/* screenrecord ends after three minutes, which must also hold the wait for a finger. */
#define SM_CAPTURE_TIMEOUT_MAX (100 * SM_SECOND)

struct sm_capture_options {
    struct sm_screen_options screen;
    const char *minicap; /* the name of its socket; NULL for the phone's own tools */
    bool screencap;      /* even where there is screenrecord */
    int64_t rest;        /* the stillness that ends a measurement */
    int64_t timeout;     /* from the start */
};

/* Watches the phone's screen around one action after another. For each:
 *   begin, (the action, with pump meanwhile), await_rest, stop, (open the run), write, end
 * `end` follows every `begin`, whatever fails. A live feed says when the screen rests. Where
 * screenrecord works, the times come from a full recording that is made beside it. */
struct sm_capture {
    const struct sm_agent *agent;
    struct sm_capture_options options;
    int64_t period;
    char *fallback;   /* why screenrecord is not used */
    bool one_encoder; /* the phone cannot make a second video for the feed */
    struct sm_feed feed;
    struct sm_screen_recorder recorder;
    struct sm_screen *live, *recorded;
    bool was_still, rested;
};

bool sm_capture_open(struct sm_capture *capture, const struct sm_agent *agent,
                     const struct sm_capture_options *options, struct sm_error *err);
void sm_capture_close(struct sm_capture *capture); /* also after a failed open */

/* Returns once pictures come and the screen is still, or has had its time to become so. */
bool sm_capture_begin(struct sm_capture *capture, struct sm_error *err);
/* Takes in pictures for a moment. */
bool sm_capture_pump(struct sm_capture *capture, struct sm_error *err);
/* The action began no earlier than `began`, and was over at `ended`. A time-out is no failure. */
bool sm_capture_await_rest(struct sm_capture *capture, int64_t began, int64_t ended,
                           struct sm_error *err);
bool sm_capture_stop(struct sm_capture *capture, struct sm_phone_moment start,
                     struct sm_error *err);
/* False, with the reason, if the screen never changed. */
bool sm_capture_write(struct sm_capture *capture, struct sm_phone_moment start,
                      struct sm_writer *writer, struct sm_error *err);
void sm_capture_end(struct sm_capture *capture);

#endif
