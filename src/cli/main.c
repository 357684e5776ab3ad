#include "base/file.h"
#include "base/nearest.h"
#include "cli/args.h"
#include "os/platform.h"

static const struct sm_command *find_command(const char *name, struct sm_error *err)
{
    struct sm_nearest nearest = {.typed = name};
    for (const struct sm_command *const *command = sm_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        sm_nearest_offer(&nearest, (*command)->name);
    }
    sm_fail_input(err,
                  "There is no command '%s'. Did you mean %s? silkmeter --help lists them all.",
                  name, nearest.best);
    return NULL;
}

/* NULL asks for the overview. */
static bool print_help(const struct sm_command *command, struct sm_error *err)
{
    struct sm_buffer help = {0};
    if (command)
        sm_help_command(&help, command);
    else
        sm_help_overview(&help);
    bool ok = sm_file_write(NULL, sm_buffer_text(&help), err);
    sm_buffer_destroy(&help);
    return ok;
}

static bool dispatch(const char *const *words, struct sm_error *err)
{
    if (!words[0])
        return print_help(NULL, err) && sm_fail_input(err, "Give a command.");
    struct sm_text first = sm_text_of(words[0]);
    if (sm_text_is(first, "--version"))
        return sm_file_write(NULL, sm_text_of("silkmeter " SM_VERSION "\n"), err);
    bool help = sm_text_is(first, "help") || sm_text_is(first, "--help") || sm_text_is(first, "-h");
    if (help && !words[1])
        return print_help(NULL, err);

    const struct sm_command *command = find_command(words[help], err);
    if (!command)
        return false;
    if (help)
        return print_help(command, err);
    struct sm_args args;
    bool ok = sm_args_parse(&args, command, words + 1, err) &&
              (args.wants_help ? print_help(command, err) : command->run(&args, err));
    sm_args_destroy(&args);
    return ok;
}

int main(int argc, char **argv)
{
    sm_platform_init();
    struct sm_error err = {SM_EXIT_UNMEASURED, "Stopped."};
    if (dispatch((const char *const *)argv + (argc > 0), &err))
        return SM_EXIT_OK;
    fflush(stdout);
    sm_say("silkmeter: %s", err.text);
    return (int)err.code;
}
