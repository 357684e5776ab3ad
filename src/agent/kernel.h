#ifndef SM_AGENT_KERNEL_H
#define SM_AGENT_KERNEL_H

#include <poll.h>
#include <time.h>

#include "base/buffer.h"
#include "base/time.h"

/* The kernel's clocks, and its files in /proc and /sys. */

#define SM_NEVER INT64_MAX
/* The unit of CPU time in /proc, on every architecture that Android runs on. */
#define SM_TICK (10 * SM_MS)

int64_t sm_clock_read(clockid_t clock);

static inline int64_t sm_monotonic(void)
{
    return sm_clock_read(CLOCK_MONOTONIC);
}

/* How far a clock is ahead of the monotonic one. */
int64_t sm_clock_offset(clockid_t clock);

/* poll() that goes on after signals. False at the deadline. */
bool sm_poll_until(struct pollfd *fds, size_t count, int64_t deadline);

/* Opens for reading; -1 on failure. */
int sm_open_path(const char *format, ...) SM_PRINTF(1, 2);
/* Closes *fd unless it is -1, and leaves it -1. */
void sm_close_fd(int *fd);

/* The present content of a short file that is kept open, in one system call. Empty on failure. */
struct sm_text sm_reread(int fd, char *room, size_t size);
/* The same for a file of any length, replacing the content of `room`. */
struct sm_text sm_reread_all(int fd, struct sm_buffer *room);
/* Opens, reads and closes a short file. */
struct sm_text sm_read_path(char *room, size_t size, const char *format, ...) SM_PRINTF(3, 4);

/* Calls `visit` for each entry of a folder that is named by a number, as processes are. */
void sm_each_numbered(const char *folder, void (*visit)(void *context, int number), void *context);

/* An eventfd is how one thread wakes another. */
void sm_event_raise(int fd);
void sm_event_clear(int fd);

#endif
