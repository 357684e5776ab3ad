#ifndef SM_ADB_SERVER_H
#define SM_ADB_SERVER_H

#include "adb/replies.h"
#include "os/stream.h"

/* The user's adb server. It is started if it is local and does not run, and never restarted. */
struct sm_adb_server {
    char host[256]; /* or the path of a local socket, if `port` is 0 */
    int port;
};

/* `address` is HOST:PORT, tcp:HOST:PORT, tcp:PORT, a bare host or port, or localfilesystem:PATH.
 * NULL takes it from ADB_SERVER_SOCKET, ANDROID_ADB_SERVER_ADDRESS and ANDROID_ADB_SERVER_PORT. */
bool sm_adb_server_locate(struct sm_adb_server *server, const char *address, struct sm_error *err);

/* The form that ADB_SERVER_SOCKET takes; free() it. */
char *sm_adb_server_address(const struct sm_adb_server *server);

/* Connects to a server that runs already. */
struct sm_stream *sm_adb_server_connect(const struct sm_adb_server *server, int64_t deadline,
                                        struct sm_error *err);

bool sm_adb_server_answers(const struct sm_adb_server *server);

/* Runs `adb start-server` if the server is on this machine and nothing listens there. */
bool sm_adb_server_ensure(const struct sm_adb_server *server, struct sm_error *err);

/* Words a read or write that failed; always false. */
bool sm_adb_fail_io(enum sm_io io, struct sm_error *err);

/* Sends a request on a new connection, or on one that leads to a phone, and awaits its OKAY. */
bool sm_adb_request(struct sm_stream *stream, const char *request, int64_t deadline,
                    struct sm_error *err);

/* Appends the server's answer to a request such as "host:version". */
bool sm_adb_query(const struct sm_adb_server *server, const char *request, struct sm_buffer *reply,
                  struct sm_error *err);

/* Appends the attached phones, starting the server if need be. Destroy the vector even on false. */
bool sm_adb_list(const struct sm_adb_server *server, struct sm_adb_listings *out,
                 struct sm_error *err);

#endif
