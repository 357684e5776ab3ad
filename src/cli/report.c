#include "cli/args.h"

static bool run(const struct sm_args *args, struct sm_error *err)
{
    return sm_fail_input(err, "%s is not built yet.", args->command->name);
}

const struct sm_command sm_command_report = {
    .name = "report",
    .summary = "Not built yet",
    .max_operands = SM_ANY_NUMBER,
    .run = run,
};
