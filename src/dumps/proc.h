#ifndef SM_DUMPS_PROC_H
#define SM_DUMPS_PROC_H

#include "dumps/scan.h"

/* The kernel's files. On false the output is untouched. */

/* /proc/stat; the lines that begin with "cpu" are enough. */
struct sm_cpu_stat {
    int64_t total_ticks; /* the first eight fields of the `cpu` line */
    int64_t idle_ticks, iowait_ticks;
    int64_t busy_ticks;    /* the total less those two */
    int64_t cores;         /* that are online */
    uint64_t online_cores; /* bit N is cpuN */
};

bool sm_cpu_stat_parse(struct sm_text text, struct sm_cpu_stat *out);

/* /proc/PID/stat and /proc/PID/task/TID/stat */
struct sm_task_stat {
    int64_t id, parent;
    struct sm_text name; /* may hold spaces, parentheses and line feeds */
    char state;
    int64_t user_ticks, system_ticks;
    int64_t threads;
    int64_t start_ticks; /* differs when a pid is reused */
    int64_t rss_pages;
};

bool sm_task_stat_parse(struct sm_text text, struct sm_task_stat *out);

#endif
