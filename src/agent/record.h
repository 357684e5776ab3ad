#ifndef SM_AGENT_RECORD_H
#define SM_AGENT_RECORD_H

#include "base/error.h"

/* The `record` mode of protocol.h. It returns twice: at once in the foreground, and in the
 * background when the recording is over. `args` begins with the ID. */
bool sm_agent_record(char **args, struct sm_error *err);

#endif
