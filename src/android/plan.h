#ifndef SM_ANDROID_PLAN_H
#define SM_ANDROID_PLAN_H

#include "android/agent.h"
#include "android/app.h"

struct sm_strings {
    const char *const *items;
    size_t count;
};

/* What to record. It borrows its strings, and all zeros gives the defaults. */
struct sm_plan {
    const char *package; /* NULL: the app in front */
    const char *scenario;
    const char *layer;
    int64_t duration; /* 0: until it is stopped */
    int64_t interval;
    int64_t linger; /* how long the agent waits for a lost host */
    bool timestats;
    bool probe; /* has each source tell its route and its cost */
    struct sm_strings log_metrics, log_scenes;
    const char *const *info; /* pairs of key and value for the run, ending in NULL; may be NULL */
};

enum sm_plan_mode {
    SM_PLAN_FOLLOWED,
    SM_PLAN_CONTINUED, /* goes on with a run whose agent died */
    SM_PLAN_DETACHED,
};

/* An agent that has begun to record. */
struct sm_recorder {
    struct sm_agent agent;
    int64_t pid;
    int64_t start; /* on the phone's clock */
    char boot[64]; /* changes when the phone reboots */
    char package[SM_PACKAGE_MAX];
};

/* Places the agent and sets it going. On false nothing stays behind. */
bool sm_plan_start(const struct sm_plan *plan, enum sm_plan_mode mode,
                   const struct sm_device *device, struct sm_recorder *out, struct sm_error *err);

/* Fills all but `agent` from what the agent printed as it started. */
bool sm_recorder_parse(struct sm_text output, struct sm_recorder *out);

#endif
