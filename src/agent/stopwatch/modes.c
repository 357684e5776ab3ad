#include "agent/stopwatch/modes.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "agent/services.h"

/* Each dump brackets an event's time anew, and the host takes what they have in common. */
enum { EVENT_DUMPS = 6 };

static bool hold(struct sm_line *line, char **args, struct sm_error *err)
{
    (void)err;
    while (sm_line_wait(line, NULL, 0, SM_NEVER))
        continue;
    unlink(args[0]);
    return true;
}

static bool relay_socket(struct sm_line *line, char **args, struct sm_error *err)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    sm_text_copy(sm_text_of(args[0]), address.sun_path + 1, sizeof address.sun_path - 1);
    size_t size = offsetof(struct sockaddr_un, sun_path) + 1 + strlen(address.sun_path + 1);
    struct pollfd source = {.fd = socket(AF_UNIX, SOCK_STREAM, 0)};
    int64_t began = sm_monotonic();
    bool connected =
        (source.fd >= 0 && connect(source.fd, (struct sockaddr *)&address, (socklen_t)size) == 0) ||
        sm_fail(err, "Nothing listens on the phone's socket '%s': %s.", args[0], strerror(errno));
    if (connected) {
        sm_line_stamp(line, SM_PACKET_BEGIN, began);
        while (sm_line_wait(line, &source, 1, SM_NEVER) &&
               (!source.revents || sm_line_relay(line, SM_PACKET_DATA, source.fd)))
            continue;
        sm_line_stamp(line, SM_PACKET_EXIT, sm_monotonic());
    }
    sm_close_fd(&source.fd);
    return connected;
}

static bool dump_events(struct sm_line *line, char **args, struct sm_error *err)
{
    (void)args, (void)err;
    struct sm_services services = {0};
    for (int i = 0; i < EVENT_DUMPS; i++) {
        int64_t asked = sm_monotonic();
        struct sm_text queue;
        if (!sm_services_dump(&services, SM_WORDS("input"), &queue))
            break;
        int64_t answered = sm_monotonic();
        if (!sm_text_cut(queue, "RecentQueue:", NULL, &queue))
            break;
        sm_text_cut(queue, "PendingEvent:", &queue, NULL);
        queue.len = SM_MIN(queue.len, (size_t)SM_PACKET_MAX);
        sm_line_stamp(line, SM_PACKET_BEGIN, asked);
        sm_line_send(line, SM_PACKET_DATA, answered, queue);
    }
    sm_services_destroy(&services);
    sm_line_stamp(line, SM_PACKET_EXIT, sm_monotonic());
    return true;
}

static const struct mode {
    const char *name;
    bool (*run)(struct sm_line *line, char **args, struct sm_error *err);
    size_t least_args;
    bool ticks;
} modes[] = {
    {"clocks"},
    {"hold", hold, 1},
    {"run", sm_stopwatch_run, 1},
    {"watch", sm_stopwatch_run, 1, .ticks = true},
    {"repeat", sm_stopwatch_repeat, 1},
    {"socket", relay_socket, 1, .ticks = true},
    {"record", sm_stopwatch_record, 2},
    {"touch", sm_stopwatch_touch},
    {"events", dump_events},
};

bool sm_agent_stopwatch(char **args, struct sm_error *err)
{
    size_t count = 0;
    while (args[count])
        count++;
    for (const struct mode *mode = modes; mode < modes + SM_COUNT(modes); mode++) {
        if (count <= mode->least_args || strcmp(args[0], mode->name) != 0)
            continue;
        struct sm_line line;
        sm_line_open(&line);
        line.ticks = mode->ticks;
        bool done = !mode->run || mode->run(&line, args + 1, err);
        sm_line_close(&line);
        return done;
    }
    return sm_fail_input(err, "The stopwatch has no such mode.");
}
