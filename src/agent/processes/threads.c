#include "agent/processes/threads.h"

/* Threads name themselves soon after they start, and seldom later. */
#define NEW_NAME_CHECK (500 * SM_MS)
#define OLD_NAME_CHECK (2 * SM_MINUTE)
/* The process's user and system time are each rounded down to a tick. */
#define ROUNDING (2 * SM_TICK)

/* Old phones allow 1,024 descriptors. */
enum { HIGHEST_KEPT_FD = 800, IDLE_READINGS = 3 };

struct sweep {
    struct sm_threads *threads;
    struct sm_worker *worker;
    size_t at;
};

void sm_threads_destroy(struct sm_threads *threads)
{
    SM_EACH (thread, &threads->all)
        sm_close_fd(&thread->fd);
    sm_vector_destroy(&threads->all);
    sm_vector_destroy(&threads->tids);
    sm_vector_destroy(&threads->ticks);
}

/* schedstat is three numbers where stat is fifty, but a kernel may lack it or leave it at zero. */
static bool has_schedstat(int pid)
{
    char room[64];
    return sm_scan_count(sm_read_path(room, sizeof room, "/proc/%d/schedstat", pid)) > 0;
}

/* SM_ABSENT if it has ended. */
static int64_t read_time(const struct sm_threads *threads, struct sm_thread *thread)
{
    if (thread->fd < 0)
        thread->fd = sm_open_path("/proc/%d/task/%d/%s", threads->pid, thread->tid,
                                  threads->by_schedstat ? "schedstat" : "stat");
    char room[1024];
    struct sm_text text = sm_reread(thread->fd, room, sizeof room);
    if (thread->fd > HIGHEST_KEPT_FD)
        sm_close_fd(&thread->fd);
    int64_t ran;
    struct sm_task_stat stat;
    if (threads->by_schedstat)
        return sm_text_next_int(&text, &ran) ? ran : SM_ABSENT;
    return sm_task_stat_parse(text, &stat) ? (stat.user_ticks + stat.system_ticks) * SM_TICK
                                           : SM_ABSENT;
}

static void write_name(const struct sm_threads *threads, struct sm_thread *thread, bool is_new,
                       struct sm_worker *worker)
{
    char room[sizeof thread->name + 1];
    struct sm_text name =
        sm_read_path(room, sizeof room, "/proc/%d/task/%d/comm", threads->pid, thread->tid);
    name.len -= name.len > 0;
    if (!is_new && (!name.len || sm_text_is(name, thread->name)))
        return;
    sm_text_copy(name, thread->name, sizeof thread->name);
    sm_outbox_keep(&worker->agent->outbox,
                   &(struct sm_record){SM_RECORD_THREAD, worker->t,
                                       .thread = {threads->label, thread->tid, thread->name,
                                                  is_new ? thread->written_ticks : 0, !is_new}});
}

static void take_time(struct sm_threads *threads, struct sm_thread *thread, int64_t ran,
                      struct sm_worker *worker)
{
    thread->idle_readings = ran > thread->ran ? 0 : thread->idle_readings + 1;
    thread->ran = ran;
    if (ran / SM_TICK <= thread->written_ticks)
        return;
    thread->written_ticks = ran / SM_TICK;
    sm_vector_push(&threads->tids, thread->tid);
    sm_vector_push(&threads->ticks, thread->written_ticks);
    if (worker->t >= thread->check_name_at) {
        write_name(threads, thread, false, worker);
        thread->check_name_at = worker->t + OLD_NAME_CHECK;
    }
}

static void add_thread(struct sweep *sweep, int tid)
{
    struct sm_threads *threads = sweep->threads;
    struct sm_thread thread = {
        .tid = tid, .fd = -1, .check_name_at = sweep->worker->t + NEW_NAME_CHECK};
    int64_t ran = read_time(threads, &thread);
    if (ran == SM_ABSENT) {
        sm_close_fd(&thread.fd);
        return;
    }
    if (!threads->swept && !threads->born_in_run) {
        thread.ran = ran;
        thread.written_ticks = ran / SM_TICK;
        thread.idle_readings = IDLE_READINGS;
        thread.check_name_at += OLD_NAME_CHECK;
    }
    write_name(threads, &thread, true, sweep->worker);
    take_time(threads, &thread, ran, sweep->worker);
    sm_vector_push(&threads->all, thread);
}

/* The listing keeps its order, so the search mostly ends where it begins. */
static void note_listed(void *context, int tid)
{
    struct sweep *sweep = context;
    struct sm_threads *threads = sweep->threads;
    for (size_t tried = 0; tried < threads->all.count; tried++) {
        struct sm_thread *thread = &threads->all.items[sweep->at++ % threads->all.count];
        if (thread->tid == tid)
            return;
    }
    add_thread(sweep, tid);
}

/* Reads the threads that are idle, or those that are not, and forgets any that have ended. */
static void read_threads(struct sm_threads *threads, bool idle, struct sm_worker *worker)
{
    size_t kept = 0;
    SM_EACH (thread, &threads->all) {
        int64_t ran = thread->ran;
        bool due = idle ? !thread->just_read : thread->idle_readings < IDLE_READINGS;
        thread->just_read = due;
        if (due && (ran = read_time(threads, thread)) != SM_ABSENT)
            take_time(threads, thread, ran, worker);
        if (ran == SM_ABSENT)
            sm_close_fd(&thread->fd);
        else
            threads->all.items[kept++] = *thread;
    }
    threads->all.count = kept;
}

static int64_t unaccounted_time(const struct sm_threads *threads,
                                const struct sm_task_stat *process)
{
    int64_t time = (process->user_ticks + process->system_ticks) * SM_TICK;
    SM_EACH (thread, &threads->all)
        time -= thread->ran;
    return time;
}

void sm_threads_sample(struct sm_threads *threads, const struct sm_task_stat *process,
                       struct sm_worker *worker)
{
    threads->tids.count = threads->ticks.count = 0;
    if (!threads->swept)
        threads->by_schedstat = has_schedstat(threads->pid);
    read_threads(threads, false, worker);
    if (!threads->swept || worker->asked || process->threads != (int64_t)threads->all.count ||
        unaccounted_time(threads, process) - threads->unaccounted > ROUNDING) {
        read_threads(threads, true, worker);
        if (process->threads != (int64_t)threads->all.count) {
            char folder[32];
            snprintf(folder, sizeof folder, "/proc/%d/task", threads->pid);
            sm_each_numbered(folder, note_listed, &(struct sweep){threads, worker, 0});
        }
        threads->unaccounted = unaccounted_time(threads, process);
        threads->swept = true;
    }
    if (threads->tids.count)
        sm_record_encode(
            &worker->lines,
            &(struct sm_record){SM_RECORD_THREADS, worker->t,
                                .threads = {{threads->tids.items, threads->tids.count},
                                            {threads->ticks.items, threads->ticks.count}}});
}
