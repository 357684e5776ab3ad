#include "agent/stopwatch/line.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

/* Beyond this the sources wait for the host. */
#define QUEUE_MAX ((size_t)64 << 20)
#define HOST_PATIENCE (60 * SM_SECOND)
enum { RUN_MIN = 8 };

static void send_clocks(struct sm_line *line)
{
    int64_t now = 0, boot = 0, real = 0, shortest = SM_NEVER;
    for (int attempt = 0; attempt < 5; attempt++) {
        int64_t before = sm_monotonic();
        int64_t clocks[] = {sm_clock_read(CLOCK_BOOTTIME), sm_clock_read(CLOCK_REALTIME)};
        int64_t took = sm_monotonic() - before;
        if (took < shortest) {
            shortest = took;
            now = before + took / 2;
            boot = clocks[0] - now;
            real = clocks[1] - now;
        }
    }
    char text[48];
    snprintf(text, sizeof text, "%lld %lld", (long long)boot, (long long)real);
    sm_line_send(line, SM_PACKET_CLOCKS, now, sm_text_of(text));
}

void sm_line_open(struct sm_line *line)
{
    *line = (struct sm_line){0};
    /* The end of the input says the same, at a moment when it can be acted on. */
    signal(SIGHUP, SIG_IGN);
    /* Before Android 5 there is only a terminal, which would rewrite line feeds. */
    struct termios terminal;
    if (tcgetattr(STDOUT_FILENO, &terminal) == 0) {
        cfmakeraw(&terminal);
        tcsetattr(STDOUT_FILENO, TCSANOW, &terminal);
    }
    fcntl(STDOUT_FILENO, F_SETFL, fcntl(STDOUT_FILENO, F_GETFL) | O_NONBLOCK);
    send_clocks(line);
}

void sm_line_close(struct sm_line *line)
{
    sm_line_drain(line);
    fcntl(STDOUT_FILENO, F_SETFL, fcntl(STDOUT_FILENO, F_GETFL) & ~O_NONBLOCK);
    sm_buffer_destroy(&line->queue);
}

static void flush(struct sm_line *line)
{
    ssize_t written =
        write(STDOUT_FILENO, line->queue.data + line->sent, line->queue.len - line->sent);
    if (written > 0)
        line->sent += (size_t)written;
    else if (errno != EAGAIN && errno != EINTR)
        line->hung_up = true;
    if (line->sent >= line->queue.len - line->sent) {
        sm_buffer_consume(&line->queue, line->sent);
        line->sent = 0;
    }
}

void sm_line_send(struct sm_line *line, enum sm_packet_kind kind, int64_t t, struct sm_text bytes)
{
    sm_buffer_printf(&line->queue, "%c %lld %zu\n", (char)kind, (long long)t, bytes.len);
    sm_buffer_append(&line->queue, bytes.data, bytes.len);
    line->last_packet_at = sm_monotonic();
}

void sm_line_stamp(struct sm_line *line, enum sm_packet_kind kind, int64_t t)
{
    sm_line_send(line, kind, t, sm_text_of(""));
}

/* A raw screenshot is megabytes of mostly equal pixels, and an old phone's adb is slow. */
static void pack(struct sm_buffer *out, struct sm_text bytes)
{
    for (size_t from = 0, at = 0; from < bytes.len; from = at) {
        size_t run = 0;
        for (; at < bytes.len; at++) {
            bool repeats =
                at >= SM_PACKED_PIXEL && bytes.data[at] == bytes.data[at - SM_PACKED_PIXEL];
            if (!repeats && run >= RUN_MIN)
                break;
            run = repeats ? run + 1 : 0;
        }
        size_t plain = at - from - run;
        const uint8_t counts[] = {(uint8_t)plain, (uint8_t)(plain >> 8), (uint8_t)run,
                                  (uint8_t)(run >> 8)};
        sm_buffer_append(out, counts, sizeof counts);
        sm_buffer_append(out, bytes.data + from, plain);
    }
}

bool sm_line_relay(struct sm_line *line, enum sm_packet_kind kind, int fd)
{
    static char bytes[SM_PACKET_MAX];
    ssize_t len = read(fd, bytes, sizeof bytes);
    int64_t now = sm_monotonic();
    if (len <= 0)
        return false;
    struct sm_text plain = {bytes, (size_t)len};
    struct sm_buffer packed = {0};
    if (line->packs && kind == SM_PACKET_DATA)
        pack(&packed, plain);
    if (packed.len && packed.len < plain.len)
        sm_line_send(line, SM_PACKET_PACKED, now, sm_buffer_text(&packed));
    else
        sm_line_send(line, kind, now, plain);
    sm_buffer_destroy(&packed);
    return true;
}

static void listen_to_host(struct sm_line *line)
{
    char byte;
    ssize_t len = read(STDIN_FILENO, &byte, 1);
    if (len > 0)
        line->asked_to_stop = true;
    else if (len == 0 || (errno != EAGAIN && errno != EINTR))
        line->hung_up = true;
}

bool sm_line_wait(struct sm_line *line, struct pollfd *fds, size_t count, int64_t deadline)
{
    struct pollfd all[2 + SM_LINE_FDS_MAX] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = line->queue.len ? STDOUT_FILENO : -1, .events = POLLOUT},
    };
    for (size_t i = 0; i < count; i++)
        all[2 + i] = (struct pollfd){line->queue.len < QUEUE_MAX ? fds[i].fd : -1, POLLIN};
    int64_t tick_at = line->ticks ? line->last_packet_at + SM_STOPWATCH_TICK : SM_NEVER;
    if (!line->hung_up && !sm_poll_until(all, 2 + count, SM_MIN(deadline, tick_at)) &&
        tick_at <= deadline)
        sm_line_stamp(line, SM_PACKET_TICK, sm_monotonic());
    if (all[0].revents)
        listen_to_host(line);
    if (all[1].revents)
        flush(line);
    for (size_t i = 0; i < count; i++)
        fds[i].revents = all[2 + i].revents;
    return !line->hung_up;
}

bool sm_line_drain(struct sm_line *line)
{
    while (line->queue.len && !line->hung_up) {
        int64_t deadline = sm_monotonic() + HOST_PATIENCE;
        line->ticks = false;
        line->hung_up = !sm_line_wait(line, NULL, 0, deadline) || sm_monotonic() >= deadline;
    }
    return !line->hung_up;
}
