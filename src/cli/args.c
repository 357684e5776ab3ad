#include "cli/args.h"

#include <ctype.h>

#include "base/nearest.h"
#include "base/time.h"

const struct sm_option *sm_command_option(const struct sm_command *command, size_t index)
{
    for (size_t list = 0; list < SM_OPTION_LISTS; list++)
        for (const struct sm_option *option = command->options[list]; option && option->name;
             option++)
            if (index-- == 0)
                return option;
    return NULL;
}

static size_t option_count(const struct sm_command *command)
{
    size_t count = 0;
    while (sm_command_option(command, count))
        count++;
    return count;
}

/* Past the last option if there is no such name. */
static size_t index_of(const struct sm_command *command, struct sm_text name, bool by_letter)
{
    size_t index = 0;
    for (const struct sm_option *option; (option = sm_command_option(command, index)); index++)
        if (by_letter ? option->letter == name.data[0] : sm_text_is(name, option->name))
            break;
    return index;
}

static int choice_index(const struct sm_option *option, const char *value)
{
    struct sm_text choices = sm_text_of(option->value);
    struct sm_text choice;
    for (int index = 0; sm_text_next_field(&choices, '|', &choice); index++)
        if (sm_text_is_caseless(choice, value))
            return index;
    return -1;
}

static bool check_value(const struct sm_option *option, const char *value, struct sm_error *err)
{
    struct sm_text text = sm_text_of(value);
    int64_t whole;
    double number;
    switch (option->kind) {
    case SM_OPTION_INT:
    case SM_OPTION_NUMBER:
        if (sm_text_to_double(text, &number) && number >= option->min && number <= option->max &&
            (option->kind == SM_OPTION_NUMBER || sm_text_to_int(text, &whole)))
            return true;
        return sm_fail_input(err, "--%s takes a %snumber from %.10g to %.10g, not '%s'.",
                             option->name, option->kind == SM_OPTION_INT ? "whole " : "",
                             option->min, option->max, value);
    case SM_OPTION_DURATION:
        return sm_duration_parse(text, &whole) ||
               sm_fail_input(err,
                             "--%s takes a time such as 500ms, 30s or 2h, up to 7 days, not '%s'.",
                             option->name, value);
    case SM_OPTION_CHOICE:
        return choice_index(option, value) >= 0 ||
               sm_fail_input(err, "--%s takes %s, not '%s'.", option->name, option->value, value);
    default:
        return text.len || sm_fail_input(err, "--%s got an empty %s.", option->name, option->value);
    }
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

static bool fail_unknown(const struct sm_command *command, struct sm_text name, bool by_letter,
                         struct sm_error *err)
{
    char typed[64];
    sm_text_copy(name, typed, sizeof typed);
    struct sm_nearest nearest = {.typed = typed};
    sm_nearest_offer(&nearest, "help");
    for (size_t i = 0; sm_command_option(command, i); i++)
        sm_nearest_offer(&nearest, sm_command_option(command, i)->name);
    return sm_fail_input(err, "%s has no option -%s%s. Did you mean --%s?", command->name,
                         by_letter ? "" : "-", typed, nearest.best);
}

/* Leaves *cursor on the last word that the option used. */
static bool take_option(struct sm_args *args, const char *const **cursor, struct sm_error *err)
{
    const char *word = **cursor;
    bool by_letter = word[1] != '-';
    struct sm_text name = sm_text_of(word + (by_letter ? 1 : 2));
    const char *equals = strchr(word, '=');
    sm_text_cut(name, "=", &name, NULL);
    size_t index = index_of(args->command, name, by_letter && name.len == 1);
    const struct sm_option *option = sm_command_option(args->command, index);
    if (!option)
        return fail_unknown(args->command, name, by_letter, err);

    struct sm_words *values = &args->values[index];
    if (option->kind == SM_OPTION_FLAG) {
        sm_vector_push(values, word);
        return !equals || sm_fail_input(err, "--%s takes no value.", option->name);
    }
    if (values->count && !option->repeats && option->kind != SM_OPTION_PATHS)
        return sm_fail_input(err, "--%s is given twice. Keep one.", option->name);
    const char *next = (*cursor)[1];
    if (!equals && (!next || sm_text_starts(sm_text_of(next), "--")))
        return sm_fail_input(err, "--%s needs a value: --%s %s.", option->name, option->name,
                             option->value);
    const char *value = equals ? equals + 1 : *++*cursor;
    sm_vector_push(values, value);
    while (option->kind == SM_OPTION_PATHS && (*cursor)[1] && !is_option((*cursor)[1]))
        sm_vector_push(values, *++*cursor);
    return check_value(option, value, err);
}

static bool check_operands(const struct sm_args *args, struct sm_error *err)
{
    const struct sm_command *command = args->command;
    if (args->operands.count < command->min_operands)
        return sm_fail_input(err, "%s needs %s. See silkmeter %s --help.", command->name,
                             command->operands, command->name);
    if (args->operands.count > command->max_operands)
        return sm_fail_input(err, "%s did not expect '%s'. See silkmeter %s --help.", command->name,
                             args->operands.items[command->max_operands], command->name);
    return true;
}

bool sm_args_parse(struct sm_args *args, const struct sm_command *command, const char *const *argv,
                   struct sm_error *err)
{
    *args = (struct sm_args){
        .command = command,
        .values = sm_alloc(option_count(command), sizeof *args->values),
    };
    for (bool options_ended = false; *argv; argv++) {
        if (options_ended || !is_option(*argv)) {
            sm_vector_push(&args->operands, *argv);
        } else if (strcmp(*argv, "--help") == 0 || strcmp(*argv, "-h") == 0) {
            args->wants_help = true;
            return true;
        } else if (strcmp(*argv, "--") != 0) {
            if (!take_option(args, &argv, err))
                return false;
        } else if (command->wraps_command) {
            args->wrapped = argv + 1;
            return argv[1] ? check_operands(args, err)
                           : sm_fail_input(err, "Give a command after --, or leave -- out.");
        } else {
            options_ended = true;
        }
    }
    return check_operands(args, err);
}

void sm_args_destroy(struct sm_args *args)
{
    for (size_t i = 0; sm_command_option(args->command, i); i++)
        sm_vector_destroy(&args->values[i]);
    free(args->values);
    sm_vector_destroy(&args->operands);
}

struct sm_words sm_args_all(const struct sm_args *args, const char *name)
{
    size_t index = index_of(args->command, sm_text_of(name), false);
    return sm_command_option(args->command, index) ? args->values[index] : (struct sm_words){0};
}

bool sm_args_has(const struct sm_args *args, const char *name)
{
    return sm_args_all(args, name).count > 0;
}

const char *sm_args_text(const struct sm_args *args, const char *name, const char *otherwise)
{
    struct sm_words values = sm_args_all(args, name);
    return values.count ? values.items[0] : otherwise;
}

static struct sm_text value_of(const struct sm_args *args, const char *name)
{
    return sm_text_of(sm_args_text(args, name, NULL));
}

int64_t sm_args_int(const struct sm_args *args, const char *name, int64_t otherwise)
{
    sm_text_to_int(value_of(args, name), &otherwise);
    return otherwise;
}

double sm_args_number(const struct sm_args *args, const char *name, double otherwise)
{
    sm_text_to_double(value_of(args, name), &otherwise);
    return otherwise;
}

int64_t sm_args_duration(const struct sm_args *args, const char *name, int64_t otherwise)
{
    sm_duration_parse(value_of(args, name), &otherwise);
    return otherwise;
}

int sm_args_choice(const struct sm_args *args, const char *name, int otherwise)
{
    const char *value = sm_args_text(args, name, NULL);
    size_t index = index_of(args->command, sm_text_of(name), false);
    return value ? choice_index(sm_command_option(args->command, index), value) : otherwise;
}
