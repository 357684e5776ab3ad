#include "os/process.h"

#include <signal.h>

#include "os/interrupt.h"
#include "os/platform.h"

struct sm_process {
    uv_process_t uv;
    struct sm_stream *pipes[SM_STDIO_COUNT];
    bool own_group;
    bool exited;
    int status;
};

static void on_exited(uv_process_t *handle, int64_t code, int signal)
{
    struct sm_process *process = handle->data;
    process->status = signal ? 128 + signal : (int)code;
    process->exited = true;
}

static bool is_overridden(const char *name, const char *const *extra)
{
    for (; *extra; extra++) {
        struct sm_text extra_name;
        if (sm_text_cut(sm_text_of(*extra), "=", &extra_name, NULL) && sm_text_is(extra_name, name))
            return true;
    }
    return false;
}

static char **environment_with(const char *const *extra)
{
    SM_VECTOR(char *) entries = {0};
    uv_env_item_t *items = NULL;
    int count = 0;
    uv_os_environ(&items, &count);
    for (int i = 0; i < count; i++)
        if (!is_overridden(items[i].name, extra))
            sm_vector_push(&entries, sm_format("%s=%s", items[i].name, items[i].value));
    uv_os_free_environ(items, count);
    for (; *extra; extra++)
        sm_vector_push(&entries, sm_strdup(*extra));
    sm_vector_push(&entries, NULL);
    return entries.items;
}

static uv_stdio_container_t plumb(struct sm_process *process, int descriptor, enum sm_stdio how)
{
    uv_stdio_container_t slot = {.flags = UV_IGNORE};
    if (how == SM_STDIO_PIPE) {
        slot.flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE;
        process->pipes[descriptor] = sm_stream_new_pipe(&slot.data.stream);
    } else if (how != SM_STDIO_NONE) {
        slot.flags = UV_INHERIT_FD;
        slot.data.fd = how == SM_STDIO_TO_STDERR ? 2 : descriptor;
    }
    return slot;
}

static void release(struct sm_process *process)
{
    for (int i = 0; i < SM_STDIO_COUNT; i++)
        sm_stream_close(process->pipes[i]);
    sm_loop_close_handle(&process->uv);
    free(process);
}

struct sm_process *sm_process_start(const struct sm_spawn *spawn, struct sm_error *err)
{
    struct sm_process *process = sm_alloc(1, sizeof *process);
    uv_stdio_container_t stdio[SM_STDIO_COUNT];
    for (int i = 0; i < SM_STDIO_COUNT; i++)
        stdio[i] = plumb(process, i, spawn->stdio[i]);
    uv_process_options_t options = {
        .exit_cb = on_exited,
        .file = spawn->argv[0],
        .args = (char **)spawn->argv,
        .env = spawn->extra_env ? environment_with(spawn->extra_env) : NULL,
        .cwd = spawn->folder,
        .flags = spawn->own_group ? UV_PROCESS_DETACHED : 0,
        .stdio_count = SM_STDIO_COUNT,
        .stdio = stdio,
    };
    int status = sm_platform_spawn(sm_loop(), &process->uv, &options);
    process->uv.data = process;
    process->own_group = spawn->own_group;
    for (char **entry = options.env; entry && *entry; entry++)
        free(*entry);
    free(options.env);
    if (status == 0)
        return process;
    release(process);
    sm_fail(err, "Cannot start %s: %s. Check that it is installed and on PATH.", spawn->argv[0],
            uv_strerror(status));
    return NULL;
}

struct sm_stream *sm_process_pipe(struct sm_process *process, int descriptor)
{
    return process->pipes[descriptor];
}

enum sm_io sm_process_wait(struct sm_process *process, int64_t deadline, int *status)
{
    enum sm_io io = sm_loop_wait(&process->exited, deadline);
    *status = process->status;
    return io;
}

static void send_signal(struct sm_process *process, int signal)
{
    if (process->own_group)
        sm_platform_signal_group(&process->uv, signal);
    else if (!process->exited)
        uv_process_kill(&process->uv, signal);
}

void sm_process_close(struct sm_process *process, int64_t grace)
{
    if (!process)
        return;
    sm_cleanup_begin();
    if (!process->exited) {
        send_signal(process, SIGTERM);
        sm_loop_wait(&process->exited, sm_after(grace));
    }
    send_signal(process, SIGKILL);
    sm_loop_wait(&process->exited, sm_after(5 * SM_SECOND));
    sm_cleanup_end();
    release(process);
}

bool sm_process_output(const char *const *argv, struct sm_buffer *out, int64_t deadline,
                       struct sm_error *err)
{
    struct sm_process *process =
        sm_process_start(&(struct sm_spawn){.argv = argv, .stdio[1] = SM_STDIO_PIPE}, err);
    if (!process)
        return false;
    int status = 0;
    bool ended = sm_stream_read_all(process->pipes[1], out, 16 << 20, deadline) == SM_IO_OK &&
                 sm_process_wait(process, deadline, &status) == SM_IO_OK;
    sm_process_close(process, 0);
    if (!ended)
        return sm_fail(err, "%s did not finish in time.", argv[0]);
    return status == 0 || sm_fail(err, "%s ended with status %d.", argv[0], status);
}
