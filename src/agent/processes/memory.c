/* PSS and its parts, which only the system may read. */
#include "agent/worker.h"
#include "dumps/records.h"

/* Before Android 4.4 the dump runs inside the app, so it is much rarer there. */
enum { IN_APP_SLOWDOWN = 6 };

/* True if the phone lacks --local. */
static bool sample_process(struct sm_worker *worker, const struct sm_app_process *process)
{
    char pid[16];
    snprintf(pid, sizeof pid, "%d", process->pid);
    struct sm_text text;
    struct sm_meminfo memory;
    if (!sm_worker_dump(worker, "memory", SM_WORDS("meminfo", "--local", pid), &text))
        return false;
    bool in_app = sm_text_has(text, "Unknown argument: --local");
    if (!sm_meminfo_next(&text, &memory)) {
        sm_worker_missing(worker, "memory",
                          "`dumpsys meminfo` gives no figures for the app; `silkmeter doctor "
                          "--save DIR` keeps its output for a bug report");
    } else if (sm_app_runs(&worker->agent->app, process->pid)) {
        memory.rss_kb = SM_ABSENT;
        sm_records_meminfo(&worker->lines, worker->t, process->label, &memory);
        sm_outbox_add(&worker->agent->outbox, &worker->lines); /* before any `exit` of it */
        if (memory.java_heap_kb == SM_ABSENT && !process->isolated)
            sm_worker_missing(worker, "memory", "Android gives this part of memory from version 6");
    }
    return in_app;
}

/* It is asked here so that the CPU's samples never wait for a service. */
static void claim_guests(struct sm_worker *worker)
{
    struct sm_app *app = &worker->agent->app;
    struct sm_text text;
    app->has_unclaimed_guest = false;
    if (!sm_services_dump(&worker->services,
                          SM_WORDS("activity", "processes", app->identity.package), &text))
        return;
    for (int pid; sm_identity_next_guest(&app->identity, &text, &pid);) {
        if (sm_app_runs(app, pid))
            continue;
        sm_app_claim_guest(app, pid);
        sm_agent_wake(worker->agent, SM_SOURCE_CPU);
    }
}

void sm_memory_run(struct sm_worker *worker)
{
    sm_app_processes processes = {0};
    int64_t period = sm_worker_costly_period(worker);
    bool in_app = false;
    int newest = 0;
    /* It is asked whenever a process has been found, and then reads only that. */
    while (sm_worker_wait(worker, period)) {
        sm_app_copy_processes(&worker->agent->app, &processes);
        int known = worker->asked && !worker->last ? newest : 0;
        SM_EACH (process, &processes) {
            if (process->serial > known)
                in_app |= sample_process(worker, process);
            newest = SM_MAX(newest, process->serial);
        }
        period = sm_worker_costly_period(worker) * (in_app ? IN_APP_SLOWDOWN : 1);
        if (newest > known && !worker->services.failure)
            sm_worker_probed(worker, "memory", period, in_app ? "meminfo" : "meminfo --local");
        if (worker->agent->app.has_unclaimed_guest)
            claim_guests(worker);
    }
    sm_vector_destroy(&processes);
}
