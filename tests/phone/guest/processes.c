/* The real processes that stand for apps. */
#include "services.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each new process holds the write end until it is set up. */
static int setting_up[2] = {-1, -1};

int spawn_awaited(char *const argv[], int input_fd)
{
    if (setting_up[1] < 0)
        must(pipe2(setting_up, O_CLOEXEC), "pipe");
    return spawn_self(argv, (int[]){input_fd, setting_up[1]}, 2);
}

static int spawn(const char *name, int uid, int threads, int copies, int input_fd)
{
    char *argv[] = {format("zygote64"),
                    format("%s", name),
                    format("%d", uid),
                    format("%d", threads),
                    format("%d", copies),
                    format("%40s", ""),
                    NULL};
    int pid = spawn_awaited(argv, input_fd);
    for (size_t i = 0; argv[i]; i++)
        free(argv[i]);
    return pid;
}

void await_processes(void)
{
    if (setting_up[1] < 0)
        return;
    close(setting_up[1]);
    char nothing = 0;
    must(read(setting_up[0], &nothing, 1), "waiting for processes");
    close(setting_up[0]);
    setting_up[1] = -1;
}

void set_thread_load(const struct process *process, const char *thread, int percent)
{
    if (process->pid)
        dprintf(process->load_fd, "%d %s\n", percent, thread);
}

void start_processes(struct app *app)
{
    FOR_EACH_PROCESS (process, app) {
        int load[2];
        must(pipe2(load, O_CLOEXEC), "pipe");
        process->pid = spawn(process->name, process->uid, process->threads, 0, load[0]);
        process->load_fd = load[1];
        close(load[0]);
        if (process->cpu_pct)
            set_thread_load(process, "", process->cpu_pct);
        note_event("start", app, ",\"pid\":%d,\"name\":\"%s\"", process->pid, process->name);
    }
    reset_hwui(app);
}

void kill_processes(struct app *app)
{
    FOR_EACH_PROCESS (process, app) {
        if (!process->pid)
            continue;
        kill(process->pid, SIGKILL);
        waitpid(process->pid, NULL, 0);
        close(process->load_fd);
        note_event("exit", app, ",\"pid\":%d,\"name\":\"%s\"", process->pid, process->name);
        process->pid = 0;
    }
}

void start_strangers(int count)
{
    int pid = spawn("com.vendor.service", count == 1 ? 10999 : 11000, 2, count == 1 ? 0 : count, 0);
    if (count > 1)
        waitpid(pid, NULL, 0);
}

void reuse_pid(int pid)
{
    char *previous = format("%d", pid - 1);
    write_file("/proc/sys/kernel/ns_last_pid", previous);
    free(previous);
}

int64_t process_pss_kb(const struct process *process)
{
    return process->java_kb + process->native_kb + process->graphics_kb + CODE_KB + STACK_KB +
           OTHER_KB + SHARED_KB;
}
