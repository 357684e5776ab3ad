#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

static void put_row(struct sm_buffer *out, const char *code, const char *meaning)
{
    sm_buffer_puts(out, "| `");
    sm_manual_escape(out, code, "|", "\\");
    sm_buffer_puts(out, "` | ");
    sm_manual_prose(out, meaning);
    sm_buffer_puts(out, " |\n");
}

static void put_terms(struct sm_buffer *out, const char *title, const char *column,
                      const struct sm_manual_term *terms)
{
    sm_buffer_printf(out, "\n## %s\n\n| %s | Meaning |\n|---|---|\n", title, column);
    for (; terms->name; terms++)
        put_row(out, terms->name, terms->meaning);
}

static void put_command(struct sm_buffer *out, const struct sm_command *command)
{
    sm_buffer_printf(out, "\n## %s\n\n`silkmeter ", command->name);
    sm_command_usage(out, command);
    sm_buffer_puts(out, "`\n\n");
    sm_manual_prose(out, command->summary);
    sm_buffer_puts(out, ".\n");
    if (command->description) {
        sm_buffer_char(out, '\n');
        sm_manual_prose(out, command->description);
        sm_buffer_char(out, '\n');
    }
    const struct sm_option *option;
    for (size_t i = 0; (option = sm_command_option(command, i)); i++) {
        struct sm_buffer usage = {0};
        sm_option_usage(&usage, option);
        sm_buffer_puts(out, i ? "" : "\n| Option | Meaning |\n|---|---|\n");
        put_row(out, sm_buffer_str(&usage), option->help);
        sm_buffer_destroy(&usage);
    }
    if (command->examples)
        sm_buffer_printf(out, "\n```sh\n%s```\n", command->examples);
}

void sm_manual_markdown(struct sm_buffer *out)
{
    sm_buffer_puts(out, "<!-- Made by: silkmeter manual markdown > docs/commands.md -->\n"
                        "# Commands\n\n"
                        "`silkmeter COMMAND --help` prints the same text for one command.\n\n"
                        "| Command | Does |\n|---|---|\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++) {
        sm_buffer_printf(out, "| [`%s`](#%s) | ", (*command)->name, (*command)->name);
        sm_manual_prose(out, (*command)->summary);
        sm_buffer_puts(out, " |\n");
    }
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        put_command(out, *command);
    put_terms(out, "Exit codes", "Code", sm_manual_exit_codes);
    put_terms(out, "Environment", "Variable", sm_manual_variables);
}
