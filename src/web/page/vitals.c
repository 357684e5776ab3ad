#include "web/page/vitals.h"

#define INTERVAL (500 * SM_MS)
/* Each sample through a WebDriver is three round trips and a script. */
#define WEBDRIVER_INTERVAL (2 * SM_SECOND)
/* CPU time comes in steps of 10 ms, which would swamp a shorter stretch. */
#define SHORTEST_STRETCH (200 * SM_MS)

static double metric(yajl_val result, const char *name)
{
    struct sm_json_array metrics = sm_json_array_at(result, "metrics");
    SM_EACH (entry, &metrics)
        if (sm_json_is_at(*entry, "name", name))
            return sm_json_number_at(*entry, "value");
    return 0;
}

static void write_cpu(struct sm_vitals *vitals, int64_t t)
{
    vitals->counted_at = t;
    sm_write(vitals->writer,
             &(struct sm_record){
                 SM_RECORD_COUNTERS, t,
                 .sample.values =
                     SM_VALUES({"total_ticks", sm_to_ms(t - vitals->first_at) * vitals->cores},
                               {"cpu_ticks", vitals->total_cpu_s * 1000})});
}

/* A navigation may move the page to a new process, all of whose time is then the page's. */
static void count_cpu(struct sm_vitals *vitals, double cpu_s, int64_t t)
{
    bool moved = strcmp(vitals->renderer, vitals->last_renderer) != 0;
    double spent = SM_MIN(cpu_s - (moved ? 0 : vitals->last_cpu_s),
                          sm_to_seconds(t - vitals->last_at) * vitals->cores);
    if (vitals->last_renderer[0])
        vitals->total_cpu_s += SM_MAX(spent, 0);
    memcpy(vitals->last_renderer, vitals->renderer, sizeof vitals->renderer);
    vitals->last_cpu_s = cpu_s;
    vitals->last_at = t;
}

static void take_metrics(struct sm_vitals *vitals)
{
    yajl_val result = vitals->call.result;
    double seconds = metric(result, "Timestamp");
    if (seconds <= 0 || seconds >= sm_to_seconds(SM_RECORD_TIME_MAX))
        return;
    int64_t t = (int64_t)(seconds * 1e9);
    /* The answer that travelled fastest tells best how the two clocks differ. */
    int64_t offset = t - vitals->call.answered_at;
    vitals->clock_offset = vitals->has_clock ? SM_MAX(vitals->clock_offset, offset) : offset;
    vitals->has_clock = true;
    vitals->document_started = metric(result, "NavigationStart");
    /* Inside Linux's sandbox a renderer cannot read its process's time, only its own thread's. */
    bool whole = metric(result, "ProcessTime") > 0;
    count_cpu(vitals, metric(result, whole ? "ProcessTime" : "ThreadTime"), t);
    if (!vitals->writer)
        return;
    if (!whole && vitals->counted_at == vitals->first_at)
        sm_write_info(vitals->writer, "note_cpu",
                      "CPU is that of the page's main thread: this browser's sandbox hides the "
                      "time of its other threads.");
    /* Old browsers do not tell CPU time. */
    if (vitals->last_cpu_s > 0 && t - vitals->counted_at >= SHORTEST_STRETCH)
        write_cpu(vitals, t);
    sm_write(vitals->writer,
             &(struct sm_record){SM_RECORD_SAMPLE, t,
                                 .sample.values = SM_VALUES(
                                     {"js_heap_kb", metric(result, "JSHeapUsedSize") / 1024})});
}

static void ask(struct sm_vitals *vitals, struct sm_link *link, const char *method)
{
    sm_call_destroy(&vitals->call, link);
    vitals->asked_at = sm_now();
    link->post(link, SM_TO_PAGE, method, "{}", &vitals->call, sm_after(SM_HANG_LIMIT));
}

int64_t sm_vitals_tend(struct sm_vitals *vitals, struct sm_link *link, bool excused)
{
    /* The isolate's id waits for the main thread; the metrics would interrupt a running script. */
    if (vitals->state == SM_VITALS_RESTING && sm_now() >= vitals->due) {
        if (link->evaluate)
            link->evaluate(link, "1", &vitals->call);
        if (link->page_failed)
            return 0;
        ask(vitals, link, "Runtime.getIsolateId");
        vitals->state = SM_VITALS_ASKED_WHO;
    }
    if (vitals->state == SM_VITALS_ASKED_WHO && vitals->call.done) {
        if (vitals->call.ok)
            sm_text_copy(sm_text_of(sm_json_string_at(vitals->call.result, "id")), vitals->renderer,
                         sizeof vitals->renderer);
        ask(vitals, link, "Performance.getMetrics");
        vitals->state = SM_VITALS_ASKED_METRICS;
    }
    if (vitals->state == SM_VITALS_ASKED_METRICS && vitals->call.done) {
        take_metrics(vitals);
        sm_call_destroy(&vitals->call, link);
        vitals->state = SM_VITALS_RESTING;
        vitals->is_fresh = true;
        vitals->due = sm_after(link->evaluate ? WEBDRIVER_INTERVAL : INTERVAL);
    }
    if (vitals->state == SM_VITALS_RESTING)
        return vitals->due;
    if (excused)
        vitals->asked_at = sm_now();
    else if (sm_now() - vitals->asked_at >= SM_HANG_LIMIT)
        sm_link_fail_hung(link);
    return sm_after(INTERVAL);
}

void sm_vitals_hurry(struct sm_vitals *vitals)
{
    vitals->due = 0;
    vitals->is_fresh = false;
}

void sm_vitals_restart(struct sm_vitals *vitals, struct sm_link *link)
{
    sm_call_destroy(&vitals->call, link);
    vitals->state = SM_VITALS_RESTING;
    vitals->last_renderer[0] = 0;
    vitals->due = sm_after(INTERVAL);
}

void sm_vitals_record(struct sm_vitals *vitals, struct sm_writer *writer, int64_t t)
{
    vitals->writer = writer;
    vitals->first_at = t;
    vitals->total_cpu_s = 0;
    write_cpu(vitals, t);
}
