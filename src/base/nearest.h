#ifndef SM_BASE_NEAREST_H
#define SM_BASE_NEAREST_H

#include <stddef.h>

/* Finds the valid word that a mistyped one is closest to. Start from {.typed = word}. */
struct sm_nearest {
    const char *typed;
    const char *best; /* borrowed; set by the first offer */
    size_t distance;
};

void sm_nearest_offer(struct sm_nearest *nearest, const char *valid);

#endif
