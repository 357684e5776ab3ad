#ifndef SM_DUMPS_PACKAGE_H
#define SM_DUMPS_PACKAGE_H

#include "dumps/scan.h"

/* `dumpsys package PACKAGE` */

struct sm_package {
    int64_t app_id; /* the uid is user * 100000 + app_id */
    struct sm_text version_name;
    int64_t version_code; /* SM_ABSENT if absent */
    bool shares_uid;
    struct sm_text launcher; /* "com.example/.Main"; empty if it has none */
};

/* False if the dump does not list the package, which means that it is not installed. */
bool sm_package_parse(struct sm_text text, const char *package, struct sm_package *out);

/* The component that `cmd package resolve-activity --brief` gives. False if it found none, or only
 * the system's chooser. */
bool sm_resolved_activity_parse(struct sm_text text, struct sm_text *component);

/* Takes the next name off `pm list packages [-U]`; *uid is SM_ABSENT without -U. */
bool sm_package_list_next(struct sm_text *rest, struct sm_text *name, int64_t *uid);

#endif
