#include <errno.h>

#include "cli/inputs.h"
#include "report/export.h"

typedef void write_function(const struct sm_export *export);

/* In the order of the options' choices. */
enum { CSV };
static write_function *const formats[] = {NULL, sm_export_json, sm_export_trace,
                                          sm_export_markdown};
static write_function *const csv_tables[] = {sm_export_csv_seconds, sm_export_csv_frames,
                                             sm_export_csv_scenes};

/* --format, or else what the output's name suggests. */
static int format_of(const struct sm_args *args)
{
    static const char *const endings[] = {".csv", ".json", ".trace.json", ".md"};
    int suggested = CSV;
    for (int i = 0; i < (int)SM_COUNT(endings); i++)
        if (sm_text_ends(sm_text_of(sm_args_text(args, "output", "")), endings[i]))
            suggested = i;
    return sm_args_choice(args, "format", suggested);
}

static bool write_out(const char *path, write_function *write, struct sm_export export,
                      struct sm_error *err)
{
    bool to_stdout = !strcmp(path, "-");
    /* Writing nothing first refuses to replace a recording. */
    if (!sm_inputs_write(path, sm_text_of(""), err))
        return false;
    export.file = to_stdout ? stdout : fopen(path, "ab");
    bool written = export.file;
    if (written) {
        write(&export);
        written = !ferror(export.file);
        written &= (to_stdout ? fflush(export.file) : fclose(export.file)) == 0;
    }
    /* A reader that has seen enough, such as `head`, is no failure. */
    return written || errno == EPIPE ||
           sm_fail_input(err, "Cannot write %s: %s. Check the folder and its free space.",
                         to_stdout ? "the output" : path, strerror(errno));
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    int format = format_of(args);
    if (format != CSV && sm_args_has(args, "per"))
        return sm_fail_input(err, "--per is for CSV only. Add --format csv, or leave it out.");
    write_function *write =
        format == CSV ? csv_tables[sm_args_choice(args, "per", 0)] : formats[format];
    int language = sm_args_choice(args, "lang", (int)sm_inputs_style(args).language);

    struct sm_recordings recordings = {0};
    struct sm_summary summary = {0};
    bool ok = sm_inputs_load(args->operands, &recordings, err);
    if (ok) {
        sm_summary_of_all(&summary, &recordings);
        struct sm_subjects subjects = sm_subjects_of(&recordings, &summary);
        struct sm_export export = {NULL, &summary, &subjects, (enum sm_language)language};
        ok = subjects.count ? write_out(sm_args_text(args, "output", "-"), write, export, err)
                            : sm_fail(err, "Nothing was recorded. Measure again.");
        sm_subjects_destroy(&subjects);
    }
    sm_summary_destroy(&summary);
    sm_recordings_destroy(&recordings);
    return ok;
}

static const struct sm_option options[] = {
    {"format", 'f', SM_OPTION_CHOICE, "csv|json|trace|markdown",
     "What to write (default: by the ending of --output, else csv)"},
    {"per", 0, SM_OPTION_CHOICE, "second|frame|scene", "What a row of CSV is (default: second)"},
    {"lang", 0, SM_OPTION_CHOICE, "en|zh", "The language of Markdown (default: your locale's)"},
    {"output", 'o', SM_OPTION_PATH, "FILE", "Write to this file instead of stdout"},
    {0},
};

const struct sm_command sm_command_export = {
    .name = "export",
    .operands = "RUN...",
    .summary = "Write recordings as CSV, JSON, a Perfetto trace or Markdown",
    .description =
        "Each RUN is a .silk recording, or a folder of them. CSV opens in Excel, a trace "
        "in Perfetto's UI, and Markdown suits a pull request. JSON holds the summary, "
        "each second's figures, the events and the worst janks.",
    .examples = "silkmeter export run.silk --format csv --per frame -o frames.csv\n"
                "silkmeter export run.silk --format trace -o run.trace.json\n"
                "silkmeter export run.silk --format markdown\n",
    .min_operands = 1,
    .max_operands = SM_ANY_NUMBER,
    .operands_are_paths = true,
    .options = {options},
    .run = run,
};
