#ifndef SM_AGENT_PROCESSES_THREADS_H
#define SM_AGENT_PROCESSES_THREADS_H

#include "agent/worker.h"
#include "dumps/proc.h"

/* The CPU time of one process's threads. Most threads of an app sleep, so only those that ran
 * lately are read, and the rest when the process has used time that these do not account for. */

struct sm_thread {
    int tid;
    int fd; /* -1 if descriptors are short */
    int64_t ran, written_ticks;
    int idle_readings;
    bool just_read;
    int64_t check_name_at;
    char name[16];
};

/* Start from {pid, label, born_in_run}. */
struct sm_threads {
    int pid;
    const char *label;
    bool born_in_run;

    SM_VECTOR(struct sm_thread) all;
    bool swept;
    bool by_schedstat;
    int64_t unaccounted; /* the process's time less that of its threads, at the last sweep */
    SM_VECTOR(int64_t) tids, ticks;
};

void sm_threads_destroy(struct sm_threads *threads);

/* Writes the `thread` and `threads` records of this round. */
void sm_threads_sample(struct sm_threads *threads, const struct sm_task_stat *process,
                       struct sm_worker *worker);

#endif
