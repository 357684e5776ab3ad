#include "agent/kernel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/eventfd.h>
#include <unistd.h>

int64_t sm_clock_read(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * SM_SECOND + now.tv_nsec;
}

int64_t sm_clock_offset(clockid_t clock)
{
    /* The thread may be preempted between the readings. */
    for (int tries = 1;; tries++) {
        int64_t before = sm_monotonic();
        int64_t offset = sm_clock_read(clock) - before;
        if (sm_monotonic() - before < SM_MS || tries == 5)
            return offset;
    }
}

bool sm_poll_until(struct pollfd *fds, size_t count, int64_t deadline)
{
    int ready;
    do {
        int64_t left = deadline == SM_NEVER ? 0 : deadline - sm_monotonic();
        left = SM_MAX(left, 0);
        struct timespec timeout = {left / SM_SECOND, (long)(left % SM_SECOND)};
        ready = ppoll(fds, count, deadline == SM_NEVER ? NULL : &timeout, NULL);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

SM_PRINTF(1, 0) static int open_formatted(const char *format, va_list args)
{
    char path[256];
    vsnprintf(path, sizeof path, format, args);
    return open(path, O_RDONLY | O_CLOEXEC);
}

int sm_open_path(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int fd = open_formatted(format, args);
    va_end(args);
    return fd;
}

void sm_close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

struct sm_text sm_reread(int fd, char *room, size_t size)
{
    ssize_t len = fd < 0 ? 0 : pread(fd, room, size, 0);
    return (struct sm_text){room, len < 0 ? 0 : (size_t)len};
}

struct sm_text sm_reread_all(int fd, struct sm_buffer *room)
{
    enum { CHUNK = 4096 };
    room->len = 0;
    while (fd >= 0) {
        ssize_t len = pread(fd, sm_buffer_reserve(room, CHUNK), CHUNK, (off_t)room->len);
        if (len <= 0)
            break;
        room->len += (size_t)len;
    }
    return sm_buffer_text(room);
}

struct sm_text sm_read_path(char *room, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int fd = open_formatted(format, args);
    va_end(args);
    struct sm_text text = sm_reread(fd, room, size);
    sm_close_fd(&fd);
    return text;
}

void sm_each_numbered(const char *folder, void (*visit)(void *context, int number), void *context)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (struct dirent *entry; (entry = readdir(entries));) {
        int64_t number;
        if (sm_text_to_int(sm_text_of(entry->d_name), &number))
            visit(context, (int)number);
    }
    closedir(entries);
}

void sm_event_raise(int fd)
{
    eventfd_write(fd, 1);
}

void sm_event_clear(int fd)
{
    eventfd_t count;
    eventfd_read(fd, &count);
}
