#ifndef SM_ADB_CHOOSE_H
#define SM_ADB_CHOOSE_H

#include "adb/replies.h"

#define SM_ADB_NO_PHONE \
    "No phone is attached. Turn on USB debugging in its developer options and plug it in, or " \
    "run 'adb connect HOST:PORT'."

/* The phone with this serial, or with NULL the only one. It must be ready for use. */
const struct sm_adb_listing *sm_adb_choose(const struct sm_adb_listings *phones, const char *serial,
                                           struct sm_error *err);

/* What to do about a phone in this state; NULL if it is ready. */
const char *sm_adb_state_advice(const char *state);

#endif
