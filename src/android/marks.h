#ifndef SM_ANDROID_MARKS_H
#define SM_ANDROID_MARKS_H

#include "os/stream.h"
#include "recording/record.h"

/* How a mark finds the running recordings: each listens on a local socket of this user. The phones
 * of one command form a group, whose name a wrapped command finds in this variable. */
#define SM_MARK_GROUP_VARIABLE "SILKMETER_RECORDING"

enum { SM_SCENE_NAME_MAX = 1000 }; /* bytes */

struct sm_mark {
    enum sm_scene_edge edge;
    const char *name; /* may be empty for SM_SCENE_END */
};

/* Which recordings a mark is for. NULL matches any. */
struct sm_mark_address {
    const char *group;
    const char *server; /* as sm_adb_server_address() gives it */
    const char *serial;
};

bool sm_mark_check(struct sm_mark mark, struct sm_error *err);

/* Appends the agent's command for a checked mark. */
void sm_mark_command(struct sm_buffer *out, struct sm_mark mark);

/* Returns how many recordings took the checked mark. */
size_t sm_mark_send(struct sm_mark mark, struct sm_mark_address to);

/* NULL if there is no place for the socket. */
struct sm_listener *sm_mark_listen(const char *group);

/* Waits for a mark that is meant for `self`, whose name then lasts until `storage` changes. */
bool sm_mark_receive(struct sm_listener *listener, struct sm_mark_address self, int64_t deadline,
                     struct sm_buffer *storage, struct sm_mark *out);

#endif
