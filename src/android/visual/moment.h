#ifndef SM_ANDROID_VISUAL_MOMENT_H
#define SM_ANDROID_VISUAL_MOMENT_H

#include <stdint.h>

/* When something happened, on the phone's monotonic clock, give or take `error`. */
struct sm_phone_moment {
    int64_t t, error;
};

static inline struct sm_phone_moment sm_phone_moment_between(int64_t earliest, int64_t latest)
{
    int64_t half = (latest - earliest) / 2;
    return (struct sm_phone_moment){earliest + half, half};
}

#endif
