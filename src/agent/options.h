#ifndef SM_AGENT_OPTIONS_H
#define SM_AGENT_OPTIONS_H

#include "base/alloc.h"
#include "base/time.h"

typedef SM_VECTOR(const char *) sm_agent_words;

/* The arguments of `record`, which protocol.h describes. Strings are borrowed, or NULL. */
struct sm_agent_options {
    const char *id, *package, *layer, *scenario;
    int64_t interval, duration, linger;
    bool timestats, continues, probe, detach;
    sm_agent_words log_metrics, log_scenes, infos;
};

/* `args` begins with the ID and ends in NULL. */
bool sm_agent_options_parse(struct sm_agent_options *options, char **args, struct sm_error *err);

#endif
