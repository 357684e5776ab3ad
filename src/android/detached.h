#ifndef SM_ANDROID_DETACHED_H
#define SM_ANDROID_DETACHED_H

#include "android/agent.h"
#include "android/marks.h"

/* Recordings that agents write on the phone, whether they still run or have ended. */

struct sm_agents {
    struct sm_agent *items;
    size_t count;
    size_t capacity;
};

/* Appends the agents whose files lie on the phone. Destroy the vector even on false. */
bool sm_detached_find(const struct sm_device *device, struct sm_agents *out, struct sm_error *err);

/* False if the agent has ended. */
bool sm_detached_mark(const struct sm_agent *agent, struct sm_mark mark);

/* Ends the recording, copies it, and removes it from the phone once it is on the host's disk.
 * With `keep` it only copies what there is. */
bool sm_detached_collect(const struct sm_agent *agent, bool keep, struct sm_writer *writer,
                         struct sm_error *err);

#endif
