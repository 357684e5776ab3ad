#ifndef SM_SUITE_BUDGET_FILE_H
#define SM_SUITE_BUDGET_FILE_H

#include "metrics/budget.h"
#include "suite/yaml.h"

/* Appends the limits under `node`: metrics, `scenes` and, unless `scenario` names one already,
 * `scenarios`. `app_keys` are the keys beyond the metric table's, ending in NULL. The limits borrow
 * from the file and from `app_keys`. */
bool sm_budget_read(struct sm_yaml *yaml, yaml_node_t *node, const char *scenario,
                    const char *const *app_keys, struct sm_limits *out);

#endif
