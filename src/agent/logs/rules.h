#ifndef SM_AGENT_LOGS_RULES_H
#define SM_AGENT_LOGS_RULES_H

#include "agent/logs/pattern.h"
#include "agent/options.h"
#include "dumps/logcat.h"
#include "recording/record.h"

/* The scenes and values that an app's log lines stand for. */

#define SM_MARKER_TAG "silkmeter"

struct sm_log_rule {
    char *name; /* NULL for a scene that its pattern names */
    bool is_scene;
    struct sm_pattern pattern;
};

struct sm_log_rules {
    SM_VECTOR(struct sm_log_rule) all;
    struct sm_buffer line;
};

/* From --log-metric and --log-scene. Destroy it after a failure too. */
bool sm_log_rules_init(struct sm_log_rules *rules, const struct sm_agent_options *options,
                       struct sm_error *err);
void sm_log_rules_destroy(struct sm_log_rules *rules);

/* Appends the `scene` and `app_values` records of a line, at its time, and returns whether there
 * was a scene among them. Under the marker tag these lines need no rule:
 *     begin NAME    end [NAME]    scene NAME    NAME=NUMBER...    value NAME NUMBER */
bool sm_log_rules_apply(struct sm_log_rules *rules, const struct sm_log_line *line,
                        struct sm_buffer *out);

#endif
