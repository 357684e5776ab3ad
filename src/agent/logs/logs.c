/* The app's markers, crashes, ANRs and collections. No other text of the log is kept. */
#include "agent/logs/reader.h"
#include "agent/processes/finder.h"
#include "agent/worker.h"

/* Lines are read in batches, so a talkative phone does not wake the agent for each. */
#define BATCH_TIME (250 * SM_MS)
#define DELIVERY_TIME (40 * SM_MS)
#define RETRY_INTERVAL (5 * SM_SECOND)
/* A line that seems older or newer than this was stamped across a jump of the wall clock. */
#define LATEST_DELIVERY (5 * SM_SECOND)

struct logs {
    struct sm_worker *worker;
    struct sm_log_reader reader;
    int64_t read_at, wall_offset; /* of the last batch */
    bool has_read;
    int64_t asked_pid, its_uid;
};

static int64_t uid_of(struct logs *logs, const struct sm_log_entry *entry)
{
    if (entry->uid != SM_ABSENT)
        return entry->uid;
    if (entry->line.pid != logs->asked_pid) {
        logs->asked_pid = entry->line.pid;
        logs->its_uid = sm_uid_of((int)entry->line.pid);
    }
    return logs->its_uid;
}

static bool is_of_app(struct logs *logs, const struct sm_log_entry *entry)
{
    struct sm_app *app = &logs->worker->agent->app;
    return sm_app_has_run(app, (int)entry->line.pid) ||
           sm_identity_owns(&app->identity, uid_of(logs, entry));
}

static void write_event(struct sm_worker *worker, const struct sm_log_line *line,
                        const struct sm_log_event *event)
{
    struct sm_record record = {SM_RECORD_EVENT, line->time};
    char text[96];
    sm_text_copy(event->subject, text, sizeof text);
    record.event.text = text;
    if (event->kind == SM_LOG_GC) {
        /* The line comes when the collection is over. */
        record.event.kind = "gc";
        record.event.duration = event->total;
        record.event.value = sm_to_ms(event->duration);
        record.t = SM_MAX(record.t - event->total, worker->agent->start);
    } else if (event->kind == SM_LOG_SKIPPED_FRAMES) {
        record.event.kind = "skipped_frames";
        record.event.value = (double)event->count;
    } else if (event->kind == SM_LOG_CRASH) {
        record.event.kind = "crash";
        record.event.text = sm_text_is(line->tag, "libc") ? "Fatal signal" : "Uncaught exception";
    } else if (event->kind == SM_LOG_ANR) {
        record.event.kind = "anr";
    }
    if (record.event.kind)
        sm_record_encode(&worker->lines, &record);
}

/* The system reports an ANR by the process's name. */
static bool is_anr_of_app(struct sm_app *app, const struct sm_log_line *line,
                          const struct sm_log_event *event)
{
    return event->kind == SM_LOG_ANR &&
           (sm_identity_names(&app->identity, event->subject) ||
            sm_app_has_run(app, (int)sm_scan_count_after(line->message, "\nPID:")));
}

static void take(struct logs *logs, const struct sm_log_entry *entry)
{
    struct sm_worker *worker = logs->worker;
    struct sm_agent *agent = worker->agent;
    const struct sm_log_line *line = &entry->line;
    bool of_app = is_of_app(logs, entry);
    struct sm_log_event event;
    if ((of_app || sm_text_starts(line->message, "ANR")) && sm_log_event_parse(line, &event) &&
        (event.kind == SM_LOG_ANR ? is_anr_of_app(&agent->app, line, &event) : of_app))
        write_event(worker, line, &event);

    /* A test script may leave markers too, with `adb shell log -t silkmeter`. */
    bool of_script = sm_text_is(line->tag, SM_MARKER_TAG) && uid_of(logs, entry) < SM_FIRST_APP_ID;
    if ((of_app || of_script) && sm_log_rules_apply(&agent->log_rules, line, &worker->lines))
        sm_agent_read_counters(agent);
}

/* The log is stamped by the wall clock, which may have jumped since the last batch. */
static int64_t place(const struct logs *logs, int64_t stamp, int64_t wall_offset)
{
    int64_t now = sm_monotonic();
    const int64_t offsets[] = {wall_offset, logs->wall_offset, 0};
    for (size_t i = 0; i < SM_COUNT(offsets); i++) {
        int64_t t = stamp - offsets[i];
        if (t <= now + SM_MS && t >= logs->read_at - LATEST_DELIVERY)
            return t;
    }
    /* The devices begin with all that they hold. */
    return logs->has_read ? now : 0;
}

static void read_batch(struct logs *logs)
{
    struct sm_worker *worker = logs->worker;
    int64_t now = sm_monotonic();
    int64_t wall_offset = sm_clock_offset(CLOCK_REALTIME);
    for (struct sm_log_entry entry; sm_log_reader_next(&logs->reader, &entry);) {
        entry.line.time = place(logs, entry.line.time, wall_offset);
        if (entry.line.time >= worker->agent->start)
            take(logs, &entry);
        sm_outbox_add(&worker->agent->outbox, &worker->lines);
    }
    logs->read_at = now;
    logs->wall_offset = wall_offset;
    logs->has_read = true;
}

static bool open_log(struct logs *logs)
{
    struct sm_worker *worker = logs->worker;
    logs->wall_offset = sm_clock_offset(CLOCK_REALTIME);
    logs->has_read = false;
    if (!sm_log_reader_open(&logs->reader, logs->read_at + logs->wall_offset)) {
        sm_worker_missing(worker, "stability",
                          "this phone's log cannot be read; turn on 'Logger buffer sizes' in its "
                          "developer options");
        return false;
    }
    sm_outbox_note(&worker->agent->outbox, SM_RECORD_WATCHING, "crash", "");
    sm_outbox_note(&worker->agent->outbox, SM_RECORD_WATCHING, "anr", "");
    sm_worker_probed(worker, "logs", BATCH_TIME, logs->reader.route);
    return true;
}

void sm_logs_run(struct sm_worker *worker)
{
    struct logs logs = {worker, {.fds = {-1, -1}}, .read_at = worker->agent->start};
    int64_t period;
    do {
        bool open = logs.reader.fds[0] >= 0 || open_log(&logs);
        if (open && worker->last)
            sm_poll_until(NULL, 0, worker->t + DELIVERY_TIME);
        if (open)
            read_batch(&logs);
        /* After a line it sleeps for a batch; after a batch, until the next line. */
        bool batching = worker->asked;
        worker->watched = batching ? -1 : logs.reader.fds[0];
        if (logs.reader.fds[0] < 0)
            period = RETRY_INTERVAL;
        else if (batching)
            period = BATCH_TIME;
        else
            period = logs.reader.fds[1] < 0 ? SM_NEVER : SM_SECOND;
    } while (sm_worker_wait(worker, period));
    sm_log_reader_close(&logs.reader);
}
