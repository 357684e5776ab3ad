#ifndef SM_AGENT_PROCESSES_FAMILY_H
#define SM_AGENT_PROCESSES_FAMILY_H

#include "agent/processes/finder.h"
#include "agent/processes/threads.h"

/* The app's processes, followed through their deaths and restarts. */

struct sm_member {
    struct sm_app_process shared;
    int stat_fd; /* belongs to this process, whoever has its pid later */
    struct sm_task_stat stat;
    bool is_main, sampled;
    int64_t written_ticks;
    struct sm_threads threads;
};

struct sm_family {
    struct sm_worker *worker;
    struct sm_finder finder;
    SM_VECTOR(struct sm_member *) members;
    int adopted;
    char main_name[128]; /* empty until the main process has been seen */
    int64_t main_ended;  /* 0 unless it has ended and not come back */
};

void sm_family_init(struct sm_family *family, struct sm_worker *worker);
void sm_family_destroy(struct sm_family *family);

/* Reads each process, and notes those that have ended or begun. `forks` is for the finder. */
void sm_family_update(struct sm_family *family, int64_t forks);

/* The CPU time that the last update found and that is not yet written. */
int64_t sm_family_new_ticks(const struct sm_family *family);

/* Writes what the last update read, and reads the threads. */
void sm_family_sample(struct sm_family *family);

#endif
