#ifndef SM_BASE_ALLOC_H
#define SM_BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

#include "base/error.h"

#define SM_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SM_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SM_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SM_CONTAINER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* These end the program when memory runs out, so they never return NULL. Release with free(). */
#define SM_ALLOCATES __attribute__((returns_nonnull, warn_unused_result))
void *sm_alloc(size_t count, size_t size) SM_ALLOCATES; /* zeroed */
void *sm_realloc(void *old, size_t count, size_t size) SM_ALLOCATES;
char *sm_strdup(const char *string) SM_ALLOCATES;
char *sm_format(const char *format, ...) SM_PRINTF(1, 2) SM_ALLOCATES;

/* A growable array. All zeros is empty; pushing may move the items. */
#define SM_VECTOR(type) \
    struct { \
        type *items; \
        size_t count; \
        size_t capacity; \
    }

#define sm_vector_reserve(vector, wanted) \
    ((vector)->items = sm_grow((vector)->items, &(vector)->capacity, wanted, \
                               sizeof(__typeof__(*(vector)->items))))

#define sm_vector_push(vector, ...) \
    (sm_vector_reserve(vector, (vector)->count + 1), \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

#define sm_vector_last(vector) ((vector)->items[(vector)->count - 1])

#define sm_vector_destroy(vector) \
    (free((vector)->items), (vector)->items = NULL, \
     (void)((vector)->count = (vector)->capacity = 0))

/* `item` points to each element of anything with `items` and `count`. */
#define SM_EACH(item, vector) \
    for (__typeof__((vector)->items[0]) *(item) = (vector)->items; \
         (item) && (item) < (vector)->items + (vector)->count; (item)++)

static inline void *sm_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (items && wanted <= *capacity)
        return items;
    *capacity = SM_MAX(wanted, *capacity * 2 + 8);
    return sm_realloc(items, *capacity, size);
}

#endif
