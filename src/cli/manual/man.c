#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

static void put_line(struct sm_buffer *out, const char *font, struct sm_text text)
{
    /* \& keeps a leading full stop or quote from being read as a request. */
    sm_buffer_printf(out, "\\&\\f%s", font);
    while (text.len) {
        uint32_t code = sm_text_next_char(&text);
        /* Left alone, roff would set the first three in a way that a shell cannot read back. */
        if (code == '-')
            sm_buffer_puts(out, "\\-");
        else if (code == '\'')
            sm_buffer_puts(out, "\\(aq");
        else if (code == '\\')
            sm_buffer_puts(out, "\\e");
        else if (code > '~')
            sm_buffer_printf(out, "\\[u%04X]", (unsigned)code);
        else
            sm_buffer_char(out, (char)code);
    }
    sm_buffer_puts(out, "\\fR\n");
}

/* An empty line starts a paragraph. */
static void put_lines(struct sm_buffer *out, const char *lines)
{
    struct sm_text rest = sm_text_of(lines);
    struct sm_text line;
    while (sm_text_next_line(&rest, &line)) {
        if (line.len)
            put_line(out, "R", line);
        else
            sm_buffer_puts(out, ".PP\n");
    }
}

static void put_term(struct sm_buffer *out, const char *name, const char *meaning)
{
    sm_buffer_puts(out, ".TP\n");
    put_line(out, "B", sm_text_of(name));
    put_lines(out, meaning);
}

static void put_terms(struct sm_buffer *out, const char *title, const struct sm_manual_term *terms)
{
    sm_buffer_printf(out, ".SH %s\n", title);
    for (; terms->name; terms++)
        put_term(out, terms->name, terms->meaning);
}

static void put_command(struct sm_buffer *out, const struct sm_command *command)
{
    struct sm_buffer words = {0};
    sm_command_usage(&words, command);
    sm_buffer_puts(out, ".SS\n");
    put_line(out, "B", sm_buffer_text(&words));
    words.len = 0;
    sm_buffer_printf(&words, "%s.\n\n%s", command->summary, sm_text_of(command->description).data);
    put_lines(out, sm_buffer_str(&words));

    const struct sm_option *option;
    for (size_t i = 0; (option = sm_command_option(command, i)); i++) {
        words.len = 0;
        sm_option_usage(&words, option);
        put_term(out, sm_buffer_str(&words), option->help);
    }
    sm_buffer_destroy(&words);
    if (command->examples) {
        sm_buffer_puts(out, ".PP\nExamples:\n.RS\n.nf\n");
        put_lines(out, command->examples);
        sm_buffer_puts(out, ".fi\n.RE\n");
    }
}

void sm_manual_man(struct sm_buffer *out)
{
    sm_buffer_puts(out,
                   ".TH SILKMETER 1 \"\" \"silkmeter " SM_VERSION "\" \"User Commands\"\n"
                   ".nh\n.ad l\n"
                   ".SH NAME\n"
                   "silkmeter \\- measure how smooth and how costly an Android app or web page is\n"
                   ".SH SYNOPSIS\n"
                   "\\fBsilkmeter\\fR \\fICOMMAND\\fR [\\fIoptions\\fR]\n.br\n"
                   "\\fBsilkmeter\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n"
                   "\\fBsilkmeter \\-\\-version\\fR\n"
                   ".SH COMMANDS\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        put_command(out, *command);
    put_terms(out, "EXIT STATUS", sm_manual_exit_codes);
    put_terms(out, "ENVIRONMENT", sm_manual_variables);
    sm_buffer_puts(out, ".SH SEE ALSO\n\\fBadb\\fR(1)\n");
}
