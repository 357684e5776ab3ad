#ifndef SM_OS_LOOP_H
#define SM_OS_LOOP_H

#include <uv.h>

#include "os/clock.h"

/* Host code reads as blocking calls with deadlines. Beneath them each thread has a libuv loop, so
 * a stream or a process belongs to the thread that opened it. */

enum sm_io {
    SM_IO_OK,
    SM_IO_CLOSED, /* the other side ended, or the connection broke */
    SM_IO_TIMEOUT,
    SM_IO_INTERRUPTED,
};

uv_loop_t *sm_loop(void);

/* Runs the loop until a callback sets *done. A deadline in the past polls once. Ctrl-C ends the
 * wait, except between sm_cleanup_begin() and sm_cleanup_end(). */
enum sm_io sm_loop_wait(const bool *done, int64_t deadline);

/* Closes a handle and returns once its memory may go. */
void sm_loop_close_handle(void *handle);

/* Starts a thread whose loop is released when `run` returns. End it with uv_thread_join(). */
void sm_thread_start(uv_thread_t *thread, void (*run)(void *), void *argument);

#endif
