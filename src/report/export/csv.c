#include <math.h>

#include "base/escape.h"
#include "base/time.h"
#include "report/export/selection.h"
#include "report/export/sink.h"
#include "report/story/headline.h"
#include "report/story/janks.h"
#include "report/story/scene_walk.h"

/* Without this mark Excel reads the file in the system's code page, and garbles Chinese. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ROW_END "\r\n"

static bool starts_formula(struct sm_text text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    while (sm_text_skip(&text, " ") || sm_text_skip(&text, "\""))
        continue;
    for (size_t i = 0; i < SM_COUNT(signs); i++)
        if (sm_text_starts(text, signs[i]))
            return true;
    return false;
}

/* A comma and a cell that stays text. An apostrophe disarms a formula, also after a semicolon,
 * where many locales begin a new cell. */
static void write_text(struct sm_buffer *out, const char *foreign)
{
    sm_buffer_char(out, ',');
    if (!foreign || !*foreign)
        return;
    struct sm_buffer printable = {0};
    sm_escape_terminal(&printable, sm_text_of(foreign));
    struct sm_text text = sm_buffer_text(&printable);
    bool quoted = strpbrk(foreign, ",;\"") != NULL;
    sm_buffer_puts(out, quoted ? "\"" : "");
    for (size_t i = 0; i < text.len; i++) {
        if ((i == 0 || text.data[i - 1] == ';') && starts_formula(sm_text_from(text, i)))
            sm_buffer_char(out, '\'');
        if (text.data[i] == '"')
            sm_buffer_char(out, '"');
        sm_buffer_char(out, text.data[i]);
    }
    sm_buffer_puts(out, quoted ? "\"" : "");
    sm_buffer_destroy(&printable);
}

static void write_value(struct sm_buffer *out, const struct sm_metric *metric, double value)
{
    sm_buffer_char(out, ',');
    if (!isnan(value))
        sm_export_value(out, metric, value);
}

static void write_ms(struct sm_buffer *out, int64_t duration)
{
    sm_export_fixed(out, (duration + SM_US / 2) / SM_US, 3);
}

static void write_heading(struct sm_buffer *out, const char *first,
                          const struct sm_metric_list *metrics)
{
    sm_buffer_printf(out, BYTE_ORDER_MARK "%s", first);
    SM_EACH (metric, metrics)
        write_text(out, (*metric)->key);
    sm_buffer_puts(out, ROW_END);
}

static void write_identity(struct sm_buffer *out, const struct sm_numbered_run *entry)
{
    sm_buffer_int(out, entry->number);
    write_text(out, sm_run_title(entry->run));
    write_text(out, sm_pairs_get(&entry->run->info, "device"));
}

static void write_seconds(struct sm_buffer *out, FILE *file, const struct sm_numbered_run *entry,
                          const struct sm_metric_list *metrics)
{
    struct sm_scene_walk scenes = sm_scene_walk_of(entry->run);
    for (size_t second = 0; second < sm_run_seconds(entry->run); second++) {
        struct sm_range range = sm_run_span(entry->run, second, 1);
        struct sm_scope scope = sm_scope_of(entry->run, &range, 1);
        write_identity(out, entry);
        sm_buffer_char(out, ',');
        sm_buffer_int(out, (int64_t)second);
        write_text(out, sm_scene_walk_to(&scenes, sm_range_middle(range)));
        SM_EACH (metric, metrics)
            write_value(out, *metric, sm_metric_value(*metric, &scope));
        sm_buffer_puts(out, ROW_END);
        sm_export_drain(out, file);
    }
    sm_scene_walk_destroy(&scenes);
}

void sm_export_csv_seconds(const struct sm_export *export)
{
    struct sm_buffer out = {0};
    struct sm_numbered_runs runs = sm_numbered_runs_of(export->subjects);
    struct sm_metric_list metrics = sm_measured_metrics(runs.items, runs.count, true);
    write_heading(&out, "run,title,device,second,scene", &metrics);
    SM_EACH (entry, &runs)
        write_seconds(&out, export->file, entry, &metrics);
    sm_export_finish(&out, export->file);
    sm_vector_destroy(&metrics);
    sm_vector_destroy(&runs);
}

static void write_frames(struct sm_buffer *out, FILE *file, const struct sm_numbered_run *entry)
{
    const struct sm_timeline *timeline = &entry->run->timeline;
    struct sm_frame_span span = sm_frames_in(timeline, entry->run->range);
    struct sm_scene_walk scenes = sm_scene_walk_of(entry->run);
    struct sm_buffer row_end = {0}; /* the same for as long as the scene is */
    const char *written_scene = NULL;
    for (size_t i = span.first; i < span.end; i++) {
        int64_t time = sm_frame_time(timeline, i);
        const char *scene = sm_scene_walk_to(&scenes, timeline->at.items[i]);
        if (scene != written_scene) {
            row_end.len = 0;
            write_text(&row_end, written_scene = scene);
            sm_buffer_puts(&row_end, ROW_END);
        }
        sm_buffer_int(out, entry->number);
        sm_buffer_char(out, ',');
        write_ms(out, timeline->at.items[i] - entry->run->range.from);
        sm_buffer_char(out, ',');
        if (time)
            write_ms(out, time);
        sm_buffer_char(out, ',');
        sm_buffer_puts(out, sm_grade_key(sm_grade_of(timeline, i)));
        sm_buffer_append(out, row_end.data, row_end.len);
        sm_export_drain(out, file);
    }
    sm_buffer_destroy(&row_end);
    sm_scene_walk_destroy(&scenes);
}

void sm_export_csv_frames(const struct sm_export *export)
{
    struct sm_buffer out = {0};
    struct sm_numbered_runs runs = sm_numbered_runs_of(export->subjects);
    write_heading(&out, "run,shown_ms,frame_time_ms,jank,scene", &(struct sm_metric_list){0});
    SM_EACH (entry, &runs)
        write_frames(&out, export->file, entry);
    sm_export_finish(&out, export->file);
    sm_vector_destroy(&runs);
}

static void write_scene(struct sm_buffer *out, const struct sm_numbered_run *entry,
                        const char *scene, const struct sm_metric_list *metrics)
{
    const struct sm_figures *figures = sm_sheet_figures(entry->sheet, scene);
    write_identity(out, entry);
    write_text(out, scene);
    SM_EACH (metric, metrics)
        write_value(out, *metric, sm_figures_value(figures, (*metric)->key));
    sm_buffer_puts(out, ROW_END);
}

void sm_export_csv_scenes(const struct sm_export *export)
{
    struct sm_buffer out = {0};
    struct sm_numbered_runs runs = sm_numbered_runs_of(export->subjects);
    struct sm_metric_list metrics = sm_measured_metrics(runs.items, runs.count, false);
    write_heading(&out, "run,title,device,scene", &metrics);
    SM_EACH (entry, &runs) {
        write_scene(&out, entry, NULL, &metrics);
        SM_EACH (scene, &entry->sheet->scenes) {
            write_scene(&out, entry, scene->name, &metrics);
            sm_export_drain(&out, export->file);
        }
    }
    sm_export_finish(&out, export->file);
    sm_vector_destroy(&metrics);
    sm_vector_destroy(&runs);
}
