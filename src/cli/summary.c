#include "base/time.h"
#include "cli/inputs.h"
#include "report/json.h"

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_range window = {sm_args_duration(args, "from", 0),
                              sm_args_duration(args, "to", INT64_MAX)};
    if (window.to <= window.from)
        return sm_fail_input(err, "--to must be later than --from.");
    struct sm_summary summary = {0};
    struct sm_buffer out = {0};
    bool ok = sm_inputs_summarize(args->operands, &window, &summary, err);
    if (ok && sm_args_has(args, "json"))
        sm_summary_json(&out, &summary, NULL);
    else if (ok)
        sm_summary_text(&out, &summary, sm_inputs_style(args));
    ok = ok && sm_inputs_write_result(args, NULL, sm_buffer_text(&out), err) &&
         (summary.groups.count || sm_fail(err, "Nothing was recorded. Measure again."));
    sm_buffer_destroy(&out);
    sm_summary_destroy(&summary);
    return ok;
}

static const struct sm_option options[] = {
    {"all", 0, SM_OPTION_FLAG, NULL, "Show every metric, with the key that budgets use"},
    {"from", 0, SM_OPTION_DURATION, "TIME", "Begin this long into each run"},
    {"to", 0, SM_OPTION_DURATION, "TIME", "End this long into each run"},
    {"json", 0, SM_OPTION_FLAG, NULL, "Print every figure as JSON"},
    {"output", 'o', SM_OPTION_PATH, "FILE", "Write to this file instead of stdout"},
    {0},
};

const struct sm_command sm_command_summary = {
    .name = "summary",
    .operands = "RUN...",
    .summary = "Print the figures of recordings",
    .description = "Each RUN is a .silk recording, or a folder of them. Repeats of one scenario on "
                   "one kind of device give their medians and spread.",
    .examples = "silkmeter summary run.silk\n"
                "silkmeter summary run.silk --from 2s --to 5s --json\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options},
    .run = run,
};
