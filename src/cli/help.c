#include "base/wrap.h"
#include "cli/command.h"

enum { HELP_COLUMN = 28 };

void sm_command_usage(struct sm_buffer *out, const struct sm_command *command)
{
    sm_buffer_puts(out, command->name);
    if (sm_text_of(command->operands).len)
        sm_buffer_printf(out, " %s", command->operands);
    if (sm_command_option(command, 0))
        sm_buffer_puts(out, " [options]");
    if (command->wraps_command)
        sm_buffer_puts(out, " [-- COMMAND...]");
}

void sm_option_usage(struct sm_buffer *out, const struct sm_option *option)
{
    if (option->letter)
        sm_buffer_printf(out, "-%c, ", option->letter);
    sm_buffer_printf(out, "--%s", option->name);
    if (option->kind != SM_OPTION_FLAG)
        sm_buffer_printf(out, " %s", option->value);
}

void sm_help_overview(struct sm_buffer *out)
{
    sm_buffer_puts(out,
                   "silkmeter measures how smooth and how costly an Android app or a web page is.\n"
                   "\nUsage: silkmeter COMMAND [options]\n\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        sm_buffer_printf(out, "  %-9s %s\n", (*command)->name, (*command)->summary);
    sm_buffer_puts(
        out, "\nsilkmeter COMMAND --help describes one command; --version prints the version.\n"
             "Exit codes: 0 fine; 1 a budget or comparison failed; 2 bad usage or input;\n"
             "3 could not measure, or the wrapped command failed.\n");
}

void sm_help_command(struct sm_buffer *out, const struct sm_command *command)
{
    sm_buffer_puts(out, "Usage: silkmeter ");
    sm_command_usage(out, command);
    sm_buffer_printf(out, "\n\n%s.\n", command->summary);

    struct sm_text rest = sm_text_of(command->description);
    struct sm_text line;
    while (rest.len) {
        struct sm_text paragraph = rest;
        if (!sm_text_cut(paragraph, "\n\n", &paragraph, &rest))
            rest.len = 0;
        sm_buffer_char(out, '\n');
        sm_wrap(out, paragraph, 0, 0);
    }
    const struct sm_option *option;
    for (size_t i = 0; (option = sm_command_option(command, i)); i++) {
        sm_buffer_puts(out, i ? "" : "\nOptions:\n");
        size_t line_start = out->len;
        sm_buffer_puts(out, option->letter ? "  " : "      ");
        sm_option_usage(out, option);
        sm_wrap(out, sm_text_of(option->help), out->len - line_start, HELP_COLUMN);
    }
    rest = sm_text_of(command->examples);
    sm_buffer_puts(out, rest.len ? "\nExamples:\n" : "");
    while (sm_text_next_line(&rest, &line))
        sm_buffer_printf(out, "  %.*s\n", SM_TEXT_ARGS(line));
}
