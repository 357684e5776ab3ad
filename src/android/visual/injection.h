#ifndef SM_ANDROID_VISUAL_INJECTION_H
#define SM_ANDROID_VISUAL_INJECTION_H

#include "base/text.h"

/* When `input` injected its first event. The command's start and end are far apart, but the input
 * dispatcher remembers how old its last ten events are. */
struct sm_injection {
    int64_t began, ended; /* the command, on the phone's clock */
    int64_t swipe;        /* its duration; 0 for a tap or a key */
    bool is_key;
    int64_t earliest, latest; /* the answer so far */
};

void sm_injection_init(struct sm_injection *injection, int64_t began, int64_t ended, int64_t swipe,
                       bool is_key);

/* Narrows the answer by the RecentQueue of a `dumpsys input` that ran between two times. A queue
 * that lacks the event, or contradicts what is known, changes nothing. */
void sm_injection_narrow(struct sm_injection *injection, struct sm_text queue, int64_t asked,
                         int64_t answered);

#endif
