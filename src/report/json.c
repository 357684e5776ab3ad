#include "report/json.h"

#include "base/json_writer.h"

static void write_figures(struct sm_buffer *out, const struct sm_figures *figures)
{
    sm_json_open(out, "metrics", '{');
    SM_EACH (figure, figures)
        if (!figure->missing)
            sm_json_number(out, figure->metric->key, figure->value);
    sm_json_close(out, '}');
    sm_json_open(out, "missing", '{');
    SM_EACH (figure, figures)
        if (figure->missing)
            sm_json_string(out, figure->metric->key, figure->missing);
    sm_json_close(out, '}');
}

static void write_sheet(struct sm_buffer *out, const struct sm_sheet *sheet)
{
    sm_json_open(out, "info", '{');
    SM_EACH (pair, &sheet->info)
        sm_json_string(out, pair->key, pair->value);
    sm_json_close(out, '}');
    write_figures(out, &sheet->figures);
    sm_json_open(out, "scenes", '[');
    SM_EACH (scene, &sheet->scenes) {
        sm_json_open(out, NULL, '{');
        sm_json_string(out, "name", scene->name);
        write_figures(out, &scene->figures);
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

static void write_spread(struct sm_buffer *out, const struct sm_figures *figures)
{
    sm_json_open(out, "spread", '{');
    SM_EACH (figure, figures) {
        if (figure->missing)
            continue;
        sm_json_open(out, figure->metric->key, '{');
        sm_json_number(out, "min", figure->low);
        sm_json_number(out, "max", figure->high);
        sm_json_close(out, '}');
    }
    sm_json_close(out, '}');
}

static void write_scenarios(struct sm_buffer *out, const struct sm_summary *summary)
{
    sm_json_open(out, "scenarios", '[');
    SM_EACH (group, &summary->groups) {
        sm_json_open(out, NULL, '{');
        sm_json_string(out, "name", group->title);
        sm_json_int(out, "run_count", (int64_t)group->runs.count);
        write_sheet(out, &group->median);
        write_spread(out, &group->median.figures);
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

/* With no run at all, the failure is why the main figures are missing. */
static void explain_nothing(struct sm_sheet *sheet, const char *failure)
{
    static const char *const keys[] = {
        "fps",       "frames",          "jank",          "cpu_pct", "pss_kb",
        "launch_ms", "first_change_ms", "last_change_ms"};
    for (size_t i = 0; i < SM_COUNT(keys); i++)
        sm_vector_push(&sheet->figures,
                       (struct sm_figure){.metric = sm_metric_find(keys[i]), .missing = failure});
}

void sm_summary_json_members(struct sm_buffer *out, const struct sm_summary *summary,
                             const char *failure)
{
    SM_VECTOR(const struct sm_sheet *) runs = {0};
    SM_EACH (group, &summary->groups)
        SM_EACH (sheet, &group->runs)
            sm_vector_push(&runs, sheet);
    struct sm_sheet all = {0};
    sm_sheet_median(&all, runs.items, runs.count);
    if (failure)
        sm_pairs_set(&all.info, "error", failure);
    if (failure && !runs.count)
        explain_nothing(&all, failure);

    write_sheet(out, &all);
    if (runs.count > 1)
        write_spread(out, &all.figures);
    sm_json_open(out, "runs", '[');
    SM_EACH (run, &runs) {
        sm_json_open(out, NULL, '{');
        write_sheet(out, *run);
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
    if (summary->groups.count > 1)
        write_scenarios(out, summary);
    sm_sheet_destroy(&all);
    sm_vector_destroy(&runs);
}

void sm_summary_json(struct sm_buffer *out, const struct sm_summary *summary, const char *failure)
{
    sm_json_open(out, NULL, '{');
    sm_summary_json_members(out, summary, failure);
    sm_json_close(out, '}');
    sm_buffer_char(out, '\n');
}
