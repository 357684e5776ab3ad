#ifndef SM_ADB_ADB_H
#define SM_ADB_ADB_H

#include "adb/server.h"

/* One phone behind one server. Plain data, which may be copied and used from any thread: each call
 * makes a connection of its own. */
struct sm_adb {
    struct sm_adb_server server;
    char serial[SM_ADB_SERIAL_MAX];
    bool shell_v2; /* Android 7 and later */
};

/* `server` is as for sm_adb_server_locate(). A NULL `serial` means ANDROID_SERIAL, else the only
 * phone. No adb, no phone, several, and one that is not ready each have their own message. */
bool sm_adb_open(struct sm_adb *adb, const char *server, const char *serial, struct sm_error *err);

/* A new server finds phones on USB by itself, but not those that `adb connect HOST:PORT` added.
 * This adds such a phone again; true if that worked or was not needed. */
bool sm_adb_rejoin(const struct sm_adb *adb);

/* A stream to one of adbd's services, such as "localabstract:chrome_devtools_remote", or
 * "exec:COMMAND" for a command's bytes unchanged (Android 5 and later). */
struct sm_stream *sm_adb_stream(const struct sm_adb *adb, const char *service, int64_t deadline,
                                struct sm_error *err);

/* Runs a command line to its end; quote foreign words with sm_escape_shell(). A status other than
 * 0 is no failure here. The result is emptied first, so it can be reused; destroy its output even
 * on false. Old phones take about 4000 bytes of command. */
bool sm_adb_shell(const struct sm_adb *adb, const char *command, int64_t deadline,
                  struct sm_shell_result *result, struct sm_error *err);

/* Writes a file on the phone, with permissions such as 0700. */
bool sm_adb_push(const struct sm_adb *adb, struct sm_text content, const char *path, int mode,
                 int64_t deadline, struct sm_error *err);

/* Hands a file of the phone to `take` piece by piece, for as long as that returns true; it sets
 * the error when it does not. Fails once nothing has arrived for half a minute. */
typedef bool sm_adb_take(void *context, struct sm_text piece, struct sm_error *err);
bool sm_adb_pull(const struct sm_adb *adb, const char *path, sm_adb_take *take, void *context,
                 struct sm_error *err);

#endif
