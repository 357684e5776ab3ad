#include "agent/server.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "agent/protocol.h"

enum { SHELL_UID = 2000, CHUNK = 32 << 10 };

bool sm_server_listen(struct sm_server *server, struct sm_agent *agent, struct sm_error *err)
{
    *server = (struct sm_server){.agent = agent, .host_seen_at = sm_monotonic()};
    for (size_t i = 0; i < SM_CONNECTIONS_MAX; i++)
        server->connections[i].fd = -1;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int len = snprintf(address.sun_path + 1, sizeof address.sun_path - 1, SM_AGENT_SOCKET "%s",
                       agent->options.id);
    socklen_t size = offsetof(struct sockaddr_un, sun_path) + 1 + (socklen_t)len;
    server->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (server->listener < 0 || bind(server->listener, (struct sockaddr *)&address, size) < 0 ||
        listen(server->listener, SM_CONNECTIONS_MAX) < 0)
        return sm_fail(err, "The agent cannot listen on its socket: %s. Try again.",
                       strerror(errno));
    return true;
}

static void hang_up(struct sm_server *server, struct sm_connection *connection)
{
    if (connection == server->follower) {
        server->follower = NULL;
        server->host_seen_at = sm_monotonic();
    }
    sm_close_fd(&connection->fd);
    connection->input.len = 0;
    connection->awaits_end = false;
}

/* A free place, or else that of the connection that has been silent longest. */
static struct sm_connection *make_room(struct sm_server *server)
{
    struct sm_connection *place = &server->connections[server->follower == server->connections];
    for (size_t i = 0; i < SM_CONNECTIONS_MAX && place->fd >= 0; i++) {
        struct sm_connection *other = &server->connections[i];
        if (other != server->follower && (other->fd < 0 || other->heard_at < place->heard_at))
            place = other;
    }
    hang_up(server, place);
    return place;
}

