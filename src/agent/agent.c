#include "agent/agent.h"

#include <errno.h>
#include <sys/eventfd.h>

#include "agent/worker.h"

static const struct {
    const char *group; /* of the metrics that it feeds */
    void (*run)(struct sm_worker *worker);
} sources[SM_SOURCES] = {
    [SM_SOURCE_CPU] = {"cpu", sm_cpu_run},
    [SM_SOURCE_FRAMES] = {"frames", sm_frames_run},
    [SM_SOURCE_HWUI] = {"hwui", sm_hwui_run},
    [SM_SOURCE_PRESENCE] = {NULL, sm_presence_run},
    [SM_SOURCE_MEMORY] = {"memory", sm_memory_run},
    [SM_SOURCE_TRAFFIC] = {"traffic", sm_traffic_run},
    [SM_SOURCE_BATTERY] = {"battery", sm_battery_run},
    [SM_SOURCE_THERMAL] = {"thermal", sm_thermal_run},
    [SM_SOURCE_GPU] = {"gpu", sm_gpu_run},
    [SM_SOURCE_LOGS] = {NULL, sm_logs_run},
};

static void *work(void *context)
{
    struct sm_worker *worker = context;
    worker->busy_since = sm_monotonic();
    sources[worker->source].run(worker);
    sm_outbox_add(&worker->agent->outbox, &worker->lines);
    sm_buffer_destroy(&worker->lines);
    sm_services_destroy(&worker->services);
    worker->finished = true;
    sm_event_raise(worker->agent->news_event);
    return NULL;
}

static void open_run(struct sm_agent *agent)
{
    struct sm_outbox *outbox = &agent->outbox;
    int64_t unix_ms = sm_clock_read(CLOCK_REALTIME) / SM_MS;
    if (agent->options.detach)
        sm_outbox_keep(outbox, &(struct sm_record){SM_RECORD_HEADER,
                                                   .header = {SM_FORMAT_VERSION, SM_VERSION}});
    if (!agent->options.continues)
        sm_outbox_keep(outbox,
                       &(struct sm_record){SM_RECORD_RUN, agent->start,
                                           .run = {"app", agent->options.scenario, unix_ms}});
    sm_outbox_note(outbox, SM_RECORD_INFO, "package", agent->app.identity.package);
    if (sm_text_of(agent->app.version).len)
        sm_outbox_note(outbox, SM_RECORD_INFO, "app_version", agent->app.version);
    SM_EACH (info, &agent->options.infos) {
        struct sm_text key, value;
        if (!sm_text_cut(sm_text_of(*info), "=", &key, &value) || !value.len)
            continue;
        char *name = sm_text_dup(key);
        sm_outbox_note(outbox, SM_RECORD_INFO, name, value.data);
        free(name);
    }
}

bool sm_agent_start(struct sm_agent *agent, struct sm_error *err)
{
    agent->last_frame = agent->start;
    agent->news_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    open_run(agent);
    for (enum sm_source source = 0; source < SM_SOURCES; source++) {
        agent->workers[source] = (struct sm_worker){
            .agent = agent,
            .source = source,
            .t = agent->start,
            .watched = -1,
            .wake_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        };
    }
    for (enum sm_source source = 0; source < SM_SOURCES; source++) {
        pthread_t thread;
        int failure = pthread_create(&thread, NULL, work, &agent->workers[source]);
        if (failure)
            return sm_fail(err, "The agent cannot start a thread: %s.", strerror(failure));
    }
    return true;
}

void sm_agent_wake(struct sm_agent *agent, enum sm_source source)
{
    sm_event_raise(agent->workers[source].wake_event);
}

void sm_agent_read_counters(struct sm_agent *agent)
{
    sm_agent_wake(agent, SM_SOURCE_CPU);
    sm_agent_wake(agent, SM_SOURCE_TRAFFIC);
}

void sm_agent_stop(struct sm_agent *agent, int64_t t)
{
    if (agent->end)
        return;
    agent->end = t;
    for (enum sm_source source = 0; source < SM_SOURCES; source++)
        sm_agent_wake(agent, source);
}

bool sm_agent_has_stopped(const struct sm_agent *agent)
{
    for (enum sm_source source = 0; source < SM_SOURCES; source++)
        if (!agent->workers[source].finished)
            return false;
    return true;
}

void sm_agent_close(struct sm_agent *agent)
{
    for (enum sm_source source = 0; source < SM_SOURCES; source++)
        if (!agent->workers[source].finished && sources[source].group)
            sm_worker_missing(&agent->workers[source], sources[source].group,
                              "the phone's service for this does not answer; restart the phone "
                              "if that lasts");
    sm_outbox_keep(&agent->outbox, &(struct sm_record){SM_RECORD_END, agent->end});
}
