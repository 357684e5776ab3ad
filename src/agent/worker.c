#include "agent/worker.h"

int64_t sm_worker_next_round(const struct sm_worker *worker, int64_t after, int64_t period)
{
    int64_t start = worker->agent->start;
    return period == SM_NEVER ? SM_NEVER : start + ((after - start) / period + 1) * period;
}

bool sm_worker_wait(struct sm_worker *worker, int64_t period)
{
    struct sm_agent *agent = worker->agent;
    sm_outbox_add(&agent->outbox, &worker->lines);
    if (worker->last)
        return false;
    if (!worker->has_waited && worker->source == SM_SOURCE_CPU)
        sm_event_raise(agent->news_event);
    worker->has_waited = true;

    int64_t deadline = sm_worker_next_round(worker, sm_monotonic(), period);
    struct pollfd fds[] = {{worker->wake_event, POLLIN, 0}, {worker->watched, POLLIN, 0}};
    worker->asked = agent->end || sm_poll_until(fds, SM_COUNT(fds), deadline);
    if (fds[0].revents)
        sm_event_clear(worker->wake_event);

    worker->busy_since = sm_monotonic();
    int64_t end = agent->end;
    worker->last = end != 0;
    worker->t = end ? SM_MAX(end, worker->t) : worker->busy_since;
    return true;
}

int64_t sm_worker_costly_period(const struct sm_worker *worker)
{
    return SM_COSTLY_INTERVALS * worker->agent->options.interval;
}

void sm_worker_values(struct sm_worker *worker, enum sm_record_type type, const char *of,
                      struct sm_values values)
{
    if (values.count)
        sm_record_encode(&worker->lines,
                         &(struct sm_record){type, worker->t, .sample = {of, values}});
}

void sm_worker_missing(struct sm_worker *worker, const char *key, const char *format, ...)
{
    char reason[512];
    va_list args;
    va_start(args, format);
    vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    sm_outbox_note(&worker->agent->outbox, SM_RECORD_MISSING, key, reason);
}

void sm_worker_info(struct sm_worker *worker, const char *key, const char *value)
{
    sm_outbox_note(&worker->agent->outbox, SM_RECORD_INFO, key, value);
}

bool sm_worker_dump(struct sm_worker *worker, const char *key, const char *const *words,
                    struct sm_text *out)
{
    if (sm_services_dump(&worker->services, words, out))
        return true;
    sm_worker_missing(worker, key, "the phone's %s service %s; restart the phone if that lasts",
                      words[0], worker->services.failure);
    return false;
}

void sm_worker_probed(struct sm_worker *worker, const char *name, int64_t period, const char *route)
{
    if (!worker->agent->options.probe)
        return;
    int64_t now = sm_monotonic();
    const char *how = worker->services.spawned ? ", by dumpsys" : ", over binder";
    char *key = sm_format("source.%s", name);
    char *value =
        sm_format("%d %d %s%s", period == SM_NEVER ? 0 : (int)(period / SM_MS),
                  (int)((now - worker->busy_since) / SM_US), route, *route == '/' ? "" : how);
    sm_worker_info(worker, key, value);
    free(value);
    free(key);
    worker->busy_since = now;
}
