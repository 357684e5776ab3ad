#include "agent/options.h"

#include "agent/protocol.h"

/* One of the four places is set. */
struct option {
    const char *name;
    bool *flag;
    const char **string;
    int64_t *duration;
    sm_agent_words *list;
};

static bool take_value(const struct option *option, const char *value, struct sm_error *err)
{
    if (!value)
        return sm_fail_input(err, "%s needs a value.", option->name);
    if (option->string)
        *option->string = value;
    else if (option->list)
        sm_vector_push(option->list, value);
    else if (!sm_duration_parse(sm_text_of(value), option->duration))
        return sm_fail_input(err, "%s needs a duration such as 2s, not '%s'.", option->name, value);
    return true;
}

bool sm_agent_options_parse(struct sm_agent_options *options, char **args, struct sm_error *err)
{
    *options =
        (struct sm_agent_options){.id = *args, .interval = SM_SECOND, .linger = SM_AGENT_LINGER};
    const struct option table[] = {
        {"--package", .string = &options->package},
        {"--layer", .string = &options->layer},
        {"--scenario", .string = &options->scenario},
        {"--interval", .duration = &options->interval},
        {"--duration", .duration = &options->duration},
        {"--linger", .duration = &options->linger},
        {"--timestats", .flag = &options->timestats},
        {"--continue", .flag = &options->continues},
        {"--probe", .flag = &options->probe},
        {"--detach", .flag = &options->detach},
        {"--log-metric", .list = &options->log_metrics},
        {"--log-scene", .list = &options->log_scenes},
        {"--info", .list = &options->infos},
        {NULL},
    };
    if (!sm_agent_is_id(sm_text_of(options->id)))
        return sm_fail_input(err, "The agent needs an ID of letters and digits.");
    while (*++args) {
        const struct option *option = table;
        while (option->name && strcmp(option->name, *args) != 0)
            option++;
        if (!option->name)
            return sm_fail_input(err, "The agent has no option %s.", *args);
        if (option->flag)
            *option->flag = true;
        else if (!take_value(option, *++args, err))
            return false;
    }
    if (options->interval < SM_AGENT_INTERVAL_MIN || options->interval > SM_AGENT_INTERVAL_MAX)
        return sm_fail_input(err, "--interval must be from 100ms to 1m.");
    return true;
}
