#ifndef SM_CLI_COMMAND_H
#define SM_CLI_COMMAND_H

#include "base/buffer.h"

/* A command's one description yields its parser, help, man page and completions. */

enum sm_option_kind {
    SM_OPTION_FLAG,
    SM_OPTION_TEXT,
    SM_OPTION_PATH,
    SM_OPTION_PATHS,    /* takes every following word up to the next option */
    SM_OPTION_INT,      /* from `min` to `max` */
    SM_OPTION_NUMBER,   /* likewise */
    SM_OPTION_DURATION, /* 30s, 500ms, 2m */
    SM_OPTION_CHOICE,   /* `value` lists the choices: "cold|warm|hot" */
};

struct sm_option {
    const char *name; /* without the dashes; NULL ends a list of options */
    char letter;      /* 0 if it has none */
    enum sm_option_kind kind;
    const char *value; /* its name in the help: "FILE" */
    const char *help;  /* one sentence without a full stop; gives the default */
    bool repeats;
    double min, max;
};

struct sm_args;

enum { SM_OPTION_LISTS = 5, SM_ANY_NUMBER = 1000000 };

struct sm_command {
    const char *name;
    const char *operands;    /* in the usage line: "[PACKAGE]" */
    const char *summary;     /* one line, without a full stop */
    const char *description; /* paragraphs, apart by blank lines; the help wraps them */
    const char *examples;    /* whole command lines, each ending in a line feed */
    size_t min_operands, max_operands;
    bool operands_are_paths;
    bool wraps_command;                               /* takes `-- COMMAND...` */
    const struct sm_option *options[SM_OPTION_LISTS]; /* its own, then shared lists */
    /* On false, main prints the error and exits with its code. */
    bool (*run)(const struct sm_args *args, struct sm_error *err);
};

/* In the order of the help; ends in NULL. */
extern const struct sm_command *const sm_commands[];

/* The command's options across its lists; NULL past the last. */
const struct sm_option *sm_command_option(const struct sm_command *command, size_t index);

/* "record [PACKAGE] [options] [-- COMMAND...]" and "-o, --output FILE" */
void sm_command_usage(struct sm_buffer *out, const struct sm_command *command);
void sm_option_usage(struct sm_buffer *out, const struct sm_option *option);

void sm_help_overview(struct sm_buffer *out);
void sm_help_command(struct sm_buffer *out, const struct sm_command *command);

#endif
