#include "report/charts/charts.h"

#include "base/json_writer.h"
#include "base/time.h"
#include "os/loop.h"
#include "report/charts/column.h"
#include "report/story/subject.h"

/* Four hours keep a point a second, and 40 minutes at 120 Hz every frame. */
enum { POINTS_MAX = 4 * 3600, FRAMES_MAX = 300000, FRAMES_LEAST = 20000 };

/* The figures of a selected range. The script adds up their tallies and knows nothing else. */
static const char *const range_keys[] = {
    "fps",     "jank",       "stutter_pct", "frame_time_max_ms", "dropped_frames",
    "cpu_pct", "pss_kb_max", "power_mw",    "net_rx_bytes",      "long_tasks",
};

struct tallies {
    const struct sm_metric *metric;
    struct sm_column top, bottom;
    bool has_data;
};

struct sm_charted sm_charted_whole(const struct sm_run *run, size_t longest_s, size_t run_count)
{
    return (struct sm_charted){
        .run = run,
        .seconds = sm_run_seconds(run),
        .step = SM_MAX((longest_s + POINTS_MAX - 1) / POINTS_MAX, 1),
        .max_frames = SM_MAX(FRAMES_MAX / run_count, FRAMES_LEAST),
    };
}

struct sm_range sm_charted_range(const struct sm_charted *charted)
{
    return sm_run_span(charted->run, charted->first_second, charted->seconds);
}

void sm_phrase_json(struct sm_buffer *out, const char *key, struct sm_phrase phrase)
{
    sm_json_open(out, key, '[');
    for (int language = 0; language < SM_LANGUAGES; language++)
        sm_json_string(out, NULL, phrase.text[language]);
    sm_json_close(out, ']');
}

static void add_tally(struct tallies *tallies, const struct sm_scope *scope)
{
    const struct sm_metric *metric = tallies->metric;
    struct sm_tally tally = metric->tally(scope, metric);
    bool has_data = tally.bottom != 0;
    tallies->has_data |= has_data;
    sm_vector_push(&tallies->top, (float)tally.top);
    /* Only a ratio needs more of its bottom than whether there is data. */
    sm_vector_push(&tallies->bottom,
                   metric->merge == SM_MERGE_RATIO ? (float)tally.bottom : (float)has_data);
}

static void write_tallies(struct sm_buffer *out, const struct tallies *tallies)
{
    static const char *const merges[] = {
        [SM_MERGE_RATIO] = "ratio", [SM_MERGE_SUM] = "sum", [SM_MERGE_MAX] = "max"};
    const struct sm_metric *metric = tallies->metric;
    if (!tallies->has_data || metric->merge == SM_MERGE_NONE)
        return;
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "key", metric->key);
    sm_phrase_json(out, "label", sm_phrase_of(metric->label));
    sm_phrase_json(out, "definition", sm_phrase_of(metric->definition));
    sm_json_string(out, "unit", metric->unit);
    sm_json_string(out, "merge", merges[metric->merge]);
    sm_column_json(out, "top", &tallies->top);
    sm_column_json(out, "bottom", &tallies->bottom);
    sm_json_close(out, '}');
}

static void write_range_figures(struct sm_buffer *out, const struct sm_charted *charted)
{
    struct tallies all[SM_COUNT(range_keys)] = {0};
    for (size_t i = 0; i < SM_COUNT(all); i++)
        all[i].metric = sm_metric_find(range_keys[i]);
    for (size_t second = 0; second < charted->seconds; second++) {
        struct sm_range range = sm_run_span(charted->run, charted->first_second + second, 1);
        struct sm_scope scope = sm_scope_of(charted->run, &range, 1);
        for (size_t i = 0; i < SM_COUNT(all); i++)
            add_tally(&all[i], &scope);
    }
    sm_json_open(out, "tallies", '[');
    for (size_t i = 0; i < SM_COUNT(all); i++) {
        write_tallies(out, &all[i]);
        sm_vector_destroy(&all[i].top);
        sm_vector_destroy(&all[i].bottom);
    }
    sm_json_close(out, ']');
}

/* What is drawn takes as long to work out as the tallies, so a second thread does it meanwhile. */
struct drawing {
    const struct sm_charted *charted;
    struct sm_buffer members;
};

static void write_drawing(void *argument)
{
    struct drawing *drawing = argument;
    sm_charts_json_lines(&drawing->members, drawing->charted);
    sm_charts_json_frames(&drawing->members, drawing->charted);
    sm_charts_json_marks(&drawing->members, drawing->charted);
}

void sm_charts_json(struct sm_buffer *out, const char *key, const struct sm_charted *charted)
{
    struct drawing drawing = {charted};
    uv_thread_t thread;
    sm_thread_start(&thread, write_drawing, &drawing);

    int64_t end_us = (sm_charted_range(charted).to - charted->run->range.from) / SM_US;
    sm_json_open(out, key, '{');
    sm_json_int(out, "from", (int64_t)charted->first_second);
    sm_json_number(out, "to", sm_to_seconds(end_us * SM_US));
    write_range_figures(out, charted);

    uv_thread_join(&thread);
    sm_json_raw(out, NULL, sm_buffer_str(&drawing.members));
    sm_json_close(out, '}');
    sm_buffer_destroy(&drawing.members);
}
