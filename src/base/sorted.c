#include "base/sorted.h"

#include <stdlib.h>
#include <string.h>

static int64_t time_at(const void *items, size_t size, size_t index)
{
    return *(const int64_t *)((const char *)items + index * size);
}

static int by_time(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void sm_sort_by_time(void *items, size_t count, size_t size)
{
    /* Observations mostly arrive in order already. */
    for (size_t i = 1; i < count; i++) {
        if (time_at(items, size, i) < time_at(items, size, i - 1)) {
            qsort(items, count, size, by_time);
            return;
        }
    }
}

static size_t bisect(const void *items, size_t low, size_t high, size_t size, int64_t time)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (time_at(items, size, middle) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Samples come at a steady rate, so the place can be guessed, and a day costs a few reads. Steps
 * that double from there keep a bad guess within twice the cost of bisecting. */
size_t sm_first_at(const void *items, size_t count, size_t size, int64_t time)
{
    if (!count || time <= time_at(items, size, 0))
        return 0;
    double first = (double)time_at(items, size, 0);
    double last = (double)time_at(items, size, count - 1);
    if ((double)time >= last)
        return time > time_at(items, size, count - 1) ? count : bisect(items, 0, count, size, time);
    size_t low = (size_t)(((double)time - first) / (last - first) * (double)(count - 1));
    size_t high = low + 1;
    for (size_t step = 1; time_at(items, size, low) >= time; step *= 2) {
        high = low;
        low -= step < low ? step : low;
    }
    for (size_t step = 1; high < count && time_at(items, size, high) < time; step *= 2) {
        low = high;
        high += step < count - high ? step : count - high;
    }
    return bisect(items, low + 1, high, size, time);
}

void sm_sort_doubles(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, by_value);
}

double sm_median(double *values, size_t count)
{
    sm_sort_doubles(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void sm_drop_first(void *items, size_t *count, size_t size, size_t how_many)
{
    *count -= how_many;
    if (how_many)
        memmove(items, (char *)items + how_many * size, *count * size);
}
