#ifndef SM_SUITE_YAML_H
#define SM_SUITE_YAML_H

#include <yaml.h>

#include "base/buffer.h"

/* A YAML file that a person wrote. Every error names the file and the line. */

enum { SM_YAML_SIZE_MAX = 1 << 20, SM_YAML_DEPTH_MAX = 32, SM_YAML_VISITS_MAX = 1000000 };

struct sm_yaml {
    const char *path; /* borrowed */
    yaml_document_t document;
    bool loaded;
    size_t visits; /* aliases can make a small file stand for a huge one */
    struct sm_error *err;
};

/* `err` takes the errors of all later calls too. Destroy the result even on false. */
bool sm_yaml_load(struct sm_yaml *yaml, const char *path, struct sm_error *err);
bool sm_yaml_parse(struct sm_yaml *yaml, const char *path, struct sm_text text,
                   struct sm_error *err);
void sm_yaml_destroy(struct sm_yaml *yaml);

yaml_node_t *sm_yaml_root(struct sm_yaml *yaml);
int sm_yaml_line(const yaml_node_t *node);

void sm_yaml_set_error(struct sm_yaml *yaml, const yaml_node_t *node, const char *format, ...)
    SM_PRINTF(3, 4);
#define sm_yaml_fail(yaml, node, ...) (sm_yaml_set_error(yaml, node, __VA_ARGS__), sm_failed())

/* A scalar's text, which lasts as long as the file; NULL for a list or a map. */
const char *sm_yaml_scalar(const yaml_node_t *node);

/* A key of a map with its value. In a list there is no key, and `name` is NULL. */
struct sm_yaml_entry {
    const char *name;
    yaml_node_t *key;
    yaml_node_t *value;
};

struct sm_yaml_entries {
    struct sm_yaml_entry *items;
    size_t count;
    size_t capacity;
};

/* A map's entries, with `<<` merged in, or a list's; nothing at all is an empty one. `example`
 * shows what is expected. Destroy the vector even on false. */
bool sm_yaml_map(struct sm_yaml *yaml, yaml_node_t *node, const char *example,
                 struct sm_yaml_entries *out);
bool sm_yaml_list(struct sm_yaml *yaml, yaml_node_t *node, const char *example,
                  struct sm_yaml_entries *out);

/* Whatever the letter case, and with '-' or ' ' for '_'. */
bool sm_yaml_word_is(const char *typed, const char *word);

/* The position of a scalar among `words`, which end in NULL; else -1, and the error names the
 * nearest. `what` is a noun: "step". */
int sm_yaml_choose(struct sm_yaml *yaml, const yaml_node_t *node, const char *const *words,
                   const char *what);

bool sm_yaml_number(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, double min, double max,
                    double *out);
bool sm_yaml_int(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, int min, int max,
                 int *out);
bool sm_yaml_bool(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, bool *out);
bool sm_yaml_duration(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, int64_t *out);
/* Text that is not empty. */
bool sm_yaml_text(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, const char **out);

#endif
