#ifndef SM_IMPORT_APP_FILTER_H
#define SM_IMPORT_APP_FILTER_H

#include "base/text.h"

/* Keeps the figures of different apps from being added up, as a dump of all apps would have them.
 * Start from {.wanted = PACKAGE or NULL}. */
struct sm_app_filter {
    const char *wanted;
    char package[256]; /* the first that was let through */
    char rival[256];   /* a second one, which makes the choice ambiguous */
};

/* Whether a process, named as "package" or "package:part", counts. One without a name does. */
bool sm_app_filter_admits(struct sm_app_filter *filter, struct sm_text process);

#define SM_NO_PROCESS \
    "The dump holds no process of the app. Check its name, and that it was running."

#endif
