#ifndef SM_AGENT_STOPWATCH_MODES_H
#define SM_AGENT_STOPWATCH_MODES_H

#include "agent/stopwatch/line.h"

/* protocol.h says what these do. `args` ends in NULL. */
bool sm_agent_stopwatch(char **args, struct sm_error *err);

bool sm_stopwatch_run(struct sm_line *line, char **args, struct sm_error *err);
bool sm_stopwatch_repeat(struct sm_line *line, char **args, struct sm_error *err);
bool sm_stopwatch_record(struct sm_line *line, char **args, struct sm_error *err);
bool sm_stopwatch_touch(struct sm_line *line, char **args, struct sm_error *err);

#endif
