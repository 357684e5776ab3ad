#include "base/map.h"

#include "base/alloc.h"

struct sm_map_entry {
    struct sm_text key; /* owned; data is NULL in a free entry */
    void *value;
};

/* Eight bytes at a time: reading a recording looks up every value's name. */
static uint64_t hash_of(struct sm_text key)
{
    uint64_t hash = key.len;
    for (size_t at = 0; at < key.len; at += sizeof hash) {
        uint64_t word = 0;
        if (key.len >= sizeof word)
            memcpy(&word, key.data + SM_MIN(at, key.len - sizeof word), sizeof word);
        for (size_t i = 0; key.len < sizeof word && i < key.len; i++)
            word = word << 8 | (unsigned char)key.data[i];
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

static struct sm_map_entry *entry_for(const struct sm_map *map, struct sm_text key)
{
    for (size_t at = (size_t)hash_of(key);; at++) {
        struct sm_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key.data ||
            (entry->key.len == key.len && memcmp(entry->key.data, key.data, key.len) == 0))
            return entry;
    }
}

static void enlarge(struct sm_map *map)
{
    struct sm_map old = *map;
    map->capacity = SM_MAX(old.capacity * 2, 16);
    map->entries = sm_alloc(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.data)
            *entry_for(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void *sm_map_get(const struct sm_map *map, struct sm_text key)
{
    return map->count ? entry_for(map, key)->value : NULL;
}

void sm_map_set(struct sm_map *map, struct sm_text key, void *value)
{
    if (map->count * 2 >= map->capacity)
        enlarge(map);
    struct sm_map_entry *entry = entry_for(map, key);
    if (!entry->key.data) {
        entry->key = (struct sm_text){sm_text_dup(key), key.len};
        map->count++;
    }
    entry->value = value;
}

void sm_map_destroy(struct sm_map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        free((char *)map->entries[i].key.data);
    free(map->entries);
    *map = (struct sm_map){0};
}
