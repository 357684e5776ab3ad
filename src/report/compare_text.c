#include <math.h>

#include "base/escape.h"
#include "base/json_writer.h"
#include "report/gate.h"
#include "report/story/headline.h"
#include "report/text_table.h"

static void write_shift(struct sm_buffer *out, const struct sm_compare_row *row, double shift)
{
    sm_buffer_puts(out, sm_shift(row->metric->unit, row->change.mean[SM_BASE], shift).text);
}

static double difference_of(const struct sm_compare_row *row)
{
    return row->change.mean[SM_NEW] - row->change.mean[SM_BASE];
}

static void write_change(struct sm_buffer *out, const struct sm_compare_row *row)
{
    write_shift(out, row, difference_of(row));
    if (isnan(row->change.low))
        return;
    sm_buffer_puts(out, " (");
    write_shift(out, row, row->change.low);
    sm_buffer_puts(out, " to ");
    write_shift(out, row, row->change.high);
    sm_buffer_char(out, ')');
}

static void write_verdict(struct sm_buffer *out, const struct sm_compare_row *row)
{
    sm_buffer_puts(out, sm_verdict_label(row->change.verdict, SM_ENGLISH));
    if (row->change.verdict == SM_TOO_FEW_RUNS)
        sm_buffer_printf(out, ": %d a side would do", row->change.runs_needed);
}

static void add_row(struct sm_text_table *table, const struct sm_compare_row *row)
{
    struct sm_buffer cell = {0};
    sm_text_table_add(table, "%s%s%s%s", row->scene ? row->scene : "", row->scene ? ": " : "",
                      row->metric->key, row->scaled ? " (at equal length)" : "");
    sm_text_table_add_value(table, row->metric->unit, row->change.mean[SM_BASE]);
    sm_text_table_add_value(table, row->metric->unit, row->change.mean[SM_NEW]);
    write_change(&cell, row);
    sm_text_table_add(table, "%s", sm_buffer_str(&cell));
    cell.len = 0;
    write_verdict(&cell, row);
    sm_text_table_add(table, "%s", sm_buffer_str(&cell));
    sm_buffer_destroy(&cell);
}

static void write_scenario(struct sm_buffer *out, const struct sm_compare_scenario *scenario,
                           bool markdown, bool all)
{
    static const char *const headings[] = {"Metric", "Base", "New", "Change (95% interval)",
                                           "Verdict"};
    static const enum sm_verdict order[] = {SM_WORSE, SM_BETTER, SM_TOO_FEW_RUNS, SM_NO_CHANGE};
    sm_buffer_puts(out, markdown ? "\n#### " : "\n");
    (markdown ? sm_escape_markdown : sm_escape_terminal)(out, sm_text_of(scenario->title));
    sm_buffer_printf(out, ": %zu runs against %zu", scenario->runs[SM_BASE].count,
                     scenario->runs[SM_NEW].count);
    if (scenario->failed_runs)
        sm_buffer_printf(out, ", without %zu that failed", scenario->failed_runs);
    if (scenario->unjudged)
        sm_buffer_printf(out, "\n\nNot judged: %s.", scenario->unjudged);
    sm_buffer_puts(out, "\n\n");

    struct sm_text_table table = {.columns = SM_COUNT(headings)};
    for (size_t i = 0; i < SM_COUNT(headings); i++)
        sm_text_table_add(&table, "%s", headings[i]);
    for (size_t i = 0; i < SM_COUNT(order); i++) {
        bool telling =
            order[i] != SM_NO_CHANGE && !(order[i] == SM_TOO_FEW_RUNS && scenario->unjudged);
        SM_EACH (row, &scenario->rows)
            if (row->change.verdict == order[i] &&
                (all || telling || (!row->scene && sm_is_headline(row->metric->key))))
                add_row(&table, row);
    }
    (markdown ? sm_text_table_markdown : sm_text_table_terminal)(out, &table);
}

void sm_comparison_text(struct sm_buffer *out, const struct sm_comparison *comparison,
                        bool markdown, bool all)
{
    const size_t *verdicts = comparison->verdicts;
    sm_buffer_printf(out, "%s%zu worse, %zu better, %zu unchanged, %zu undecided\n",
                     markdown ? "### silkmeter: " : "", verdicts[SM_WORSE], verdicts[SM_BETTER],
                     verdicts[SM_NO_CHANGE], verdicts[SM_TOO_FEW_RUNS]);
    SM_EACH (scenario, &comparison->scenarios)
        write_scenario(out, scenario, markdown, all);
    SM_EACH (title, &comparison->only_new) {
        sm_buffer_puts(out, "\nNot in the base, so not judged: ");
        (markdown ? sm_escape_markdown : sm_escape_terminal)(out, sm_text_of(*title));
        sm_buffer_char(out, '\n');
    }
}

static void write_row_json(struct sm_buffer *out, const char *title,
                           const struct sm_compare_row *row)
{
    const struct sm_change *change = &row->change;
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "scenario", title);
    if (row->scene)
        sm_json_string(out, "scene", row->scene);
    sm_json_string(out, "metric", row->metric->key);
    sm_json_string(out, "verdict", sm_verdict_label(change->verdict, SM_ENGLISH));
    sm_json_number(out, "base", sm_metric_round(row->metric, change->mean[SM_BASE]));
    sm_json_number(out, "new", sm_metric_round(row->metric, change->mean[SM_NEW]));
    sm_json_number(out, "change", sm_metric_round(row->metric, difference_of(row)));
    sm_json_number(out, "change_low", sm_metric_round(row->metric, change->low));
    sm_json_number(out, "change_high", sm_metric_round(row->metric, change->high));
    if (change->verdict == SM_TOO_FEW_RUNS)
        sm_json_int(out, "runs_needed", change->runs_needed);
    sm_json_close(out, '}');
}

void sm_comparison_json(struct sm_buffer *out, const struct sm_comparison *comparison)
{
    struct sm_error why;
    bool passed = sm_comparison_passes(comparison, &why);
    sm_json_open(out, NULL, '{');
    sm_json_bool(out, "passed", passed);
    if (!passed)
        sm_json_string(out, "reason", why.text);
    sm_json_open(out, "changes", '[');
    SM_EACH (scenario, &comparison->scenarios)
        SM_EACH (row, &scenario->rows)
            write_row_json(out, scenario->title, row);
    sm_json_close(out, ']');
    sm_json_close(out, '}');
    sm_buffer_char(out, '\n');
}

void sm_comparison_findings(struct sm_findings *out, const struct sm_comparison *comparison)
{
    static const enum sm_finding_outcome outcomes[SM_VERDICTS] = {
        [SM_WORSE] = SM_FAILED, [SM_TOO_FEW_RUNS] = SM_SKIPPED};
    struct sm_buffer detail = {0};
    SM_EACH (scenario, &comparison->scenarios) {
        if (scenario->unjudged)
            sm_findings_add(out, scenario->title, NULL, "run", SM_ERRED, scenario->unjudged);
        SM_EACH (row, &scenario->rows) {
            detail.len = 0;
            write_verdict(&detail, row);
            for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
                sm_buffer_puts(&detail, side == SM_BASE ? "; from " : " to ");
                sm_metric_format(&detail, row->metric->unit, row->change.mean[side]);
            }
            sm_buffer_puts(&detail, ", ");
            write_change(&detail, row);
            sm_findings_add(out, scenario->title, row->scene, row->metric->key,
                            outcomes[row->change.verdict], sm_buffer_str(&detail));
        }
    }
    sm_buffer_destroy(&detail);
}
