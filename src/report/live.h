#ifndef SM_REPORT_LIVE_H
#define SM_REPORT_LIVE_H

#include "metrics/metric.h"

/* The live view: a server on loopback, behind a random token. It has threads of its own and only
 * reads the recording files, so no browser can hold a recording up. */
struct sm_live;

struct sm_live_setup {
    /* The recordings that are being written. They are copied, and need not exist yet. */
    const char *const *paths;
    size_t path_count;
    int port; /* 0 for any free one */
    enum sm_language language;

    /* The page's buttons. They are called on the server's threads, one call at a time, and must
     * return promptly. `mark` gets SM_SCENE_SWITCH and a name, or SM_SCENE_END and "". */
    void (*mark)(void *context, enum sm_scene_edge edge, const char *name);
    void (*stop)(void *context);
    void *context;
};

struct sm_live *sm_live_start(const struct sm_live_setup *setup, struct sm_error *err);

/* The address to open, with its token; it lasts until the server is closed. */
const char *sm_live_url(const struct sm_live *live);

/* Call it after the runs' ends are written: an open page is then given a moment to fetch the last
 * data. No callback runs once this returns. NULL is fine. */
void sm_live_close(struct sm_live *live);

#endif
