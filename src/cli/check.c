#include "cli/gate.h"
#include "cli/inputs.h"
#include "suite/budget_file.h"

/* Keys beyond the table's are those of the values that the app logged in these recordings. */
static bool read_budget(struct sm_yaml *yaml, const struct sm_summary *summary,
                        struct sm_limits *limits)
{
    SM_VECTOR(const char *) app_keys = {0};
    SM_EACH (group, &summary->groups)
        SM_EACH (figure, &group->median.figures)
            if (strcmp(figure->metric->group, "app") == 0)
                sm_vector_push(&app_keys, figure->metric->key);
    sm_vector_push(&app_keys, NULL);
    bool ok = sm_budget_read(yaml, sm_yaml_root(yaml), NULL, app_keys.items, limits);
    sm_vector_destroy(&app_keys);
    return ok;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    if (!sm_args_has(args, "budget"))
        return sm_fail_input(err,
                             "check needs --budget FILE, with lines such as 'fps: {min: 55}'.");
    struct sm_yaml yaml;
    struct sm_summary summary = {0};
    struct sm_limits limits = {0};
    struct sm_findings findings = {0};
    bool ok = sm_yaml_load(&yaml, sm_args_text(args, "budget", NULL), err) &&
              sm_inputs_summarize(args->operands, NULL, &summary, err) &&
              read_budget(&yaml, &summary, &limits);
    if (ok) {
        sm_budget_check(&findings, &limits, &summary);
        ok = sm_gate_conclude(args, &summary, &findings, false, NULL, err);
    }
    sm_findings_destroy(&findings);
    sm_vector_destroy(&limits);
    sm_summary_destroy(&summary);
    sm_yaml_destroy(&yaml);
    return ok;
}

static const struct sm_option options[] = {
    {"budget", 0, SM_OPTION_PATH, "FILE", "The limits, as YAML or JSON"},
    {"json", 0, SM_OPTION_FLAG, NULL, "Print the figures and the checks as JSON"},
    {0},
};

const struct sm_command sm_command_check = {
    .name = "check",
    .operands = "RUN... --budget FILE",
    .summary = "Hold recordings to a budget",
    .description =
        "Each RUN is a .silk recording, or a folder of them. A budget maps metric keys to limits, "
        "one a line: \"fps: {min: 55}\". Limits under \"scenes:\" and a scene's name hold for "
        "that scene. 'silkmeter summary --all' shows the keys.\n\n"
        "Repeats are judged by their median. A metric that is missing fails. The exit code "
        "is 1 if any limit fails.",
    .examples = "silkmeter check run.silk --budget budget.yml --junit result.xml\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options, sm_gate_options},
    .run = run,
};
