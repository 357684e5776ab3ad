#ifndef SM_BASE_MAP_H
#define SM_BASE_MAP_H

#include "base/text.h"

/* A hash table from bytes to pointers. All zeros is empty. It copies keys and borrows values. */
struct sm_map {
    struct sm_map_entry *entries;
    size_t count;
    size_t capacity;
};

/* A plain value, such as an integer, as a key. */
#define SM_MAP_KEY(value) ((struct sm_text){(const char *)&(value), sizeof(value)})

void *sm_map_get(const struct sm_map *map, struct sm_text key); /* NULL if absent */
void sm_map_set(struct sm_map *map, struct sm_text key, void *value);
void sm_map_destroy(struct sm_map *map);

#endif
