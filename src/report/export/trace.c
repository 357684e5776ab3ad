#include <math.h>

#include "base/json_writer.h"
#include "base/time.h"
#include "report/export/selection.h"
#include "report/export/sink.h"
#include "report/story/janks.h"
#include "report/story/load.h"

/* Chrome's Trace Event Format, which Perfetto's UI opens. Each run is a process that starts at 0.
 */

enum track { PROCESS, FRAMES, JANKS, EVENTS };
enum { THREADS_TRACED = 8 };

struct trace {
    struct sm_buffer out;
    FILE *file;
    const struct sm_numbered_run *entry;
    int64_t last_id;
};

/* Whole microseconds, so that one frame ends exactly where the next begins. */
static int64_t microseconds(const struct trace *trace, int64_t at)
{
    struct sm_range whole = trace->entry->run->range;
    return (SM_MAX(SM_MIN(at, whole.to), whole.from) - whole.from) / SM_US;
}

/* Leaves the object open for more members. */
static void begin_event(struct trace *trace, const char *phase, const char *name, enum track track,
                        int64_t at)
{
    struct sm_buffer *out = &trace->out;
    sm_export_drain(out, trace->file);
    sm_buffer_puts(out, out->data[out->len - 1] == '[' ? "\n{\"ph\":\"" : ",\n{\"ph\":\"");
    sm_buffer_puts(out, phase);
    sm_buffer_puts(out, "\",\"pid\":");
    sm_buffer_int(out, trace->entry->number * 10);
    sm_buffer_puts(out, ",\"tid\":");
    sm_buffer_int(out, trace->entry->number * 10 + track);
    sm_buffer_puts(out, ",\"ts\":");
    sm_buffer_int(out, microseconds(trace, at));
    sm_buffer_puts(out, ",\"name\":");
    sm_json_string(out, NULL, name);
}

static void end_with_text(struct trace *trace, const char *key, const char *text)
{
    sm_json_open(&trace->out, "args", '{');
    sm_json_string(&trace->out, key, text);
    sm_buffer_puts(&trace->out, "}}");
}

static void name_track(struct trace *trace, enum track track, const char *name)
{
    begin_event(trace, "M", track == PROCESS ? "process_name" : "thread_name", track, 0);
    end_with_text(trace, "name", name);
}

static void write_slice(struct trace *trace, const char *name, enum track track,
                        struct sm_range range)
{
    begin_event(trace, "X", name, track, range.from);
    sm_buffer_puts(&trace->out, ",\"dur\":");
    sm_buffer_int(&trace->out, microseconds(trace, range.to) - microseconds(trace, range.from));
    sm_buffer_char(&trace->out, '}');
}

/* Unlike slices, these may overlap without nesting. */
static void write_span(struct trace *trace, const char *category, const char *name,
                       const char *text, struct sm_range range)
{
    trace->last_id++;
    for (int is_end = 0; is_end < 2; is_end++) {
        begin_event(trace, is_end ? "e" : "b", name, PROCESS, is_end ? range.to : range.from);
        sm_json_string(&trace->out, "cat", category);
        sm_buffer_printf(&trace->out, ",\"id2\":{\"local\":\"0x%llx\"}",
                         (unsigned long long)trace->last_id);
        end_with_text(trace, "text", text);
    }
}

static void write_frames(struct trace *trace, const struct sm_run *run)
{
    struct sm_frame_span span = sm_frames_in(&run->timeline, run->range);
    for (size_t i = span.first; i < span.end; i++) {
        struct sm_range wait = sm_frame_wait(&run->timeline, i);
        enum sm_grade grade = sm_grade_of(&run->timeline, i);
        write_slice(trace, "frame", FRAMES, wait);
        if (grade != SM_GRADE_NONE)
            write_slice(trace, sm_grade_key(grade), JANKS, wait);
    }
}

