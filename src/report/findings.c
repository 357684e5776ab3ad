#include "base/escape.h"
#include "base/json_writer.h"
#include "report/gate.h"
#include "report/text_table.h"

static void add_rows(struct sm_text_table *table, const struct sm_findings *findings,
                     enum sm_finding_outcome outcome)
{
    static const char *const words[] = {"ok", "FAIL", "ERROR", "skip"};
    SM_EACH (finding, findings) {
        if (finding->outcome != outcome)
            continue;
        sm_text_table_add(table, "%s", words[outcome]);
        sm_text_table_add(table, "%s%s%s", finding->scenario, finding->scene[0] ? " / " : "",
                          finding->scene);
        sm_text_table_add(table, "%s", finding->key);
        sm_text_table_add(table, "%s", finding->detail);
    }
}

void sm_findings_text(struct sm_buffer *out, const struct sm_findings *findings, bool markdown)
{
    static const char *const headings[] = {"", "Scenario / scene", "Metric", "Result"};
    static const enum sm_finding_outcome gravest_first[] = {SM_ERRED, SM_FAILED, SM_SKIPPED,
                                                            SM_PASSED};
    size_t passed = sm_findings_count(findings, SM_PASSED);
    sm_buffer_printf(out, "%s: %zu of %zu passed\n\n",
                     markdown ? "### silkmeter budgets" : "\nChecks", passed, findings->count);
    struct sm_text_table table = {.columns = SM_COUNT(headings)};
    for (size_t i = 0; i < SM_COUNT(headings); i++)
        sm_text_table_add(&table, "%s", headings[i]);
    for (size_t i = 0; i < SM_COUNT(gravest_first); i++)
        add_rows(&table, findings, gravest_first[i]);
    (markdown ? sm_text_table_markdown : sm_text_table_terminal)(out, &table);
}

void sm_findings_json(struct sm_buffer *out, const struct sm_findings *findings)
{
    static const char *const words[] = {"passed", "failed", "error", "skipped"};
    sm_json_open(out, "checks", '[');
    SM_EACH (finding, findings) {
        sm_json_open(out, NULL, '{');
        sm_json_string(out, "scenario", finding->scenario);
        if (finding->scene[0])
            sm_json_string(out, "scene", finding->scene);
        sm_json_string(out, "metric", finding->key);
        sm_json_string(out, "outcome", words[finding->outcome]);
        sm_json_string(out, "detail", finding->detail);
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

static void write_case(struct sm_buffer *out, const struct sm_finding *finding)
{
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    sm_buffer_puts(out, "    <testcase classname=\"silkmeter.");
    sm_escape_markup(out, sm_text_of(finding->scenario));
    sm_buffer_puts(out, "\" name=\"");
    sm_escape_markup(out, sm_text_of(finding->scene));
    sm_buffer_puts(out, finding->scene[0] ? ": " : "");
    sm_escape_markup(out, sm_text_of(finding->key));
    sm_buffer_printf(out, "\" time=\"0\"><%s", elements[finding->outcome]);
    /* Jenkins shows the message, and GitLab the content. */
    if (finding->outcome != SM_PASSED) {
        sm_buffer_puts(out, " message=\"");
        sm_escape_markup(out, sm_text_of(finding->detail));
        sm_buffer_char(out, '"');
    }
    sm_buffer_char(out, '>');
    sm_escape_markup(out, sm_text_of(finding->detail));
    sm_buffer_printf(out, "</%s></testcase>\n", elements[finding->outcome]);
}

void sm_findings_junit(struct sm_buffer *out, const struct sm_findings *findings)
{
    sm_buffer_printf(out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite "
                     "name=\"silkmeter\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
                     "skipped=\"%zu\" time=\"0\">\n",
                     findings->count, sm_findings_count(findings, SM_FAILED),
                     sm_findings_count(findings, SM_ERRED),
                     sm_findings_count(findings, SM_SKIPPED));
    SM_EACH (finding, findings)
        write_case(out, finding);
    sm_buffer_puts(out, "  </testsuite>\n</testsuites>\n");
}
