#ifndef SM_CLI_ARGS_H
#define SM_CLI_ARGS_H

#include "cli/command.h"

struct sm_words {
    const char **items;
    size_t count;
    size_t capacity;
};

/* A parsed command line. Values were checked against their option's kind, and borrow from argv. */
struct sm_args {
    const struct sm_command *command;
    struct sm_words operands;
    const char *const *wrapped; /* the words after `--`, ending in NULL; NULL if there are none */
    struct sm_words *values;    /* one list for each of the command's options */
    bool wants_help;
};

/* `argv` starts after the command's name and ends in NULL. Destroy the result even on false. */
bool sm_args_parse(struct sm_args *args, const struct sm_command *command, const char *const *argv,
                   struct sm_error *err);
void sm_args_destroy(struct sm_args *args);

/* An option that the command does not have reads as not given. */
struct sm_words sm_args_all(const struct sm_args *args, const char *name);
bool sm_args_has(const struct sm_args *args, const char *name);
const char *sm_args_text(const struct sm_args *args, const char *name, const char *otherwise);
int64_t sm_args_int(const struct sm_args *args, const char *name, int64_t otherwise);
double sm_args_number(const struct sm_args *args, const char *name, double otherwise);
int64_t sm_args_duration(const struct sm_args *args, const char *name, int64_t otherwise);
/* The position of the given choice in the option's list. */
int sm_args_choice(const struct sm_args *args, const char *name, int otherwise);

#endif