static void write_marks(struct trace *trace, const struct sm_run *run)
{
    SM_EACH (scene, &run->scenes)
        SM_EACH (range, &scene->ranges)
            write_span(trace, "scene", scene->name, "scene", *range);
    SM_EACH (pause, &run->timeline.pauses)
        write_span(trace, "pause", "pause", sm_pause_reason_name(pause->reason), pause->range);
    SM_EACH (event, &run->events) {
        if (event->duration > 0) {
            write_span(trace, "event", event->kind, event->text,
                       (struct sm_range){event->at, event->at + event->duration});
        } else {
            begin_event(trace, "i", event->kind, EVENTS, event->at);
            end_with_text(trace, "text", event->text);
        }
    }
}

/* A counter holds its value, so only changes are written. It cannot show a gap. */
static void write_counter(struct trace *trace, const char *name, const struct sm_metric *metric,
                          int64_t at, double value, double *held)
{
    if (isnan(value) || value == *held)
        return;
    *held = value;
    begin_event(trace, "C", name, PROCESS, at);
    sm_buffer_puts(&trace->out, ",\"args\":{\"value\":");
    sm_export_value(&trace->out, metric, value);
    sm_buffer_puts(&trace->out, "}}");
}

static void write_metrics(struct trace *trace, const struct sm_run *run)
{
    struct sm_metric_list metrics = sm_measured_metrics(trace->entry, 1, true);
    const struct sm_metric *fps = sm_metric_find("fps");
    double *held = sm_alloc(metrics.count + 1, sizeof *held);
    for (size_t i = 0; i < metrics.count; i++)
        held[i] = NAN;
    for (size_t second = 0; second < sm_run_seconds(run); second++) {
        struct sm_range range = sm_run_span(run, second, 1);
        struct sm_scope scope = sm_scope_of(run, &range, 1);
        for (size_t i = 0; i < metrics.count; i++) {
            const struct sm_metric *metric = metrics.items[i];
            double value = sm_metric_value(metric, &scope);
            if (metric == fps && isnan(value))
                value = sm_timeline_pace(&run->timeline, range).fps; /* 0 inside a stall */
            write_counter(trace, metric->key, metric, range.from, value, &held[i]);
        }
    }
    free(held);
    sm_vector_destroy(&metrics);
}

static void write_threads(struct trace *trace, const struct sm_run *run)
{
    const struct sm_metric *cpu = sm_metric_find("cpu_pct");
    struct sm_ranking busiest = sm_busiest_threads(run, run->range, THREADS_TRACED);
    SM_EACH (ranked, &busiest) {
        const struct sm_series *thread = ranked->item;
        char *name =
            sm_format("thread %s (%lld), %% of a core", thread->of, (long long)thread->tid);
        double held = NAN;
        for (size_t second = 0; second < sm_run_seconds(run); second++) {
            struct sm_range range = sm_run_span(run, second, 1);
            write_counter(trace, name, cpu, range.from, sm_thread_pct(run, thread, range), &held);
        }
        free(name);
    }
}

void sm_export_trace(const struct sm_export *export)
{
    struct trace trace = {.file = export->file};
    struct sm_numbered_runs runs = sm_numbered_runs_of(export->subjects);
    sm_buffer_puts(&trace.out, "{\"traceEvents\":[");
    SM_EACH (entry, &runs) {
        trace.entry = entry;
        name_track(&trace, PROCESS, sm_run_title(entry->run));
        name_track(&trace, FRAMES, "Frames");
        name_track(&trace, JANKS, "Janks");
        name_track(&trace, EVENTS, "Events");
        write_marks(&trace, entry->run);
        write_metrics(&trace, entry->run);
        write_threads(&trace, entry->run);
        write_frames(&trace, entry->run);
    }
    sm_buffer_puts(&trace.out, "\n]}\n");
    sm_export_finish(&trace.out, export->file);
    sm_vector_destroy(&runs);
}
