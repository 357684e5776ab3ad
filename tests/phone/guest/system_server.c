/* Serves one test: takes commands from the host, a line each, and answers in JSON lines.
 * A line is an app's index (or -1), a tab, and a command. */
#include "programs.h"
#include "world.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t answering = PTHREAD_MUTEX_INITIALIZER;
static FILE *host;

FILE *begin_answer(const char *id)
{
    pthread_mutex_lock(&answering);
    fprintf(host, "{\"id\":\"%s\",\"ns\":%" PRId64, id, now_ns());
    return host;
}

void send_answer(FILE *answer)
{
    fputs("}\n", answer);
    fflush(answer);
    pthread_mutex_unlock(&answering);
}

struct root_job {
    char *id, *command;
};

static void print_output(FILE *answer, const char *key, const char *path)
{
    char *text = read_file(path);
    fprintf(answer, ",\"%s\":", key);
    print_json_string(answer, text ? text : "");
    free(text);
    unlink(path);
}

static void *run_root_job(void *argument)
{
    struct root_job *job = argument;
    char *out = format("/run/out-%s", job->id);
    char *err = format("/run/err-%s", job->id);
    char *script = format("exec >%s 2>%s </dev/null\n%s", out, err, job->command);
    int status = system(script); /* NOLINT(cert-env33-c): running a shell is the job */
    FILE *answer = begin_answer(job->id);
    fprintf(answer, ",\"code\":%d", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    print_output(answer, "stdout", out);
    print_output(answer, "stderr", err);
    send_answer(answer);
    free(script);
    free(err);
    free(out);
    free(job->command);
    free(job->id);
    free(job);
    return NULL;
}

void run_as_root(const char *id, const char *command)
{
    struct root_job *job = grow(NULL, sizeof *job);
    *job = (struct root_job){format("%s", id), format("%s", command)};
    start_thread(run_root_job, job);
}

static void ignore(int signal_number)
{
    (void)signal_number;
}

int system_server_main(struct args args)
{
    (void)args;
    static char buffer[32768];
    prctl(PR_SET_NAME, "system_server");
    signal(SIGPIPE, ignore); /* unlike SIG_IGN, children do not inherit it */
    for (int fd = CONTROL_FD; fd < INHERITED_FD_END; fd++)
        must(fcntl(fd, F_SETFD, FD_CLOEXEC), "inherited descriptor");
    FILE *commands = fdopen(CONTROL_FD, "r");
    host = fdopen(CONTROL_FD, "w");
    setvbuf(host, buffer, _IOFBF, sizeof buffer);
    truth_start();
    timeline_start();
    send_answer(begin_answer("started"));

    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, commands) > 0) {
        line[strcspn(line, "\n")] = '\0';
        int64_t index = number(line);
        world_lock();
        run_command(index < 0 ? NULL : &world.apps[index], line + strcspn(line, "\t") + 1);
        world_unlock();
    }
    die("test phone: the host has gone");
}
