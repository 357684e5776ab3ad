#include "report/terminal.h"

#include <math.h>

#include "base/escape.h"
#include "base/time.h"
#include "report/text_table.h"

enum { ROWS_MAX = 30, COLUMNS_MAX = 6 };

/* What the summary shows without --all, and, in the order of preference, a table's columns. */
static const char main_keys[] =
    " fps fps_1pct_low jank big_jank stutter_pct frame_time_p50_ms frame_time_p99_ms"
    " frame_time_max_ms dropped_frames main_thread_fps render_time_ms frames active_s duration_s"
    " refresh_hz partial_frames long_tasks input_latency_ms_max scroll_latency_ms_max fcp_ms lcp_ms"
    " cls launch_ms fully_drawn_ms first_change_ms last_change_ms speed_index_ms visual_error_ms"
    " cpu_pct system_cpu_pct pss_kb uss_kb rss_kb java_heap_kb native_heap_kb graphics_kb "
    "js_heap_kb"
    " net_rx_bytes net_tx_bytes gpu_pct battery_temp_c battery_level_pct power_mw cpu_temp_c"
    " skin_temp_c hwui_frames hwui_janky_frames hwui_p90_ms overhead_cpu_pct overhead_rss_kb ";
static const char keys_unless_zero[] =
    " frozen_at_end_ms restarts crashes anrs frames_lost thermal_status ";
static const char *const column_keys[] = {
    "launch_ms",
    "fully_drawn_ms",
    "first_change_ms",
    "last_change_ms",
    "speed_index_ms",
    "duration_s",
    "fps",
    "jank",
    "frame_time_max_ms",
    "cpu_pct",
    "pss_kb",
    "dropped_frames",
};

static const char *in(struct sm_terminal_style style, const char *english, const char *chinese)
{
    return style.language == SM_CHINESE ? chinese : english;
}

static bool is_listed(const char *list, const char *key)
{
    char word[80];
    snprintf(word, sizeof word, " %s ", key);
    return strstr(list, word) != NULL;
}

static bool is_shown(const struct sm_figure *figure, struct sm_terminal_style style)
{
    const struct sm_metric *metric = figure->metric;
    return style.all || is_listed(main_keys, metric->key) ||
           (strcmp(metric->group, "app") == 0 && metric->merge != SM_MERGE_MAX) ||
           (is_listed(keys_unless_zero, metric->key) && figure->high > 0);
}

static void write_heading(struct sm_buffer *out, const char *text, struct sm_terminal_style style)
{
    sm_buffer_puts(out, style.colour ? "\n\033[1m" : "\n");
    sm_escape_terminal(out, sm_text_of(text));
    sm_buffer_puts(out, style.colour ? "\033[0m\n" : "\n");
}

static void write_info(struct sm_buffer *out, const struct sm_group *group,
                       struct sm_terminal_style style)
{
    write_heading(out, group->title, style);
    struct sm_text_table table = {.columns = 2};
    SM_EACH (pair, &group->median.info) {
        if (strcmp(pair->value, group->title) == 0)
            continue;
        sm_text_table_add(&table, "%s",
                          sm_text_starts(sm_text_of(pair->key), "note") ? "note" : pair->key);
        sm_text_table_add(&table, "%s", pair->value);
    }
    sm_text_table_terminal(out, &table);
}

/* The spread of several runs, or else the peak of a sampled quantity. */
static void add_remark(struct sm_text_table *table, const struct sm_group *group,
                       const struct sm_figure *figure, struct sm_terminal_style style)
{
    struct sm_buffer remark = {0};
    const char *unit = figure->metric->unit;
    sm_buffer_printf(&remark, "%s_max", figure->metric->key);
    const struct sm_figure *peak = sm_figures_find(&group->median.figures, sm_buffer_str(&remark));
    remark.len = 0;
    if (figure->low != figure->high) {
        sm_metric_format(&remark, unit, figure->low);
        sm_buffer_puts(&remark, " – ");
        sm_metric_format(&remark, unit, figure->high);
    } else if (peak && peak->value > figure->value && !style.all) {
        sm_buffer_puts(&remark, in(style, "peak ", "峰值 "));
        sm_metric_format(&remark, unit, peak->value);
    }
    sm_text_table_add(table, "%s", sm_buffer_str(&remark));
    sm_buffer_destroy(&remark);
}

static void write_figures(struct sm_buffer *out, const struct sm_group *group,
                          struct sm_terminal_style style)
{
    struct sm_text_table table = {.columns = style.all ? 5 : 4};
    const char *previous = "";
    SM_EACH (figure, &group->median.figures) {
        const struct sm_metric *metric = figure->metric;
        if (figure->missing || !is_shown(figure, style))
            continue;
        bool same = strcmp(previous, metric->group) == 0;
        previous = metric->group;
        sm_text_table_add(&table, "%s", same ? "" : sm_group_label(metric->group, style.language));
        if (style.all)
            sm_text_table_add(&table, "%s", metric->key);
        sm_text_table_add(&table, "%s", metric->label[style.language]);
        sm_text_table_add_value(&table, metric->unit, figure->value);
        add_remark(&table, group, figure, style);
    }
    char heading[80];
    snprintf(heading, sizeof heading, in(style, "Medians of %zu runs", "%zu 次运行的中位数"),
             group->runs.count);
    if (group->runs.count > 1)
        write_heading(out, heading, style);
    else if (table.cells.count)
        sm_buffer_char(out, '\n');
    sm_text_table_terminal(out, &table);
}

