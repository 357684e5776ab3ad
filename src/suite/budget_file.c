#include "suite/budget_file.h"

#include <math.h>

struct reader {
    struct sm_yaml *yaml;
    SM_VECTOR(const char *) keys; /* ends in NULL */
    struct sm_limits *out;
};

static bool read_bounds(struct reader *reader, const struct sm_yaml_entry *metric,
                        struct sm_limit limit)
{
    static const char *const words[] = {"min", "max", NULL};
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(reader->yaml, metric->value, "{min: 55}' or '{max: 3}", &entries);
    SM_EACH (entry, &entries) {
        int which = ok ? sm_yaml_choose(reader->yaml, entry->key, words, "limit") : -1;
        ok = which >= 0 &&
             sm_yaml_number(reader->yaml, entry, -1e18, 1e18, which ? &limit.max : &limit.min);
    }
    if (ok && !entries.count)
        ok = sm_yaml_fail(reader->yaml, metric->key,
                          "'%s' needs a min or a max, indented below it.", metric->name);
    if (ok && limit.min > limit.max)
        ok = sm_yaml_fail(reader->yaml, metric->key, "the min of '%s' is above its max.",
                          metric->name);
    sm_vector_destroy(&entries);
    sm_vector_push(reader->out, limit);
    return ok;
}

static bool read_level(struct reader *reader, yaml_node_t *node, struct sm_limit scope);

/* The entries of `scenes` or `scenarios`. */
static bool read_named(struct reader *reader, yaml_node_t *node, struct sm_limit scope, bool scenes)
{
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(reader->yaml, node, "scroll: {fps: {min: 55}}", &entries);
    SM_EACH (entry, &entries) {
        *(scenes ? &scope.scene : &scope.scenario) = entry->name;
        size_t before = reader->out->count;
        ok = ok && read_level(reader, entry->value, scope) &&
             (reader->out->count > before ||
              sm_yaml_fail(reader->yaml, entry->key, "'%s' has no limits indented below it.",
                           entry->name));
    }
    sm_vector_destroy(&entries);
    return ok;
}

static bool read_entry(struct reader *reader, const struct sm_yaml_entry *entry,
                       struct sm_limit scope)
{
    int index = sm_yaml_choose(reader->yaml, entry->key, reader->keys.items, "metric");
    if (index < 0)
        return false;
    scope.key = reader->keys.items[index];
    bool scenes = strcmp(scope.key, "scenes") == 0;
    if (!scenes && strcmp(scope.key, "scenarios") != 0)
        return read_bounds(reader, entry, scope);
    if (scope.scene || (!scenes && scope.scenario))
        return sm_yaml_fail(reader->yaml, entry->key,
                            "'%s' does not belong this deep. Check its indentation.", scope.key);
    return read_named(reader, entry->value, scope, scenes);
}

static bool read_level(struct reader *reader, yaml_node_t *node, struct sm_limit scope)
{
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(reader->yaml, node, "fps: {min: 55}", &entries);
    SM_EACH (entry, &entries)
        ok = ok && read_entry(reader, entry, scope);
    sm_vector_destroy(&entries);
    return ok;
}

bool sm_budget_read(struct sm_yaml *yaml, yaml_node_t *node, const char *scenario,
                    const char *const *app_keys, struct sm_limits *out)
{
    struct reader reader = {.yaml = yaml, .out = out};
    for (size_t i = 0; i < sm_metric_count; i++)
        sm_vector_push(&reader.keys, sm_metrics[i].key);
    sm_vector_push(&reader.keys, "scenes");
    sm_vector_push(&reader.keys, "scenarios");
    do
        sm_vector_push(&reader.keys, *app_keys);
    while (*app_keys++);
    size_t before = out->count;
    bool ok =
        read_level(&reader, node, (struct sm_limit){scenario, .min = -INFINITY, .max = INFINITY});
    sm_vector_destroy(&reader.keys);
    return ok && (out->count > before ||
                  sm_yaml_fail(yaml, node,
                               "the budget has no limits. Add one, such as 'fps: {min: 55}'."));
}
