#ifndef SM_REPORT_LIVE_FEED_H
#define SM_REPORT_LIVE_FEED_H

#include "metrics/recording.h"
#include "report/live.h"

/* What the live view serves, apart from how. One thread at a time. */

struct sm_followed {
    char *path;
    bool is_open; /* a file is read only once a page asks */
    struct sm_recording recording;
};

struct sm_live_feed {
    struct sm_followed *items;
    size_t count;
};

void sm_live_feed_init(struct sm_live_feed *feed, const char *const *paths, size_t count);
void sm_live_feed_destroy(struct sm_live_feed *feed);

/* Reads what is new, and appends the latest part of each recording as ui/live.js expects it. */
void sm_live_feed_json(struct sm_buffer *out, struct sm_live_feed *feed, bool ended);

void sm_live_feed_page(struct sm_buffer *out, enum sm_language language);

#endif
