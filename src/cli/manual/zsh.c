#include "base/escape.h"
#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

/* Appends `word` quoted on a line of its own, and empties it. */
static void put_word(struct sm_buffer *out, struct sm_buffer *word)
{
    sm_buffer_puts(out, " \\\n        ");
    sm_escape_shell(out, sm_buffer_text(word));
    sm_buffer_destroy(word);
}

/* One specification for _arguments: *--name=[help]:value:action */
static void put_option(struct sm_buffer *out, const struct sm_option *option, bool by_letter)
{
    struct sm_buffer word = {0};
    bool takes_value = option->kind != SM_OPTION_FLAG;
    sm_buffer_puts(&word, option->repeats ? "*" : "");
    if (by_letter)
        sm_buffer_printf(&word, "-%c[", option->letter);
    else
        sm_buffer_printf(&word, "--%s%s[", option->name, takes_value ? "=" : "");
    sm_manual_escape(&word, option->help, "\\[]:", "\\");
    sm_buffer_char(&word, ']');
    if (option->kind == SM_OPTION_CHOICE) {
        sm_buffer_printf(&word, ":%s:(", option->name);
        sm_manual_choices(&word, option, " ");
        sm_buffer_char(&word, ')');
    } else if (takes_value) {
        sm_buffer_char(&word, ':');
        sm_manual_escape(&word, option->value, ":", "\\");
        sm_buffer_puts(&word, sm_manual_takes_path(option) ? ":_files" : ": ");
    }
    put_word(out, &word);
}

static void put_command_case(struct sm_buffer *out, const struct sm_command *command)
{
    sm_buffer_printf(out, "    %s) _arguments -S '--help[Describe this command]'", command->name);
    const struct sm_option *option;
    for (size_t i = 0; (option = sm_command_option(command, i)); i++) {
        put_option(out, option, false);
        if (option->letter)
            put_option(out, option, true);
    }
    sm_buffer_printf(out, " \\\n        '*:%s' ;;\n",
                     command->operands_are_paths ? "file:_files" : "argument: ");
}

void sm_manual_zsh(struct sm_buffer *out)
{
    sm_buffer_puts(out, "#compdef silkmeter\n"
                        "if ((CURRENT == 2)); then\n"
                        "    local -a silkmeter_commands\n"
                        "    set -A silkmeter_commands");
    for (const struct sm_command *const *command = sm_commands; *command; command++) {
        struct sm_buffer word = {0};
        sm_buffer_printf(&word, "%s:%s", (*command)->name, (*command)->summary);
        put_word(out, &word);
    }
    sm_buffer_puts(out, "\n    _describe command silkmeter_commands\n"
                        "    return\n"
                        "fi\n"
                        "shift words\n"
                        "((CURRENT--))\n"
                        "case $words[1] in\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        put_command_case(out, *command);
    sm_buffer_puts(out, "esac\n");
}
