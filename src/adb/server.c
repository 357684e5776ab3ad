#include "adb/server.h"

#include "os/files.h"
#include "os/process.h"

#define ANSWER_TIME (15 * SM_SECOND)
#define START_TIME (30 * SM_SECOND)

enum { DEFAULT_PORT = 5037, MESSAGE_MAX = 0xffff };

static const char loopback[] = "127.0.0.1";

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool set_host(struct sm_adb_server *server, struct sm_text host)
{
    if (sm_text_ends(host, "]") && sm_text_skip(&host, "["))
        host.len--;
    /* The server listens on IPv4, and Windows takes seconds to give up on ::1. */
    if (host.len && !sm_text_is(host, "localhost"))
        sm_text_copy(host, server->host, sizeof server->host);
    return host.len < sizeof server->host;
}

static bool set_port(struct sm_adb_server *server, struct sm_text text)
{
    int64_t port;
    if (!sm_text_to_int(text, &port) || port < 1 || port > UINT16_MAX)
        return false;
    server->port = (int)port;
    return true;
}

static bool parse_address(struct sm_adb_server *server, const char *address)
{
    struct sm_text text = sm_text_of(address);
    if (sm_text_skip(&text, "localfilesystem:")) {
        server->port = 0;
        return text.len && set_host(server, text);
    }
    sm_text_skip(&text, "tcp:");
    const char *colon = strrchr(text.data, ':');
    if (colon && !sm_text_ends(text, "]"))
        return set_host(server, (struct sm_text){text.data, (size_t)(colon - text.data)}) &&
               set_port(server, sm_text_of(colon + 1));
    int64_t number;
    return sm_text_to_int(text, &number) ? set_port(server, text) : set_host(server, text);
}

bool sm_adb_server_locate(struct sm_adb_server *server, const char *address, struct sm_error *err)
{
    *server = (struct sm_adb_server){.port = DEFAULT_PORT};
    set_host(server, sm_text_of(loopback));
    const char *given = address ? address : setting("ADB_SERVER_SOCKET");
    if (given)
        return parse_address(server, given) ||
               sm_fail_input(err, "%s is '%s', which is no address. Write it as tcp:HOST:PORT.",
                             address ? "The adb server" : "ADB_SERVER_SOCKET", given);
    set_host(server, sm_text_of(setting("ANDROID_ADB_SERVER_ADDRESS")));
    const char *port = setting("ANDROID_ADB_SERVER_PORT");
    return !port || set_port(server, sm_text_of(port)) ||
           sm_fail_input(err, "ANDROID_ADB_SERVER_PORT is '%s'. Set it to a port from 1 to 65535.",
                         port);
}

static bool is_loopback(const struct sm_adb_server *server)
{
    return strcmp(server->host, loopback) == 0;
}

char *sm_adb_server_address(const struct sm_adb_server *server)
{
    if (!server->port)
        return sm_format("localfilesystem:%s", server->host);
    /* adb starts a server only for an address without a host. */
    if (is_loopback(server))
        return sm_format("tcp:%d", server->port);
    return sm_format(strchr(server->host, ':') ? "tcp:[%s]:%d" : "tcp:%s:%d", server->host,
                     server->port);
}

static struct sm_stream *dial(const struct sm_adb_server *server, int64_t deadline, int *status)
{
    return server->port ? sm_stream_connect(server->host, server->port, deadline, status)
                        : sm_stream_connect_local(server->host, deadline, status);
}

struct sm_stream *sm_adb_server_connect(const struct sm_adb_server *server, int64_t deadline,
                                        struct sm_error *err)
{
    int status;
    struct sm_stream *stream = dial(server, deadline, &status);
    if (!stream) {
        char *address = sm_adb_server_address(server);
        sm_fail(err, "Cannot reach the adb server at %s: %s. Check that it runs there.", address,
                uv_strerror(status));
        free(address);
    }
    return stream;
}

static bool start_server(const struct sm_adb_server *server, struct sm_error *err)
{
    char *adb = sm_program_find(SM_PROGRAM_ADB);
    if (!adb)
        return sm_fail(err, "No adb server runs, and adb is not installed. Install Android's "
                            "platform tools (the package adb or android-platform-tools), or set "
                            "ANDROID_HOME to your SDK.");
    sm_say("Starting the adb server.");
    char *address = sm_adb_server_address(server);
    const char *argv[] = {adb, "-L", address, "start-server", NULL};
    struct sm_process *process = sm_process_start(&(struct sm_spawn){.argv = argv}, err);
    int status = 0;
    bool started =
        process &&
        ((sm_process_wait(process, sm_after(START_TIME), &status) == SM_IO_OK && status == 0) ||
         sm_fail(err, "The adb server did not start. Run '%s start-server' to see why.", adb));
    sm_process_close(process, 0);
    free(address);
    free(adb);
    return started;
}

