/* An app's process: zygote64 NAME UID THREADS COPIES PADDING.
 * It closes stdout once it is set up, and reads "PERCENT THREAD" lines that set a thread's load. */
#include "programs.h"

#include <grp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MAX_THREADS = 512, COMM_LENGTH = 15, HEAP_BYTES = 2 << 20 };

static struct worker {
    char name[COMM_LENGTH + 1];
    _Atomic int64_t percent;
    sem_t wake;
} workers[MAX_THREADS];
static int worker_count;
static sem_t started;

static const char *const thread_names[] = {
    "Binder:1",        "RenderThread",   "HeapTaskDaemon",  "UnityMain",     "UnityGfxDeviceW",
    "Jit thread pool", "Signal Catcher", "FinalizerDaemon", "(odd) name) 1", "AudioTrack",
};

/* Burns its share of each tenth of a second, by its own CPU clock. */
static void *work(void *argument)
{
    struct worker *worker = argument;
    prctl(PR_SET_NAME, worker->name);
    sem_post(&started);
    for (;;) {
        sem_wait(&worker->wake);
        int64_t target = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        for (int64_t tick = now_ns(); worker->percent > 0; tick += 100 * MS) {
            target += worker->percent * MS;
            while (clock_ns(CLOCK_THREAD_CPUTIME_ID) < target)
                for (volatile int spin = 0; spin < 20000; spin++)
                    continue;
            sleep_until(tick + 100 * MS);
        }
    }
}

static struct worker *add_worker(const char *name)
{
    if (worker_count == MAX_THREADS)
        die("test phone: more than %d threads", MAX_THREADS);
    struct worker *worker = &workers[worker_count++];
    snprintf(worker->name, sizeof worker->name, "%.15s", name);
    sem_init(&worker->wake, 0, 0);
    return worker;
}

static struct worker *worker_named(const char *name)
{
    for (int i = 0; i < worker_count; i++)
        if (!name[0] || strncmp(workers[i].name, name, COMM_LENGTH) == 0)
            return &workers[i];
    struct worker *worker = add_worker(name);
    start_thread(work, worker);
    return worker;
}

static void *obey(void *argument)
{
    (void)argument;
    prctl(PR_SET_NAME, thread_names[0]);
    for (char line[128]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        struct worker *worker = worker_named(line + strcspn(line, " ") + 1);
        worker->percent = number(line);
        sem_post(&worker->wake);
    }
    return NULL;
}

/* As on Android: the command line is the name and then NULs, and comm is the name's end. */
static const char *become(struct args args, const char *name, uid_t uid)
{
    must(setgroups(0, NULL), "setgroups");
    must(setgid(uid), "setgid");
    must(setuid(uid), "setuid");
    char *title = args.values[0];
    const char *last = args.values[args.count - 1];
    size_t size = (size_t)(last + strlen(last) - title);
    memset(title, 0, size);
    snprintf(title, size, "%s", name);
    const char *comm = title + (strlen(title) > COMM_LENGTH ? strlen(title) - COMM_LENGTH : 0);
    prctl(PR_SET_NAME, comm);
    return comm;
}

static int fork_copies(struct args args, const char *name, uid_t uid, int copies)
{
    for (int i = 0; i < copies; i++) {
        if (must(fork(), "fork") > 0)
            continue;
        become(args, format("%s%d", name, i), uid + (uid_t)i);
        close(STDOUT_FILENO);
        pause();
    }
    return 0;
}

int zygote_main(struct args args)
{
    static char name[256];
    snprintf(name, sizeof name, "%s", arg(args, 1));
    uid_t uid = (uid_t)number(arg(args, 2));
    int threads = (int)number(arg(args, 3));
    int copies = (int)number(arg(args, 4));
    if (copies > 0)
        return fork_copies(args, name, uid, copies);

    sleep_until(now_ns() + 20 * MS); /* a real process, too, is seen before it has its name */
    struct worker *main_thread = add_worker(become(args, name, uid));
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    must(mmap(NULL, HEAP_BYTES, PROT_WRITE, flags, -1, 0) == MAP_FAILED ? -1 : 0, "heap");
    sem_init(&started, 0, 0);
    for (size_t i = 1; (int)i + 1 < threads; i++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "Worker %zu", i);
        start_thread(work, add_worker(i < COUNT(thread_names) ? thread_names[i] : numbered));
        sem_wait(&started);
    }
    start_thread(obey, NULL);
    close(STDOUT_FILENO);
    work(main_thread);
    return 0;
}
