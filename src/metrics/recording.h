#ifndef SM_METRICS_RECORDING_H
#define SM_METRICS_RECORDING_H

#include "metrics/run.h"
#include "recording/reader.h"

/* A recording file as settled runs. */
struct sm_recording {
    struct sm_reader reader; /* has the path and the count of damaged lines */
    SM_VECTOR(struct sm_run *) runs;
};

struct sm_recordings {
    struct sm_recording *items;
    size_t count;
    size_t capacity;
};

/* Reads a whole file and closes it. On failure there is nothing to destroy. */
bool sm_recording_load(struct sm_recording *recording, const char *path, struct sm_error *err);

/* For a file that is being written: open it once its first run has begun, then refresh at will.
 * A refresh costs in proportion to what is new. */
bool sm_recording_follow(struct sm_recording *recording, const char *path, struct sm_error *err);
void sm_recording_refresh(struct sm_recording *recording);

void sm_recording_destroy(struct sm_recording *recording);
void sm_recordings_destroy(struct sm_recordings *recordings);

#endif
