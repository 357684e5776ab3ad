#ifndef SM_SUITE_SUITE_H
#define SM_SUITE_SUITE_H

#include "metrics/budget.h"
#include "os/files.h"
#include "scenario/scenario.h"
#include "suite/yaml.h"

enum { SM_SCENARIOS_MAX = 1000 };

/* A suite file (docs/suite-file.md). It owns all that its scenarios and limits point to. */
struct sm_suite {
    SM_VECTOR(struct sm_scenario) scenarios;
    struct sm_limits limits; /* each names its scenario */
    struct sm_yaml yaml;
    struct sm_paths strings;
};

/* Destroy the result even on false. */
bool sm_suite_load(struct sm_suite *suite, const char *path, struct sm_error *err);
bool sm_suite_parse(struct sm_suite *suite, const char *path, struct sm_text text,
                    struct sm_error *err);
void sm_suite_destroy(struct sm_suite *suite);

/* Takes a scenario out, with its limits. */
void sm_suite_remove(struct sm_suite *suite, size_t index);

#endif
