#ifndef SM_BASE_TIME_H
#define SM_BASE_TIME_H

#include "base/text.h"

/* Every time and duration is an int64_t of nanoseconds, unless its name gives another unit. */
#define SM_US INT64_C(1000)
#define SM_MS INT64_C(1000000)
#define SM_SECOND INT64_C(1000000000)
#define SM_MINUTE (60 * SM_SECOND)
#define SM_HOUR (60 * SM_MINUTE)

/* The longest run and the longest wait. */
#define SM_DURATION_MAX (SM_HOUR * 24 * 7)

static inline double sm_to_ms(int64_t ns)
{
    return (double)ns / 1e6;
}

static inline double sm_to_seconds(int64_t ns)
{
    return (double)ns / 1e9;
}

/* Reads "250ms", "1.5s", "2m", "1h30m" or bare seconds, from 0 to SM_DURATION_MAX. */
bool sm_duration_parse(struct sm_text text, int64_t *out);

#endif
