#include <math.h>

#include "base/json_writer.h"
#include "base/time.h"
#include "report/charts/charts.h"
#include "report/charts/column.h"
#include "report/story/load.h"
#include "report/story/subject.h"

enum { THREADS_SHOWN = 6, PROCESSES_SHOWN = 4, CLOCKS_SHOWN = 8, APP_VALUES_SHOWN = 8 };

struct line {
    struct sm_phrase name;
    struct sm_column values;
};

/* One chart while its lines are gathered. */
struct chart {
    const struct sm_charted *charted;
    size_t step;
    SM_VECTOR(struct line) lines;
};

/* The value of `source`, a metric or a series, over one point's time. */
typedef double read_function(const struct sm_run *run, const void *source, struct sm_range range);

static double read_fps(const struct sm_run *run, const void *source, struct sm_range range)
{
    (void)source;
    /* The few frames of a run's last sliver would make up a spike. */
    range.from = SM_MAX(range.to - SM_SECOND, run->range.from);
    return sm_timeline_pace(&run->timeline, range).fps;
}

static double read_metric(const struct sm_run *run, const void *metric, struct sm_range range)
{
    /* No metric that is charted this way looks at frames, so their sums are spared. */
    struct sm_scope scope = {.run = run, .ranges = &range, .range_count = 1};
    return sm_metric_value(metric, &scope);
}

static double read_rate(const struct sm_run *run, const void *metric, struct sm_range range)
{
    return read_metric(run, metric, range) / sm_to_seconds(range.to - range.from);
}

static double read_thread(const struct sm_run *run, const void *series, struct sm_range range)
{
    return sm_thread_pct(run, series, range);
}

static double read_process(const struct sm_run *run, const void *series, struct sm_range range)
{
    return sm_process_pct(run, series, range);
}

static double read_mean(const struct sm_run *run, const void *series, struct sm_range range)
{
    (void)run;
    return sm_tally_value(SM_MERGE_RATIO, sm_series_mean(series, range));
}

static double read_megahertz(const struct sm_run *run, const void *series, struct sm_range range)
{
    return read_mean(run, series, range) / 1000;
}

/* False, and no line, if there is no data. */
static bool add_line(struct chart *chart, struct sm_phrase name, read_function *read,
                     const void *source)
{
    const struct sm_charted *charted = chart->charted;
    struct line line = {name};
    for (size_t second = 0; second < charted->seconds; second += chart->step) {
        struct sm_range range =
            sm_run_span(charted->run, charted->first_second + second, chart->step);
        sm_vector_push(&line.values, sm_column_round(read(charted->run, source, range)));
    }
    if (!sm_column_has_data(&line.values)) {
        sm_vector_destroy(&line.values);
        return false;
    }
    sm_vector_push(&chart->lines, line);
    return true;
}

static bool add_metric(struct chart *chart, const char *key, read_function *read)
{
    const struct sm_metric *metric = sm_metric_find(key);
    return add_line(chart, sm_phrase_of(metric->label), read, metric);
}

static void add_ranked(struct chart *chart, struct sm_ranking ranking, read_function *read)
{
    SM_EACH (ranked, &ranking) {
        const struct sm_series *series = ranked->item;
        add_line(chart, sm_phrase_verbatim(series->of), read, series);
    }
}

static void gather_fps(struct chart *chart)
{
    chart->step = 1;
    add_line(chart, sm_phrase_of(sm_metric_find("fps")->label), read_fps, NULL);
}

static void gather_processes(struct chart *chart)
{
    struct sm_ranking busiest = sm_busiest_processes(
        chart->charted->run, sm_charted_range(chart->charted), PROCESSES_SHOWN);
    if (busiest.count > 1)
        add_ranked(chart, busiest, read_process);
}

static void gather_threads(struct chart *chart)
{
    struct sm_range range = sm_charted_range(chart->charted);
    add_ranked(chart, sm_busiest_threads(chart->charted->run, range, THREADS_SHOWN), read_thread);
}

static bool same_points(const struct sm_series *a, const struct sm_series *b)
{
    if (a->points.count != b->points.count)
        return false;
    for (size_t i = 0; i < a->points.count; i++) {
        double one = a->points.items[i].value, other = b->points.items[i].value;
        if (one != other && !(isnan(one) && isnan(other)))
            return false;
    }
    return true;
}

/* The cores of a cluster share a clock, so they share a line: "cpu0–cpu3". */
static void gather_clocks(struct chart *chart)
{
    const struct sm_series *first = NULL;
    SM_EACH (each, &chart->charted->run->series.all) {
        const struct sm_series *core = *each;
        if (!sm_series_is_part_of(core, "clock_khz"))
            continue;
        if (first && same_points(first, core))
            sm_vector_last(&chart->lines).name = sm_phrase("%s–%s", "%s–%s", first->of, core->of);
        else if (chart->lines.count < CLOCKS_SHOWN)
            first =
                add_line(chart, sm_phrase_verbatim(core->of), read_megahertz, core) ? core : NULL;
    }
}

