#include "cli/gate.h"

#include "base/json_writer.h"
#include "cli/inputs.h"
#include "report/gate.h"
#include "report/json.h"

const struct sm_option sm_gate_options[] = {
    {"junit", 0, SM_OPTION_PATH, "FILE", "Also write the result as JUnit XML"},
    {"markdown", 0, SM_OPTION_PATH, "FILE", "Also write the result as Markdown"},
    {0},
};

bool sm_gate_write(const struct sm_args *args, const char *option, struct sm_buffer *content,
                   struct sm_error *err)
{
    const char *path = sm_args_text(args, option, NULL);
    bool ok = !path || sm_inputs_write(path, sm_buffer_text(content), err);
    sm_buffer_destroy(content);
    return ok;
}

bool sm_gate_conclude(const struct sm_args *args, const struct sm_summary *summary,
                      const struct sm_findings *findings, bool with_summary, const char *failure,
                      struct sm_error *err)
{
    struct sm_buffer out = {0};
    if (sm_args_has(args, "json")) {
        sm_json_open(&out, NULL, '{');
        sm_summary_json_members(&out, summary, failure);
        sm_findings_json(&out, findings);
        sm_buffer_puts(&out, "}\n");
    } else {
        if (with_summary)
            sm_summary_text(&out, summary, sm_inputs_style(args));
        sm_findings_text(&out, findings, false);
    }
    bool ok = sm_inputs_write(NULL, sm_buffer_text(&out), err);
    out.len = 0;
    sm_findings_junit(&out, findings);
    ok &= sm_gate_write(args, "junit", &out, err);
    sm_findings_text(&out, findings, true);
    ok &= sm_gate_write(args, "markdown", &out, err);
    return ok && sm_findings_pass(findings, err);
}
