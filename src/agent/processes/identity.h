#ifndef SM_AGENT_PROCESSES_IDENTITY_H
#define SM_AGENT_PROCESSES_IDENTITY_H

#include "dumps/scan.h"

/* Which processes are an app's. */

enum { SM_UIDS_PER_USER = 100000, SM_FIRST_APP_ID = 10000 };

struct sm_identity {
    const char *package;
    int64_t app_id; /* SM_ABSENT if unknown */
    bool shares_uid;
    _Atomic int user; /* 10 in a work profile; SM_ABSENT until a process or the front tells */
};

enum sm_kinship {
    SM_STRANGER,
    SM_UNNAMED,  /* forked from the zygote, and not yet any app's */
    SM_BY_UID,   /* the app's, under a name of its own choice */
    SM_BY_NAME,  /* "com.example" or "com.example:remote" */
    SM_ISOLATED, /* the app's by name, under a uid of its own */
    SM_GUEST,    /* WebView's renderer, for some app: only the activity manager knows which */
};

/* False if no name would make a process of this uid the app's. It spares reading the name. */
bool sm_identity_admits(const struct sm_identity *app, int64_t uid);

/* True if no other app runs under this uid. */
bool sm_identity_owns(const struct sm_identity *app, int64_t uid);

/* True for the package's name, and for those of its private processes. */
bool sm_identity_names(const struct sm_identity *app, struct sm_text name);

enum sm_kinship sm_identity_judge(const struct sm_identity *app, int64_t uid, struct sm_text name);

/* Takes the pid of the next isolated process that runs for the app off `dumpsys activity
 * processes`. A pid may come several times. */
bool sm_identity_next_guest(const struct sm_identity *app, struct sm_text *rest, int *pid);

#endif
