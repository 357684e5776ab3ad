#ifndef SM_ANDROID_VISUAL_FEED_H
#define SM_ANDROID_VISUAL_FEED_H

#include "android/visual/images.h"
#include "video/stream.h"

enum sm_feed_kind { SM_FEED_H264, SM_FEED_MINICAP, SM_FEED_SCREENCAP };

/* Live pictures of the screen, stamped on the phone as they leave their source. All zeros is
 * closed. */
struct sm_feed {
    enum sm_feed_kind kind;
    struct sm_stopwatch stopwatch;
    struct sm_screen *screen; /* borrowed; where the pictures go */
    bool has_picture;
    int64_t now;   /* the pictures so far tell what was shown until then */
    int64_t error; /* how far their times may be off */

    struct sm_buffer pending;
    int64_t pending_since;
    struct sm_h264_stream h264;
    struct sm_minicap minicap;
    int64_t latency; /* minicap's */
    struct sm_buffer last_jpeg;
};

/* These return once there is a picture, and leave the feed closed on false. */
bool sm_feed_open_h264(struct sm_feed *feed, const struct sm_agent *agent, int width, int height,
                       struct sm_screen *screen, struct sm_error *err);
bool sm_feed_open_screencap(struct sm_feed *feed, const struct sm_agent *agent,
                            struct sm_screen *screen, struct sm_error *err);
/* minicap sends a picture only once, so it stays open from one screen to the next. */
bool sm_feed_open_minicap(struct sm_feed *feed, const struct sm_agent *agent, const char *socket,
                          struct sm_error *err);
bool sm_feed_attach_minicap(struct sm_feed *feed, struct sm_screen *screen, struct sm_error *err);
void sm_feed_close(struct sm_feed *feed);

/* Takes in what arrives until the deadline. */
bool sm_feed_pump(struct sm_feed *feed, int64_t deadline, struct sm_error *err);

#endif
