#ifndef SM_OS_CLOCK_H
#define SM_OS_CLOCK_H

#include "base/time.h"

/* The host's monotonic clock. Every `deadline` is a time on it. */
int64_t sm_now(void);

static inline int64_t sm_after(int64_t duration)
{
    return sm_now() + duration;
}

/* False if Ctrl-C cut the sleep short. This thread's streams and processes are served meanwhile. */
bool sm_sleep_until(int64_t deadline);

#endif
