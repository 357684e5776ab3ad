#ifndef SM_ANDROID_ENVIRONMENT_H
#define SM_ANDROID_ENVIRONMENT_H

#include "android/agent.h"

/* What a host command needs to drive the phone being recorded, and to mark scenes in its run. */
struct sm_environment {
    char mark_group[SM_AGENT_ID_MAX + 1]; /* a new one */
    char *variables[5];                   /* NAME=VALUE, ending in NULL */
};

/* `sole` is false if several phones are recorded at once, so that the command must choose. */
void sm_environment_init(struct sm_environment *environment, const struct sm_adb *adb, bool sole);
void sm_environment_destroy(struct sm_environment *environment);

#endif
