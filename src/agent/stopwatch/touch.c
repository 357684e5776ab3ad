/* The time of a real finger, as the kernel stamped it. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "agent/stopwatch/modes.h"

/* From linux/input.h, which musl does not bring. */
enum {
    EV_KEY = 1,
    EV_ABS = 3,
    BTN_TOUCH = 0x14a,
    ABS_MT_POSITION_X = 0x35,
    ABS_MT_TRACKING_ID = 0x39
};
#define EVIOCGBIT_ABS _IOR('E', 0x20 + EV_ABS, uint64_t)
#define EVIOCSCLOCKID _IOW('E', 0xa0, int)

struct input_event {
    unsigned long seconds, microseconds;
    uint16_t type, code;
    int32_t value;
};

enum { NODES_MAX = 64 };

static size_t open_touchscreens(struct pollfd fds[SM_LINE_FDS_MAX])
{
    size_t count = 0;
    for (int node = 0; node < NODES_MAX && count < SM_LINE_FDS_MAX; node++) {
        int fd = sm_open_path("/dev/input/event%d", node);
        uint64_t axes = 0;
        if (fd >= 0 && ioctl(fd, EVIOCGBIT_ABS, &axes) >= 0 && axes >> ABS_MT_POSITION_X & 1) {
            ioctl(fd, EVIOCSCLOCKID, &(int){CLOCK_MONOTONIC});
            fds[count++] = (struct pollfd){.fd = fd};
        } else {
            sm_close_fd(&fd);
        }
    }
    return count;
}

static bool read_touch(struct pollfd *screen, int64_t *t)
{
    struct input_event event;
    if (read(screen->fd, &event, sizeof event) != sizeof event) {
        sm_close_fd(&screen->fd);
        return false;
    }
    *t = (int64_t)event.seconds * SM_SECOND + (int64_t)event.microseconds * SM_US;
    /* Kernels before 3.4 cannot be told which clock to use. */
    if (*t > sm_monotonic() + SM_SECOND)
        *t -= sm_clock_read(CLOCK_REALTIME) - sm_monotonic();
    return (event.type == EV_KEY && event.code == BTN_TOUCH && event.value == 1) ||
           (event.type == EV_ABS && event.code == ABS_MT_TRACKING_ID && event.value >= 0);
}

bool sm_stopwatch_touch(struct sm_line *line, char **args, struct sm_error *err)
{
    (void)args;
    struct pollfd screens[SM_LINE_FDS_MAX];
    size_t count = open_touchscreens(screens);
    if (!count)
        return sm_fail(err, "The phone's touchscreen cannot be read. Use --tap, --swipe or --key.");
    sm_line_stamp(line, SM_PACKET_BEGIN, sm_monotonic());
    bool touched = false;
    int64_t t = 0;
    while (!touched && sm_line_wait(line, screens, count, SM_NEVER))
        for (size_t i = 0; i < count && !touched; i++)
            touched = screens[i].revents && read_touch(&screens[i], &t);
    if (touched)
        sm_line_stamp(line, SM_PACKET_TOUCH, t);
    for (size_t i = 0; i < count; i++)
        sm_close_fd(&screens[i].fd);
    return true;
}
