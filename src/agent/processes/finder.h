#ifndef SM_AGENT_PROCESSES_FINDER_H
#define SM_AGENT_PROCESSES_FINDER_H

#include "agent/processes/identity.h"
#include "base/alloc.h"

/* Finds an app's processes as they appear. After the first search it looks only at the pids that
 * the kernel has given out since, so the phone's other processes cost nothing. */

struct sm_found {
    int pid;
    int64_t uid;
    enum sm_kinship kinship;
    char name[128];
};

struct sm_finder {
    const struct sm_identity *app;
    int loadavg;
    int64_t forks, last_pid, now; /* at the last search */
    bool first;
    SM_VECTOR(struct sm_suspect {
        int pid;
        int64_t since;
    }) suspects;                      /* may yet become the app's */
    SM_VECTOR(struct sm_found) found; /* by the last search; it may repeat earlier finds */
    SM_VECTOR(int) listed, known;     /* pids in this listing of /proc and in the last */
    size_t known_at;
};

void sm_finder_init(struct sm_finder *finder, const struct sm_identity *app);
void sm_finder_destroy(struct sm_finder *finder);

/* `forks` is the kernel's count of processes and threads ever made, or SM_ABSENT. After a process
 * of the app has ended, pass its pid to sm_finder_suspect() first: another may have the same. */
void sm_finder_search(struct sm_finder *finder, int64_t forks, int64_t now);
void sm_finder_suspect(struct sm_finder *finder, int pid, int64_t now);

/* SM_ABSENT if there is no such process. */
int64_t sm_uid_of(int pid);

#endif
