#ifndef SM_ANDROID_AGENT_H
#define SM_ANDROID_AGENT_H

#include "agent/protocol.h"
#include "android/device.h"

/* One copy of the agent on a phone; agent/protocol.h says what it does. Plain data. */
struct sm_agent {
    const struct sm_device *device; /* borrowed */
    char id[SM_AGENT_ID_MAX + 1];
    char path[sizeof SM_AGENT_PATH + SM_AGENT_ID_MAX];
};

/* Fills `id` with letters and digits that no other run has. */
void sm_agent_new_id(char id[SM_AGENT_ID_MAX + 1]);

/* Refers to the agent of this ID, without touching the phone. */
void sm_agent_init(struct sm_agent *agent, const struct sm_device *device, const char *id);

/* Pushes the agent for the phone's ABI under a new ID. On false nothing stays behind. */
bool sm_agent_place(struct sm_agent *agent, const struct sm_device *device, struct sm_error *err);

/* Needed only if the agent last ran with --keep, or never. It works after Ctrl-C too. */
void sm_agent_remove(const struct sm_agent *agent);

/* Runs the placed agent with arguments that end in NULL, and appends what it printed. Its error
 * line becomes *err. */
bool sm_agent_run(const struct sm_agent *agent, const char *const *arguments, int64_t deadline,
                  struct sm_buffer *output, struct sm_error *err);

/* A connection to an agent that records. */
struct sm_stream *sm_agent_connect(const struct sm_agent *agent, int64_t deadline,
                                   struct sm_error *err);

/* Sends a command line, with its line feed, and awaits the answer, which gives the phone's time. */
bool sm_agent_ask(struct sm_stream *connection, const char *command, int64_t deadline, int64_t *now,
                  struct sm_error *err);

/* Reads "ok NOW", or an error line. */
bool sm_agent_answer_parse(struct sm_text line, int64_t *now, struct sm_error *err);

#endif
