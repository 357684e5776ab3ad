#ifndef SM_AGENT_APP_H
#define SM_AGENT_APP_H

#include <pthread.h>

#include "agent/processes/identity.h"
#include "agent/services.h"

struct sm_app_process {
    int pid;
    int serial;      /* from 1, in the order in which they were found */
    bool isolated;   /* it has no windows */
    char label[160]; /* the subject of its records: "com.example (1234)" */
};

typedef SM_VECTOR(struct sm_app_process) sm_app_processes;

/* The app that is measured. One thread follows its processes, and any may ask about them. */
struct sm_app {
    struct sm_identity identity;
    char *version;

    pthread_mutex_t lock;
    sm_app_processes processes; /* the main one first */
    int gone[16];               /* pids that ended lately, whose log lines may still come */
    size_t gone_count;
    _Atomic bool has_unclaimed_guest; /* a process has appeared that may run for the app */
    SM_VECTOR(int) guests;            /* pids that do, and that are not followed yet */
};

/* Finds the package's uid, or the app in front if `package` is NULL. */
bool sm_app_init(struct sm_app *app, const char *package, struct sm_error *err);

/* SM_ABSENT if the package manager did not tell. */
int64_t sm_app_uid(const struct sm_app *app);

void sm_app_add(struct sm_app *app, const struct sm_app_process *process, bool is_main);
void sm_app_remove(struct sm_app *app, int pid);

void sm_app_claim_guest(struct sm_app *app, int pid);
/* 0 if there is none. */
int sm_app_take_guest(struct sm_app *app);

/* Replaces the content of `out`. */
void sm_app_copy_processes(struct sm_app *app, sm_app_processes *out);
bool sm_app_runs(struct sm_app *app, int pid);
bool sm_app_has_run(struct sm_app *app, int pid);

#endif