bool sm_adb_server_ensure(const struct sm_adb_server *server, struct sm_error *err)
{
    if (server->port && !is_loopback(server))
        return true;
    int status;
    sm_stream_close(dial(server, sm_after(ANSWER_TIME), &status));
    return (status != UV_ECONNREFUSED && status != UV_ENOENT) || start_server(server, err);
}

bool sm_adb_fail_io(enum sm_io io, struct sm_error *err)
{
    if (io == SM_IO_INTERRUPTED)
        return sm_fail(err, "Stopped.");
    if (io == SM_IO_TIMEOUT)
        return sm_fail(err, "adb gave no answer in time. Check that 'adb shell' works.");
    return sm_fail(err, "The connection through adb broke. Check the cable and 'adb devices'.");
}

static bool fail_stranger(struct sm_error *err)
{
    return sm_fail(err, "What answers on the adb server's port is not an adb server. Check "
                        "ADB_SERVER_SOCKET and ANDROID_ADB_SERVER_PORT, or end that program.");
}

static bool read_message(struct sm_stream *stream, struct sm_buffer *out, int64_t deadline,
                         struct sm_error *err)
{
    char digits[4];
    size_t len = 0;
    enum sm_io io = sm_stream_read_exact(stream, digits, sizeof digits, deadline);
    if (io == SM_IO_OK && !sm_adb_length_parse((struct sm_text){digits, sizeof digits}, &len))
        return fail_stranger(err);
    if (io == SM_IO_OK)
        io = sm_stream_read_exact(stream, sm_buffer_reserve(out, len), len, deadline);
    if (io != SM_IO_OK)
        return sm_adb_fail_io(io, err);
    out->len += len;
    return true;
}

bool sm_adb_request(struct sm_stream *stream, const char *request, int64_t deadline,
                    struct sm_error *err)
{
    if (strlen(request) > MESSAGE_MAX)
        return sm_fail_input(err, "The command is too long for adb. Split it up.");
    char *framed = sm_format("%04x%s", (unsigned)strlen(request), request);
    enum sm_io io = sm_stream_write(stream, framed, strlen(framed), deadline);
    free(framed);
    char verdict[5] = "";
    if (io == SM_IO_OK)
        io = sm_stream_read_exact(stream, verdict, 4, deadline);
    if (io != SM_IO_OK)
        return sm_adb_fail_io(io, err);
    if (strcmp(verdict, "OKAY") == 0)
        return true;
    if (strcmp(verdict, "FAIL") != 0)
        return fail_stranger(err);
    struct sm_buffer reason = {0};
    if (read_message(stream, &reason, deadline, err))
        sm_fail(err, "adb says: %s. Check the cable and 'adb devices'.", sm_buffer_str(&reason));
    sm_buffer_destroy(&reason);
    return false;
}

bool sm_adb_query(const struct sm_adb_server *server, const char *request, struct sm_buffer *reply,
                  struct sm_error *err)
{
    int64_t deadline = sm_after(ANSWER_TIME);
    struct sm_stream *stream = sm_adb_server_connect(server, deadline, err);
    bool ok = stream && sm_adb_request(stream, request, deadline, err) &&
              read_message(stream, reply, deadline, err);
    sm_stream_close(stream);
    return ok;
}

bool sm_adb_server_answers(const struct sm_adb_server *server)
{
    struct sm_buffer version = {0};
    struct sm_error ignored;
    bool answers = sm_adb_query(server, "host:version", &version, &ignored);
    sm_buffer_destroy(&version);
    return answers;
}

bool sm_adb_list(const struct sm_adb_server *server, struct sm_adb_listings *out,
                 struct sm_error *err)
{
    struct sm_buffer reply = {0};
    bool ok =
        sm_adb_server_ensure(server, err) && sm_adb_query(server, "host:devices-l", &reply, err);
    sm_adb_listings_parse(sm_buffer_text(&reply), out);
    sm_buffer_destroy(&reply);
    return ok;
}
