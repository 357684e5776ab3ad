#include "os/loop.h"

#include "base/alloc.h"
#include "os/interrupt.h"

/* How soon a waiting thread notices Ctrl-C. */
#define WAKE_INTERVAL (50 * SM_MS)

static _Thread_local struct {
    bool ready;
    uv_loop_t loop;
    uv_timer_t timer;
} current;

static void require(int status)
{
    if (status == 0)
        return;
    sm_say("silkmeter: the system refused a resource: %s", uv_strerror(status));
    exit(SM_EXIT_UNMEASURED);
}

int64_t sm_now(void)
{
    return (int64_t)uv_hrtime();
}

uv_loop_t *sm_loop(void)
{
    if (!current.ready) {
        require(uv_loop_init(&current.loop));
        uv_timer_init(&current.loop, &current.timer);
        current.ready = true;
    }
    return &current.loop;
}

static void wake(uv_timer_t *timer)
{
    /* A timer that fires before the loop polls would otherwise leave it blocked. */
    uv_stop(timer->loop);
}

enum sm_io sm_loop_wait(const bool *done, int64_t deadline)
{
    uv_loop_t *loop = sm_loop();
    while (!*done) {
        if (sm_interrupted())
            return SM_IO_INTERRUPTED;
        int64_t left = deadline - sm_now();
        if (left <= 0) {
            uv_run(loop, UV_RUN_NOWAIT);
            return *done ? SM_IO_OK : SM_IO_TIMEOUT;
        }
        uv_update_time(loop);
        uv_timer_start(&current.timer, wake, (uint64_t)(SM_MIN(left, WAKE_INTERVAL) / SM_MS + 1),
                       0);
        uv_run(loop, UV_RUN_ONCE);
        uv_timer_stop(&current.timer);
    }
    return SM_IO_OK;
}

bool sm_sleep_until(int64_t deadline)
{
    const bool never = false;
    return sm_loop_wait(&never, deadline) != SM_IO_INTERRUPTED;
}

static void on_closed(uv_handle_t *handle)
{
    handle->data = NULL;
}

void sm_loop_close_handle(void *handle)
{
    uv_handle_t *closing = handle;
    /* Callbacks of cancelled requests still need `data`, so it doubles as the flag. */
    if (!closing->data)
        closing->data = closing;
    uv_close(closing, on_closed);
    while (closing->data)
        uv_run(closing->loop, UV_RUN_NOWAIT);
}

struct start {
    void (*run)(void *);
    void *argument;
};

static void run_thread(void *argument)
{
    struct start start = *(struct start *)argument;
    free(argument);
    start.run(start.argument);
    if (current.ready) {
        sm_loop_close_handle(&current.timer);
        uv_loop_close(&current.loop);
    }
}

void sm_thread_start(uv_thread_t *thread, void (*run)(void *), void *argument)
{
    struct start *start = sm_alloc(1, sizeof *start);
    *start = (struct start){run, argument};
    require(uv_thread_create(thread, run_thread, start));
}