static void admit(struct sm_server *server)
{
    int fd = accept4(server->listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (fd < 0 || getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 ||
        (peer.uid != 0 && peer.uid != SHELL_UID && peer.uid != getuid())) {
        sm_close_fd(&fd);
        return;
    }
    struct sm_connection *connection = make_room(server);
    connection->fd = fd;
    connection->heard_at = sm_monotonic();
}

/* `problem` is NULL for "ok". */
static void answer(struct sm_server *server, struct sm_connection *connection, const char *problem)
{
    if (connection == server->follower)
        return;
    char *line = problem ? sm_format("error %d %s\n", SM_EXIT_UNMEASURED, problem)
                         : sm_format("ok %lld\n", (long long)sm_monotonic());
    send(connection->fd, line, strlen(line), MSG_NOSIGNAL);
    free(line);
}

void sm_server_flush(struct sm_server *server)
{
    server->congested = false;
    for (ssize_t len = CHUNK; server->follower && len == CHUNK;) {
        sm_outbox_copy(&server->agent->outbox, server->sent, CHUNK, &server->chunk);
        if (!server->chunk.len)
            return;
        len = send(server->follower->fd, server->chunk.data, server->chunk.len, MSG_NOSIGNAL);
        server->congested = len < (ssize_t)server->chunk.len;
        if (len > 0)
            server->sent += len;
        else if (errno != EAGAIN && errno != EINTR)
            hang_up(server, server->follower);
    }
}

static void follow(struct sm_server *server, struct sm_connection *connection, struct sm_text rest)
{
    int64_t offset;
    if (server->agent->options.detach) {
        answer(server, connection, "This recording is detached. Use 'silkmeter collect'.");
    } else if (!sm_text_to_int(rest, &offset) ||
               !sm_outbox_release(&server->agent->outbox, offset)) {
        answer(server, connection, "The agent does not hold that part of the recording.");
    } else {
        answer(server, connection, NULL);
        if (server->follower && server->follower != connection)
            hang_up(server, server->follower);
        server->follower = connection;
        server->sent = offset;
        sm_server_flush(server);
    }
}

static const char *mark(struct sm_agent *agent, struct sm_text rest)
{
    struct sm_text word = {0};
    sm_text_next_word(&rest, &word);
    if (agent->end)
        return "The recording has ended.";
    for (enum sm_scene_edge edge = 0; sm_scene_edge_names[edge]; edge++) {
        if (!sm_text_is(word, sm_scene_edge_names[edge]))
            continue;
        char *name = sm_text_dup(sm_text_trim(rest));
        sm_outbox_keep(&agent->outbox,
                       &(struct sm_record){SM_RECORD_SCENE, sm_monotonic(), .scene = {name, edge}});
        sm_agent_read_counters(agent);
        free(name);
        return NULL;
    }
    return "A mark is switch, begin or end.";
}

static void obey(struct sm_server *server, struct sm_connection *connection, struct sm_text line)
{
    int64_t offset;
    if (sm_text_skip(&line, "ack ")) {
        if (sm_text_to_int(line, &offset) && offset <= server->sent)
            sm_outbox_release(&server->agent->outbox, offset);
    } else if (sm_text_skip(&line, "follow ")) {
        follow(server, connection, line);
    } else if (sm_text_skip(&line, "mark ")) {
        answer(server, connection, mark(server->agent, line));
    } else if (sm_text_is(line, "stop") && !server->ended) {
        sm_agent_stop(server->agent, sm_monotonic());
        connection->awaits_end = true;
    } else {
        bool known = sm_text_is(line, "stop") || sm_text_is(line, "status");
        answer(server, connection, known ? NULL : "The agent has no such command.");
    }
}

static void hear(struct sm_server *server, struct sm_connection *connection)
{
    struct sm_buffer *input = &connection->input;
    ssize_t len = recv(connection->fd, sm_buffer_reserve(input, 512), 512, 0);
    if (len < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (len <= 0 || input->len > SM_AGENT_LINE_MAX) {
        hang_up(server, connection);
        return;
    }
    input->len += (size_t)len;
    connection->heard_at = sm_monotonic();
    for (struct sm_text line; sm_text_cut(sm_buffer_text(input), "\n", &line, NULL);) {
        obey(server, connection, sm_text_trim(line));
        sm_buffer_consume(input, line.len + 1);
    }
}

void sm_server_serve(struct sm_server *server, int event, int64_t deadline)
{
    struct pollfd fds[SM_CONNECTIONS_MAX + 2];
    for (size_t i = 0; i < SM_CONNECTIONS_MAX; i++) {
        bool writes = &server->connections[i] == server->follower && server->congested;
        fds[i] = (struct pollfd){server->connections[i].fd, writes ? POLLIN | POLLOUT : POLLIN, 0};
    }
    struct pollfd *listener = &fds[SM_CONNECTIONS_MAX];
    listener[0] = (struct pollfd){server->listener, POLLIN, 0};
    listener[1] = (struct pollfd){event, POLLIN, 0};
    if (!sm_poll_until(fds, SM_COUNT(fds), deadline))
        return;
    for (size_t i = 0; i < SM_CONNECTIONS_MAX; i++)
        if (fds[i].revents & ~POLLOUT && server->connections[i].fd >= 0)
            hear(server, &server->connections[i]);
    if (listener[0].revents)
        admit(server);
    if (listener[1].revents)
        sm_event_clear(event);
}

void sm_server_announce_end(struct sm_server *server)
{
    server->ended = true;
    for (size_t i = 0; i < SM_CONNECTIONS_MAX; i++)
        if (server->connections[i].awaits_end)
            answer(server, &server->connections[i], NULL);
}

bool sm_server_is_abandoned(const struct sm_server *server, int64_t now)
{
    int64_t linger = server->agent->options.linger;
    if (!server->follower)
        return now - server->host_seen_at > linger;
    /* A connection over Wi-Fi can die without closing. */
    return now - server->follower->heard_at > linger + 3 * SM_AGENT_ACK_INTERVAL;
}
