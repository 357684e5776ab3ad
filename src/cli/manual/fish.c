#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

static void end_with_description(struct sm_buffer *out, const char *description)
{
    sm_buffer_puts(out, " -d '");
    sm_manual_escape(out, description, "\\'", "\\");
    sm_buffer_puts(out, "'\n");
}

static void begin_rule(struct sm_buffer *out, const struct sm_command *command)
{
    sm_buffer_printf(out, "complete -c silkmeter -n '__silkmeter_runs %s'", command->name);
}

static void put_option(struct sm_buffer *out, const struct sm_command *command,
                       const struct sm_option *option)
{
    begin_rule(out, command);
    sm_buffer_printf(out, " -l %s", option->name);
    if (option->letter)
        sm_buffer_printf(out, " -s %c", option->letter);
    if (option->kind != SM_OPTION_FLAG)
        sm_buffer_puts(out, sm_manual_takes_path(option) ? " -r -F" : " -x");
    if (option->kind == SM_OPTION_CHOICE) {
        sm_buffer_puts(out, " -a '");
        sm_manual_choices(out, option, " ");
        sm_buffer_char(out, '\'');
    }
    end_with_description(out, option->help);
}

void sm_manual_fish(struct sm_buffer *out)
{
    sm_buffer_puts(out, "# fish completion for silkmeter\n"
                        "function __silkmeter_runs\n"
                        "    set -l words (commandline -opc)\n"
                        "    test \"$words[2]\" = \"$argv[1]\"\n"
                        "end\n"
                        "complete -c silkmeter -l help -d 'Describe the command'\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++) {
        sm_buffer_printf(out, "\ncomplete -c silkmeter -n __silkmeter_runs -f -a %s",
                         (*command)->name);
        end_with_description(out, (*command)->summary);
        if (!(*command)->operands_are_paths) {
            begin_rule(out, *command);
            sm_buffer_puts(out, " -f\n");
        }
        const struct sm_option *option;
        for (size_t i = 0; (option = sm_command_option(*command, i)); i++)
            put_option(out, *command, option);
    }
}
