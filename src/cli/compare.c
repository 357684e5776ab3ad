#include "cli/gate.h"
#include "cli/inputs.h"
#include "report/compare_html.h"
#include "report/gate.h"

static bool write_results(const struct sm_args *args, const struct sm_comparison *comparison,
                          struct sm_error *err)
{
    bool all = sm_args_has(args, "all");
    struct sm_buffer out = {0};
    if (sm_args_has(args, "json"))
        sm_comparison_json(&out, comparison);
    else
        sm_comparison_text(&out, comparison, false, all);
    bool ok = sm_inputs_write(NULL, sm_buffer_text(&out), err);
    out.len = 0;
    sm_comparison_text(&out, comparison, true, all);
    ok &= sm_gate_write(args, "markdown", &out, err);

    struct sm_findings findings = {0};
    sm_comparison_findings(&findings, comparison);
    sm_findings_junit(&out, &findings);
    sm_findings_destroy(&findings);
    ok &= sm_gate_write(args, "junit", &out, err);
    if (sm_args_has(args, "output"))
        sm_compare_html(&out, comparison, sm_inputs_style(args).language);
    ok &= sm_gate_write(args, "output", &out, err);
    return ok;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    if (!sm_args_has(args, "with"))
        return sm_fail_input(err,
                             "compare needs both sides: silkmeter compare BASE... --with NEW...");
    struct sm_summary base = {0};
    struct sm_summary next = {0};
    struct sm_comparison comparison = {0};
    double threshold = sm_args_number(args, "threshold", 100 * SM_DEFAULT_THRESHOLD) / 100;
    bool ok = sm_inputs_summarize(args->operands, NULL, &base, err) &&
              sm_inputs_summarize(sm_args_all(args, "with"), NULL, &next, err) &&
              sm_compare(&comparison, &base, &next, threshold, sm_args_has(args, "allow-mismatch"),
                         err) &&
              write_results(args, &comparison, err) && sm_comparison_passes(&comparison, err);
    sm_comparison_destroy(&comparison);
    sm_summary_destroy(&next);
    sm_summary_destroy(&base);
    return ok;
}

static const struct sm_option options[] = {
    {"with", 0, SM_OPTION_PATHS, "NEW...", "The recordings of the new build"},
    {"threshold", 0, SM_OPTION_NUMBER, "PERCENT", "The smallest change that matters (default: 5)",
     .max = 1000},
    {"allow-mismatch", 0, SM_OPTION_FLAG, NULL, "Compare even across devices or scenarios"},
    {"all", 0, SM_OPTION_FLAG, NULL, "Also list every figure that did not change"},
    {"json", 0, SM_OPTION_FLAG, NULL, "Print every change as JSON"},
    {"output", 'o', SM_OPTION_PATH, "FILE",
     "Also write an HTML page with the distributions side by side"},
    {0},
};

const struct sm_command sm_command_compare = {
    .name = "compare",
    .operands = "BASE... --with NEW...",
    .summary = "Tell whether a new build is really worse",
    .description =
        "BASE and NEW are .silk recordings, or folders of them. Each side needs at least five runs "
        "of each scenario; seven are better.\n\n"
        "The exit code is 1 if a metric got worse by a change that is both real and large "
        "enough to matter, and 3 if there were too few runs to judge.",
    .examples = "silkmeter compare base.silk --with new.silk -o comparison.html\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options, sm_gate_options},
    .run = run,
};
