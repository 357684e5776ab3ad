/* Sends each shell command to its stand-in. */
#include "services.h"

static int run_wm(struct command command)
{
    if (command.args.count > 2)
        note_state_change("wm", skip_args(command.args, 1));
    else if (same(arg(command.args, 1), "size"))
        fprintf(command.out, "Physical size: %dx%d\n", SCREEN_WIDTH, SCREEN_HEIGHT);
    else
        fputs("Physical density: 320\n", command.out);
    return 0;
}

static int change_state(struct command command)
{
    note_state_change(arg(command.args, 0), skip_args(command.args, 1));
    return 0;
}

static int run_settings(struct command command)
{
    if (!has_arg(command.args, "get"))
        return change_state(command);
    fputs("null\n", command.out);
    return 0;
}

/* logcat forwards only its -c. */
static int clear_log(struct command command)
{
    logd_clear();
    return change_state(command);
}

static int run_log(struct command command)
{
    const char *tag = option_value(command.args, "-t");
    logd_write(LOG_MAIN, 1, 'I', tag ? tag : "log", arg(command.args, command.args.count - 1));
    return 0;
}

static int run_cmd(struct command command)
{
    command.args = skip_args(command.args, 1);
    return run_shell_command(command);
}

int run_shell_command(struct command command)
{
    static const struct {
        const char *name;
        int (*run)(struct command command);
    } programs[] = {
        {"am", run_am},        {"activity", run_am},       {"pm", run_pm},
        {"package", run_pm},   {"input", run_input},       {"wm", run_wm},
        {"window", run_wm},    {"settings", run_settings}, {"setprop", change_state},
        {"svc", change_state}, {"battery", change_state},  {"logcat", clear_log},
        {"log", run_log},      {"cmd", run_cmd},
    };
    for (size_t i = 0; i < COUNT(programs); i++)
        if (same(programs[i].name, arg(command.args, 0)))
            return programs[i].run(command);
    fprintf(command.err, "cmd: Can't find service: %s\n", arg(command.args, 0));
    return 20;
}
