/* The stopwatch's modes that run one of Android's programs. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/stopwatch/modes.h"

#define FILE_POLL (2 * SM_MS)
#define TIME_TO_FINISH (20 * SM_SECOND)
enum { NOT_FOUND = 127 };

struct child {
    pid_t pid;
    struct pollfd outputs[2]; /* stdout and stderr; -1 once they have ended */
};

static void become(char **args, const int out[2], const int said[2])
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    int nothing = sm_open_path("/dev/null");
    if (nothing >= 0)
        dup2(nothing, STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    dup2(said[1], STDERR_FILENO);
    execvp(args[0], args);
    if (errno == ENOEXEC) { /* Old releases' am and input are scripts without a #! line. */
        char *script[64] = {"sh", "-c", "\"$@\"", "sh"};
        for (size_t i = 0; args[i] && 5 + i < SM_COUNT(script); i++)
            script[4 + i] = args[i];
        execvp(script[0], script);
    }
    dprintf(STDERR_FILENO, "%s: %s\n", args[0], strerror(errno));
    _exit(NOT_FOUND);
}

static bool start(struct child *child, struct sm_line *line, char **args, struct sm_error *err)
{
    int out[2], said[2];
    sm_line_stamp(line, SM_PACKET_BEGIN, sm_monotonic());
    if (pipe2(out, O_CLOEXEC) != 0 || pipe2(said, O_CLOEXEC) != 0)
        return sm_fail(err, "Cannot start %s on the phone: %s.", args[0], strerror(errno));
    *child = (struct child){fork(), {{.fd = out[0]}, {.fd = said[0]}}};
    if (child->pid < 0)
        return sm_fail(err, "Cannot start %s on the phone: %s.", args[0], strerror(errno));
    if (child->pid == 0)
        become(args, out, said);
    close(out[1]);
    close(said[1]);
    return true;
}

/* False once the child's output has ended, or the host has hung up. */
static bool relay(struct child *child, struct sm_line *line, enum sm_packet_kind out_kind,
                  int64_t deadline)
{
    if (!sm_line_wait(line, child->outputs, SM_COUNT(child->outputs), deadline))
        return false;
    for (size_t i = 0; i < SM_COUNT(child->outputs); i++) {
        struct pollfd *output = &child->outputs[i];
        if (output->revents && !sm_line_relay(line, i ? SM_PACKET_SAID : out_kind, output->fd))
            sm_close_fd(&output->fd);
    }
    return child->outputs[0].fd >= 0 || child->outputs[1].fd >= 0;
}

static int reap(struct child *child)
{
    if (child->outputs[0].fd >= 0 || child->outputs[1].fd >= 0)
        kill(child->pid, SIGKILL);
    sm_close_fd(&child->outputs[0].fd);
    sm_close_fd(&child->outputs[1].fd);
    int status = 0;
    waitpid(child->pid, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void send_exit(struct sm_line *line, int status)
{
    char text[16];
    snprintf(text, sizeof text, "%d", status);
    sm_line_send(line, SM_PACKET_EXIT, sm_monotonic(), sm_text_of(text));
}

bool sm_stopwatch_run(struct sm_line *line, char **args, struct sm_error *err)
{
    struct child child;
    if (!start(&child, line, args, err))
        return false;
    while (relay(&child, line, SM_PACKET_DATA, SM_NEVER))
        continue;
    send_exit(line, reap(&child));
    return true;
}

bool sm_stopwatch_repeat(struct sm_line *line, char **args, struct sm_error *err)
{
    line->packs = true;
    while (sm_line_drain(line))
        if (!sm_stopwatch_run(line, args, err))
            return false;
    return true;
}

/* The opened file once it has content; -1 if the recorder ends first. */
static int await_file(struct child *child, struct sm_line *line, const char *path,
                      int64_t absent_at)
{
    do {
        int64_t now = sm_monotonic();
        struct stat status;
        if (stat(path, &status) != 0) {
            absent_at = now;
        } else if (status.st_size > 0) {
            sm_line_stamp(line, SM_PACKET_ABSENT, absent_at);
            sm_line_stamp(line, SM_PACKET_FILLED, sm_monotonic());
            return sm_open_path("%s", path);
        }
    } while (relay(child, line, SM_PACKET_SAID, sm_monotonic() + FILE_POLL));
    return -1;
}

bool sm_stopwatch_record(struct sm_line *line, char **args, struct sm_error *err)
{
    struct child child;
    int64_t began = sm_monotonic();
    if (!start(&child, line, args + 1, err))
        return false;
    int file = await_file(&child, line, args[0], began);
    /* Without a name, the file cannot stay behind, however this ends. */
    unlink(args[0]);
    bool runs = file >= 0;
    while (runs && !line->asked_to_stop)
        runs = relay(&child, line, SM_PACKET_SAID, SM_NEVER);
    sm_line_stamp(line, SM_PACKET_STOPPED, sm_monotonic());
    kill(child.pid, SIGINT);
    int64_t deadline = sm_monotonic() + TIME_TO_FINISH;
    while (runs && sm_monotonic() < deadline)
        runs = relay(&child, line, SM_PACKET_SAID, deadline);
    int status = reap(&child);
    unlink(args[0]);
    while (file >= 0 && sm_line_drain(line) && sm_line_relay(line, SM_PACKET_DATA, file))
        continue;
    sm_close_fd(&file);
    send_exit(line, status);
    return true;
}
