#include "agent/record.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "agent/protocol.h"
#include "agent/server.h"

/* The stream goes out this long after the sources wake, so that one write carries them all. */
#define FLUSH_DELAY (60 * SM_MS)
#define LAST_ROUND_MAX (4 * SM_SECOND)

/* These outlive every function, since a stuck worker may still be using them. */
static struct sm_agent agent;
static struct sm_server server;
static volatile sig_atomic_t terminated;

/* Where a detached agent writes. */
struct file {
    int fd;
    int64_t size;
    bool full;
    struct sm_buffer chunk;
};

static bool create_file(struct file *file, struct sm_error *err)
{
    char *path = sm_format(SM_AGENT_PATH "%s" SM_AGENT_FILE_SUFFIX, agent.options.id);
    file->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file->fd < 0)
        sm_error_set(err, SM_EXIT_UNMEASURED, "Cannot create %s on the phone: %s. Free some room.",
                     path, strerror(errno));
    free(path);
    return file->fd >= 0;
}

static void flush_to_file(struct file *file)
{
    sm_outbox_copy(&agent.outbox, file->size, SIZE_MAX, &file->chunk);
    if (!file->chunk.len)
        return;
    ssize_t len = write(file->fd, file->chunk.data, file->chunk.len);
    file->size += SM_MAX(len, 0);
    sm_outbox_release(&agent.outbox, file->size);
    file->full |= len != (ssize_t)file->chunk.len ||
                  file->size > (int64_t)(SM_AGENT_FILE_MAX - SM_AGENT_FILE_MAX / 256);
}

static void flush(struct file *file)
{
    if (agent.options.detach)
        flush_to_file(file);
    else
        sm_server_flush(&server);
}

static bool is_abandoned(int64_t now)
{
    return terminated || (!agent.options.detach && sm_server_is_abandoned(&server, now));
}

static void run(struct file *file)
{
    int64_t until = agent.options.duration ? agent.start + agent.options.duration : SM_NEVER;
    int64_t period = SM_MIN(agent.options.interval, SM_SECOND);
    int64_t first_flush = agent.start + FLUSH_DELAY;
    for (int64_t now = agent.start; !agent.end;) {
        int64_t next_flush = first_flush + (now - first_flush + period) / period * period;
        sm_server_serve(&server, agent.news_event, SM_MIN(next_flush, until));
        flush(file);
        now = sm_monotonic();
        if (now >= until || file->full || is_abandoned(now))
            sm_agent_stop(&agent, SM_MIN(now, until));
    }
}

static void finish(struct file *file)
{
    int64_t deadline = sm_monotonic() + LAST_ROUND_MAX;
    while (!sm_agent_has_stopped(&agent) && sm_monotonic() < deadline)
        sm_server_serve(&server, agent.news_event, deadline);
    sm_agent_close(&agent);
    flush(file);
    sm_server_announce_end(&server);
    while (!agent.options.detach && !sm_outbox_is_empty(&agent.outbox) &&
           !is_abandoned(sm_monotonic())) {
        sm_server_serve(&server, agent.news_event, sm_monotonic() + SM_SECOND);
        flush(file);
    }
}

static void terminate(int signal_number)
{
    (void)signal_number;
    terminated = true;
}

/* adbd hangs up on its children when the cable is pulled, and waits for their streams to close. */
static void leave_shell(void)
{
    setsid();
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
    sm_close_fd(&nowhere);
    signal(SIGTERM, terminate);
    signal(SIGINT, terminate);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void say_ready(pid_t pid)
{
    char room[64];
    struct sm_text boot =
        sm_text_trim(sm_read_path(room, sizeof room, "/proc/sys/kernel/random/boot_id"));
    if (!boot.len)
        boot = sm_text_of("unknown");
    printf("ready %d %lld %.*s %s\n", (int)pid, (long long)agent.start, SM_TEXT_ARGS(boot),
           agent.app.identity.package);
}

bool sm_agent_record(char **args, struct sm_error *err)
{
    struct file file = {.fd = -1};
    if (!sm_agent_options_parse(&agent.options, args, err) ||
        !sm_log_rules_init(&agent.log_rules, &agent.options, err) ||
        !sm_app_init(&agent.app, agent.options.package, err) ||
        !sm_server_listen(&server, &agent, err) ||
        (agent.options.detach && !create_file(&file, err)))
        return false;

    signal(SIGHUP, SIG_IGN);
    agent.start = sm_monotonic();
    pid_t pid = fork();
    if (pid < 0)
        return sm_fail(err, "The agent cannot start: %s.", strerror(errno));
    if (pid > 0) {
        say_ready(pid);
        return true;
    }

    leave_shell();
    sm_outbox_init(&agent.outbox, SM_AGENT_BACKLOG_MAX);
    if (!sm_agent_start(&agent, err))
        return false;
    run(&file);
    finish(&file);
    sm_buffer_destroy(&file.chunk);
    return true;
}
