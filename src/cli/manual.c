#include "cli/manual/manual.h"
#include "base/file.h"
#include "cli/args.h"

static const struct {
    const char *name;
    void (*write)(struct sm_buffer *out);
} formats[] = {
    {"man", sm_manual_man},
    {"markdown", sm_manual_markdown},
    {"metrics", sm_manual_metrics},
    {"bash", sm_manual_bash},
    {"zsh", sm_manual_zsh},
    {"fish", sm_manual_fish},
    {"powershell", sm_manual_powershell},
};

static bool run(const struct sm_args *args, struct sm_error *err)
{
    const char *name = args->operands.items[0];
    for (size_t i = 0; i < SM_COUNT(formats); i++) {
        if (!sm_text_is_caseless(sm_text_of(name), formats[i].name))
            continue;
        struct sm_buffer out = {0};
        formats[i].write(&out);
        bool ok = sm_file_write(NULL, sm_buffer_text(&out), err);
        sm_buffer_destroy(&out);
        return ok;
    }
    return sm_fail_input(
        err,
        "There is no format '%s'. Choose man, markdown, metrics, bash, zsh, fish or powershell.",
        name);
}

const struct sm_command sm_command_manual = {
    .name = "manual",
    .operands = "FORMAT",
    .summary = "Print the manual, or a shell's completion script",
    .description = "FORMAT is man or markdown for the manual of every command; metrics for the "
                   "table of metric keys; and bash, zsh, fish or powershell for the script that "
                   "completes commands and options there.",
    .examples = "silkmeter manual markdown\n"
                "silkmeter manual bash\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
