#ifndef SM_BASE_SORTED_H
#define SM_BASE_SORTED_H

#include <stddef.h>
#include <stdint.h>

/* For arrays whose items are, or begin with, an int64_t time. */

void sm_sort_by_time(void *items, size_t count, size_t size);

/* The index of the first item at or after `time`; `count` if there is none. */
size_t sm_first_at(const void *items, size_t count, size_t size, int64_t time);

#define sm_vector_sort(vector) \
    sm_sort_by_time((vector)->items, (vector)->count, sizeof *(vector)->items)
#define sm_vector_first_at(vector, time) \
    sm_first_at((vector)->items, (vector)->count, sizeof *(vector)->items, time)

/* Removes the first `how_many` items. */
#define sm_vector_drop(vector, how_many) \
    sm_drop_first((vector)->items, &(vector)->count, sizeof *(vector)->items, how_many)
void sm_drop_first(void *items, size_t *count, size_t size, size_t how_many);

void sm_sort_doubles(double *values, size_t count);

/* Sorts the values, of which there is at least one. */
double sm_median(double *values, size_t count);

#endif
