#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

/* The script also runs in macOS's bash 3.2, and needs no bash-completion package. */

static void put_value_case(struct sm_buffer *out, const struct sm_option *option)
{
    sm_buffer_puts(out, "        ");
    if (option->letter)
        sm_buffer_printf(out, "-%c | ", option->letter);
    sm_buffer_printf(out, "--%s) ", option->name);
    if (sm_manual_takes_path(option)) {
        sm_buffer_puts(out, "return ;;\n");
        return;
    }
    sm_buffer_puts(out, "words='");
    if (option->kind == SM_OPTION_CHOICE)
        sm_manual_choices(out, option, " ");
    sm_buffer_puts(out, "' ;;\n");
}

static void put_command_case(struct sm_buffer *out, const struct sm_command *command)
{
    const struct sm_option *option;
    sm_buffer_printf(out, "    %s)\n        case $previous in\n", command->name);
    for (size_t i = 0; (option = sm_command_option(command, i)); i++)
        if (option->kind != SM_OPTION_FLAG)
            put_value_case(out, option);
    sm_buffer_printf(out, "        *) %swords='",
                     command->operands_are_paths ? "[[ $current == -* ]] || return; " : "");
    for (size_t i = 0; (option = sm_command_option(command, i)); i++)
        sm_buffer_printf(out, "--%s ", option->name);
    sm_buffer_puts(out, "--help' ;;\n        esac ;;\n");
}

void sm_manual_bash(struct sm_buffer *out)
{
    sm_buffer_puts(out,
                   "# bash completion for silkmeter. A bare return leaves file names to bash.\n"
                   "_silkmeter() {\n"
                   "    local current=$2 previous=$3 command=${COMP_WORDS[1]} words=\n"
                   "    COMPREPLY=()\n"
                   "    [[ \" ${COMP_WORDS[*]:0:COMP_CWORD} \" == *' -- '* ]] && return\n"
                   "    ((COMP_CWORD == 1)) && command=help\n"
                   "    case $command in\n"
                   "    help) words='");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        sm_buffer_printf(out, "%s ", (*command)->name);
    sm_buffer_puts(out, "--help --version' ;;\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        put_command_case(out, *command);
    sm_buffer_puts(out, "    esac\n"
                        "    compopt +o default 2>/dev/null\n"
                        "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
                        "}\n"
                        "complete -o default -F _silkmeter silkmeter\n");
}
