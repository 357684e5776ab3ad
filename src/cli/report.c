#include "cli/inputs.h"
#include "os/files.h"
#include "report/compare_html.h"
#include "report/html.h"
#include "report/story/subject.h"

static bool report_runs(struct sm_buffer *out, const struct sm_args *args,
                        enum sm_language language, struct sm_error *err)
{
    struct sm_recordings recordings = {0};
    struct sm_summary summary = {0};
    bool ok = sm_inputs_load(args->operands, &recordings, err);
    if (ok) {
        sm_summary_of_all(&summary, &recordings);
        sm_report_html(out, &recordings, &summary, language);
    }
    sm_summary_destroy(&summary);
    sm_recordings_destroy(&recordings);
    return ok;
}

static bool report_trend(struct sm_buffer *out, const struct sm_args *args,
                         enum sm_language language, struct sm_error *err)
{
    struct sm_summary summary = {0};
    bool ok = sm_inputs_summarize(args->operands, NULL, &summary, err);
    if (ok) {
        struct sm_trends trends = {0};
        sm_trends_make(&trends, &summary);
        sm_trends_html(out, &trends, language);
        ok = trends.count || sm_fail(err, "These recordings hold no finished run. Measure again.");
        sm_trends_destroy(&trends);
    }
    sm_summary_destroy(&summary);
    return ok;
}

static char *default_path(const struct sm_args *args)
{
    const char *first = args->operands.items[0];
    if (sm_args_has(args, "trend"))
        return sm_strdup("silkmeter-trend.html");
    if (args->operands.count > 1 || sm_path_is_folder(first))
        return sm_strdup("silkmeter-report.html");
    return sm_path_beside(first, ".html");
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    enum sm_language language =
        (enum sm_language)sm_args_choice(args, "lang", (int)sm_inputs_style(args).language);
    char *otherwise = default_path(args);
    const char *path = sm_args_text(args, "output", otherwise);
    struct sm_buffer out = {0};
    bool ok =
        (sm_args_has(args, "trend") ? report_trend : report_runs)(&out, args, language, err) &&
        sm_inputs_write(path, sm_buffer_text(&out), err);
    if (ok && strcmp(path, "-") != 0)
        sm_say("Report: %s", path);
    sm_buffer_destroy(&out);
    free(otherwise);
    return ok;
}

static const struct sm_option options[] = {
    {"trend", 0, SM_OPTION_FLAG, NULL,
     "Chart the recordings over time, and mark where a metric stepped"},
    {"output", 'o', SM_OPTION_PATH, "FILE",
     "Write to this file, or - for stdout (default: beside the recording; silkmeter-report.html "
     "for several; silkmeter-trend.html for a trend)"},
    {"lang", 0, SM_OPTION_CHOICE, "en|zh",
     "The report's language where JavaScript is off; otherwise it follows the browser (default: "
     "your locale's)"},
    {0},
};

const struct sm_command sm_command_report = {
    .name = "report",
    .operands = "RUN...",
    .summary = "Turn recordings into one HTML report",
    .description =
        "Each RUN is a .silk recording, or a folder of them. The report is one file that "
        "needs no network. Repeats of a scenario are laid over each other, and each "
        "scenario or device gets a tab, so the shards of a suite merge into one report.",
    .examples = "silkmeter report run.silk\n"
                "silkmeter report shard-1.silk shard-2.silk -o suite.html\n"
                "silkmeter report --trend nightly/\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options},
    .run = run,
};
