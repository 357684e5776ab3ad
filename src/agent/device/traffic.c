/* The bytes of the app's uid. Almost every version keeps them somewhere else. */
#include "dumps/traffic.h"
#include "agent/worker.h"

#define QTAGUID "/proc/net/xt_qtaguid/stats"
/* An app that marks scenes all the time must not make the system write all the time. */
#define FORCED_POLL_GAP (500 * SM_MS)

static bool read_qtaguid(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    int fd = sm_open_path(QTAGUID);
    bool read = sm_qtaguid_parse(sm_reread_all(fd, &worker->services.output), uid, out);
    sm_close_fd(&fd);
    return read;
}

static bool call_uid_stats(struct sm_worker *worker, int64_t uid, int32_t type, int64_t *out)
{
    static const struct sm_method get_uid_stats = {"netstats", "android.net.INetworkStatsService",
                                                   11};
    struct sm_text reply;
    uint64_t bytes;
    if (!sm_services_call(&worker->services, &get_uid_stats, (int32_t[]){(int32_t)uid, type}, 2,
                          &reply) ||
        !sm_wire_next(&reply, sizeof bytes, &bytes) || bytes > SM_SCAN_MAX)
        return false;
    *out = (int64_t)bytes;
    return true;
}

/* On any version but Android 10, which alone has this header, that code is another method. */
static bool read_uid_stats(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    enum { RX_BYTES = 0, TX_BYTES = 2 };
    return sm_binder_header() == SM_HEADER_WORK_SOURCE &&
           call_uid_stats(worker, uid, RX_BYTES, &out->rx_bytes) &&
           call_uid_stats(worker, uid, TX_BYTES, &out->tx_bytes);
}

static bool may_have_bpf(void)
{
    return sm_binder_header() == SM_HEADER_SYSTEM || sm_binder_header() == SM_HEADER_UNKNOWN;
}

static bool read_netstats_bpf(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    struct sm_text text;
    return may_have_bpf() && sm_services_dump(&worker->services, SM_WORDS("netstats"), &text) &&
           sm_netstats_bpf_parse(text, uid, out);
}

static bool read_connectivity_bpf(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    struct sm_text text;
    return may_have_bpf() &&
           sm_services_dump(&worker->services, SM_WORDS("connectivity", "trafficcontroller"),
                            &text) &&
           sm_netstats_bpf_parse(text, uid, out);
}

/* Old versions spell the options without dashes, and each ignores the other's. */
static bool read_history(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    struct sm_text text;
    return sm_worker_dump(worker, "traffic", SM_WORDS("netstats", "--poll", "poll"), &text) &&
           sm_worker_dump(worker, "traffic", SM_WORDS("netstats", "--uid", "detail"), &text) &&
           sm_netstats_history_parse(text, uid, out);
}

/* Cheapest first. One that writes to storage has no interval, and is read only when asked. */
static const struct route {
    const char *name;
    bool (*read)(struct sm_worker *worker, int64_t uid, struct sm_traffic *out);
    int intervals;
} routes[] = {
    {QTAGUID, read_qtaguid, 2},
    {"netstats getUidStats", read_uid_stats, 1},
    {"connectivity trafficcontroller", read_connectivity_bpf, SM_COSTLY_INTERVALS},
    {"netstats", read_netstats_bpf, SM_COSTLY_INTERVALS},
    {"netstats --poll", read_history, 0},
};

static const struct route *find_route(struct sm_worker *worker, int64_t uid, struct sm_traffic *out)
{
    sm_worker_missing(worker, "traffic",
                      "this phone does not tell adb an app's bytes; see device_net_rx_bytes and "
                      "device_net_tx_bytes for the whole device");
    for (const struct route *route = routes; route < routes + SM_COUNT(routes); route++)
        if (route->read(worker, uid, out))
            return route;
    return NULL;
}

void sm_traffic_run(struct sm_worker *worker)
{
    struct sm_app *app = &worker->agent->app;
    const struct route *route = NULL;
    int64_t period = SM_NEVER;
    if (sm_app_uid(app) == SM_ABSENT) {
        sm_worker_missing(worker, "traffic",
                          "the package manager did not give the app's uid; restart the phone");
        return;
    }
    if (app->identity.shares_uid)
        sm_worker_info(worker, "note_traffic",
                       "The app shares its uid with others, and its traffic includes theirs.");
    do {
        int64_t uid = sm_app_uid(app);
        struct sm_traffic bytes;
        if (route ? !route->read(worker, uid, &bytes) : !(route = find_route(worker, uid, &bytes)))
            continue;
        period = route->intervals ? route->intervals * worker->agent->options.interval : SM_NEVER;
        char subject[32];
        snprintf(subject, sizeof subject, "uid %d", (int)uid);
        sm_worker_values(worker, SM_RECORD_COUNTERS, subject,
                         (struct sm_values)SM_VALUES({"net_rx_bytes", (double)bytes.rx_bytes},
                                                     {"net_tx_bytes", (double)bytes.tx_bytes}));
        sm_worker_probed(worker, "traffic", period, route->name);
        if (period == SM_NEVER && worker->asked && !worker->last)
            sm_poll_until(NULL, 0, worker->t + FORCED_POLL_GAP);
    } while (sm_worker_wait(worker, period));
}