static void gather_traffic(struct chart *chart)
{
    add_metric(chart, "net_rx_bytes", read_rate);
    add_metric(chart, "net_tx_bytes", read_rate);
    if (chart->lines.count)
        return;
    add_metric(chart, "device_net_rx_bytes", read_rate);
    add_metric(chart, "device_net_tx_bytes", read_rate);
}

static void gather_resident_memory(struct chart *chart)
{
    if (!chart->lines.count)
        add_metric(chart, "rss_kb", read_metric);
}

/* A flat line at 0 would say nothing. */
static void gather_throttling(struct chart *chart)
{
    if (read_metric(chart->charted->run, sm_metric_find("thermal_status_max"),
                    sm_charted_range(chart->charted)) > 0)
        add_metric(chart, "thermal_status", read_metric);
}

static const struct kind {
    const char *id;
    const char *title[SM_LANGUAGES];
    const char *unit;
    const char *metrics[6];
    void (*gather)(struct chart *chart); /* more lines, after those of the metrics */
} kinds[] = {
    {"fps", {"Frame rate", "帧率"}, "fps", {NULL}, gather_fps},
    {"cpu",
     {"CPU, of all cores", "CPU（占全部核心）"},
     "%",
     {"cpu_pct", "system_cpu_pct"},
     gather_processes},
    {"threads",
     {"Busiest threads, of one core", "最忙的线程（占单个核心）"},
     "%",
     {NULL},
     gather_threads},
    {"clocks", {"CPU clocks", "CPU 频率"}, "MHz", {NULL}, gather_clocks},
    {"gpu", {"GPU load", "GPU 负载"}, "%", {"gpu_pct"}, NULL},
    {"memory",
     {"Memory", "内存"},
     "KB",
     {"pss_kb", "java_heap_kb", "native_heap_kb", "graphics_kb", "js_heap_kb"},
     gather_resident_memory},
    {"traffic", {"Traffic a second", "每秒流量"}, "B", {NULL}, gather_traffic},
    {"heat",
     {"Temperature", "温度"},
     "°C",
     {"battery_temp_c", "cpu_temp_c", "gpu_temp_c", "skin_temp_c"},
     NULL},
    {"throttling", {"Thermal status", "温控状态"}, "", {NULL}, gather_throttling},
    {"power", {"Power", "功率"}, "mW", {"power_mw"}, NULL},
};

static void write_chart(struct sm_buffer *out, const char *id, struct sm_phrase title,
                        const char *unit, struct chart *chart)
{
    if (!chart->lines.count)
        return;
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "id", id);
    sm_phrase_json(out, "title", title);
    sm_json_string(out, "unit", unit);
    sm_json_int(out, "step", (int64_t)chart->step);
    sm_json_open(out, "lines", '[');
    SM_EACH (line, &chart->lines) {
        sm_json_open(out, NULL, '{');
        sm_phrase_json(out, "name", line->name);
        sm_column_json(out, "values", &line->values);
        sm_json_close(out, '}');
        sm_vector_destroy(&line->values);
    }
    sm_json_close(out, ']');
    sm_json_close(out, '}');
    sm_vector_destroy(&chart->lines);
}

static void write_app_values(struct sm_buffer *out, const struct sm_charted *charted)
{
    size_t shown = 0;
    SM_EACH (each, &charted->run->series.all) {
        const struct sm_series *series = *each;
        /* A value that the app gave once is a figure, not a curve. */
        if (series->kind != SM_SERIES_APP || *series->of || series->points.count < 2)
            continue;
        if (++shown > APP_VALUES_SHOWN)
            return;
        struct sm_metric *metric = sm_metric_new_for_app(series->name, false);
        struct chart chart = {charted, charted->step};
        char *id = sm_format("app:%s", series->name);
        add_line(&chart, sm_phrase_of(metric->label), read_mean, series);
        write_chart(out, id, sm_phrase_of(metric->label), metric->unit, &chart);
        free(id);
        free(metric);
    }
}

void sm_charts_json_lines(struct sm_buffer *out, const struct sm_charted *charted)
{
    sm_json_open(out, "charts", '[');
    for (const struct kind *kind = kinds; kind < kinds + SM_COUNT(kinds); kind++) {
        struct chart chart = {charted, charted->step};
        for (const char *const *key = kind->metrics; *key; key++)
            add_metric(&chart, *key, read_metric);
        if (kind->gather)
            kind->gather(&chart);
        write_chart(out, kind->id, sm_phrase_of(kind->title), kind->unit, &chart);
    }
    write_app_values(out, charted);
    sm_json_close(out, ']');
}
