#ifndef SM_SUITE_SCENARIO_READER_H
#define SM_SUITE_SCENARIO_READER_H

#include "suite/suite.h"

/* What the readers of a suite file's parts share. */

struct sm_scenario_reader {
    struct sm_suite *suite;
    struct sm_yaml *yaml;
    struct sm_scenario *scenario;
};

/* Hands a string to the suite to free. */
const char *sm_suite_keep(struct sm_suite *suite, char *string);

/* values.c */

/* Text with each ${NAME} filled in from the environment and noted as a secret. */
bool sm_read_expanded(const struct sm_scenario_reader *reader, const struct sm_yaml_entry *entry,
                      const char **out);
/* The same, with a relative path taken from the suite's folder. */
bool sm_read_address(const struct sm_scenario_reader *reader, const struct sm_yaml_entry *entry,
                     const char **out);
/* [540, 1200], "540,1200", "50%,80%" or "1280x720" */
bool sm_read_position(struct sm_yaml *yaml, const struct sm_yaml_entry *entry,
                      struct sm_position *out);
bool sm_looks_like_position(const yaml_node_t *node);

/* steps.c */
bool sm_read_steps(const struct sm_scenario_reader *reader, yaml_node_t *node,
                   struct sm_steps *out);

#endif
