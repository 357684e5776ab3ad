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

size_t sm_first_at(const void *items, size_t count, size_t size, int64_t time)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (time_at(items, size, middle) < time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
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
