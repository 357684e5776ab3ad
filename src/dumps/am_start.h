#ifndef SM_DUMPS_AM_START_H
#define SM_DUMPS_AM_START_H

#include "dumps/scan.h"

/* `am start -W` */

enum sm_start_status { SM_START_OK, SM_START_TIMEOUT, SM_START_ERROR };

/* Texts are empty, and numbers SM_ABSENT, where the output lacks them. */
struct sm_am_start {
    enum sm_start_status status;
    struct sm_text state;     /* COLD, WARM, HOT, RELAUNCH or UNKNOWN, from Android 10 */
    struct sm_text requested; /* the intent's component */
    struct sm_text activity;  /* the component that came up */
    struct sm_text warning;   /* "Activity not started, its current task has been..." */
    struct sm_text error;
    int64_t total_ms, this_ms, wait_ms;
};

/* Takes the next launch off *rest. False if none has a status, a time or an error. */
bool sm_am_start_next(struct sm_text *rest, struct sm_am_start *out);

#endif
