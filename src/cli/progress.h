#ifndef SM_CLI_PROGRESS_H
#define SM_CLI_PROGRESS_H

#include "android/fleet.h"
#include "metrics/recording.h"

/* The latest figures of each phone on stderr: redrawn in place, or as plain lines that come the
 * more seldom the longer the run is. */
struct sm_progress {
    const struct sm_fleet *fleet;
    struct sm_recording *recordings; /* one for each member; unopened ones have no path */
    bool in_place;
    int64_t began_at, refresh_at, line_at;
};

void sm_progress_init(struct sm_progress *progress, const struct sm_fleet *fleet, bool in_place);
/* Call it often; it prints when that is due. */
void sm_progress_update(struct sm_progress *progress);
void sm_progress_destroy(struct sm_progress *progress);

/* Says something, from any thread, in place of figures that are being redrawn. */
void sm_progress_interject(const char *news);

#endif
