#include "import/import.h"
#include "cli/output.h"

static const struct sm_option options[] = {
    {"package", 0, SM_OPTION_TEXT, "NAME", "The app to take from dumps that cover several"},
    {0},
};

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_output output;
    if (!sm_output_open(&output, args, args->operands.items[0], err))
        return false;
    bool measured = sm_import(args->operands.items, args->operands.count,
                              sm_args_text(args, "package", NULL), &output.writer, err);
    return sm_output_finish(&output, measured, err);
}

const struct sm_command sm_command_import = {
    .name = "import",
    .operands = "FILE...",
    .summary = "Turn a Chrome trace or saved dumpsys output into a recording",
    .description =
        "Reads Chrome traces, and the saved output of dumpsys SurfaceFlinger --latency, gfxinfo, "
        "meminfo, battery and thermalservice, and of am start -W. A file is recognised by what it "
        "holds, which may be an excerpt or several dumps pasted together.\n\n"
        "Dumps of different kinds make one run. A second file of one kind begins another run, "
        "unless it holds polls of --latency that follow on: those are merged, each frame once. "
        "Every trace and every launch is a run of its own.",
    .examples = "silkmeter import latency.txt\n"
                "silkmeter import gfxinfo.txt meminfo.txt battery.txt\n"
                "silkmeter import trace.json.gz --json\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options, sm_output_options},
    .run = run,
};