/* A row for each scene, or for each run. */
static void write_rows(struct sm_buffer *out, const struct sm_group *group, bool scenes,
                       struct sm_terminal_style style)
{
    size_t rows = scenes ? group->median.scenes.count : group->runs.count;
    const struct sm_metric *columns[COLUMNS_MAX];
    size_t count = 0;
    for (size_t i = 0; i < SM_COUNT(column_keys) && count < COLUMNS_MAX; i++) {
        const struct sm_figure *figure = sm_figures_find(&group->median.figures, column_keys[i]);
        if (figure && !figure->missing)
            columns[count++] = figure->metric;
    }
    if (rows < (scenes ? 1U : 2U) || !count)
        return;
    struct sm_text_table table = {.columns = count + 1};
    sm_text_table_add(&table, "%s", "");
    for (size_t i = 0; i < count; i++)
        sm_text_table_add(&table, "%s", columns[i]->label[style.language]);
    size_t shown = style.all ? rows : SM_MIN(rows, ROWS_MAX);
    for (size_t row = 0; row < shown; row++) {
        const struct sm_figures *figures =
            scenes ? &group->median.scenes.items[row].figures : &group->runs.items[row].figures;
        if (scenes)
            sm_text_table_add(&table, "%s", group->median.scenes.items[row].name);
        else
            sm_text_table_add(&table, "%zu", row + 1);
        for (size_t i = 0; i < count; i++) {
            const struct sm_figure *figure = sm_figures_find(figures, columns[i]->key);
            sm_text_table_add_value(&table, columns[i]->unit, figure ? figure->value : NAN);
        }
    }
    write_heading(out, scenes ? in(style, "Scenes", "场景") : in(style, "Runs", "各次运行"), style);
    sm_text_table_terminal(out, &table);
    if (shown < rows)
        sm_buffer_printf(
            out, in(style, "  %zu more with summary --all\n", "  另有 %zu 项，见 summary --all\n"),
            rows - shown);
}

/* One line for each reason, with the metrics that share it. */
static void write_missing(struct sm_buffer *out, const struct sm_figures *figures,
                          struct sm_terminal_style style)
{
    enum { NAMED_MAX = 3 };
    struct sm_map told = {0};
    SM_EACH (first, figures) {
        if (!first->missing || !is_shown(first, style) ||
            sm_map_get(&told, sm_text_of(first->missing)))
            continue;
        if (!told.count)
            write_heading(out, in(style, "Not measured", "未能测量"), style);
        sm_map_set(&told, sm_text_of(first->missing), &told);
        size_t sharing = 0;
        SM_EACH (figure, figures) {
            if (figure->missing != first->missing || !is_shown(figure, style))
                continue;
            if (++sharing <= NAMED_MAX || style.all)
                sm_buffer_printf(out, "%s%s", sharing > 1 ? ", " : "  ",
                                 figure->metric->label[style.language]);
        }
        sm_buffer_puts(out, sharing > NAMED_MAX && !style.all ? ", …: " : ": ");
        sm_escape_terminal(out, sm_text_of(first->missing));
        sm_buffer_char(out, '\n');
    }
    sm_map_destroy(&told);
}

void sm_summary_text(struct sm_buffer *out, const struct sm_summary *summary,
                     struct sm_terminal_style style)
{
    SM_EACH (group, &summary->groups) {
        write_info(out, group, style);
        write_figures(out, group, style);
        write_rows(out, group, true, style);
        write_rows(out, group, false, style);
        write_missing(out, &group->median.figures, style);
    }
}

static void write_latest(struct sm_buffer *out, const char *label, const char *key,
                         const struct sm_run *run, int64_t until)
{
    const struct sm_metric *metric = sm_metric_find(key);
    struct sm_range recent = {until - SM_SECOND, until};
    struct sm_scope scope = sm_scope_of(run, &recent, 1);
    sm_buffer_printf(out, "  %s", label);
    sm_metric_format(out, metric->unit, sm_metric_value(metric, &scope));
}

void sm_status_text(struct sm_buffer *out, const struct sm_run *run)
{
    long long seconds = (run->range.to - run->range.from) / SM_SECOND;
    sm_buffer_printf(out, "%lld:%02lld", seconds / 60, seconds % 60);

    /* Frames and samples arrive in batches, so each is read up to its own latest. */
    int64_t last_frame =
        run->timeline.at.count ? sm_vector_last(&run->timeline.at) + 1 : run->range.from;
    if (run->timeline.at.count && run->range.to - last_frame < 2 * SM_SECOND)
        write_latest(out, "", "fps", run, last_frame);
    else
        sm_buffer_puts(out, "  no new frames");
    int64_t janks = run->forgotten_janks;
    SM_EACH (flags, &run->timeline.flags)
        janks += (*flags & SM_FRAME_JANK) != 0;
    sm_buffer_printf(out, "  janks %lld", (long long)janks);
    const struct sm_series *ticks = sm_series_find(&run->series, "total_ticks");
    write_latest(out, "CPU ", "cpu_pct", run,
                 ticks ? sm_vector_last(&ticks->points).at : run->range.to);
    write_latest(out, "PSS ", "pss_kb", run, run->range.to);
    SM_EACH (scene, &run->scenes) {
        if (sm_vector_last(&scene->ranges).to == run->range.to) {
            sm_buffer_puts(out, "  [");
            sm_escape_terminal(out, (struct sm_text){scene->name, SM_MIN(strlen(scene->name), 24)});
            sm_buffer_char(out, ']');
            break;
        }
    }
}
