#include "android/visual/injection.h"

#include "base/alloc.h"
#include "base/time.h"
#include "dumps/scan.h"

void sm_injection_init(struct sm_injection *injection, int64_t began, int64_t ended, int64_t swipe,
                       bool is_key)
{
    *injection = (struct sm_injection){
        began, ended, swipe, is_key, .earliest = began, .latest = SM_MAX(ended - swipe, began)};
}

static int64_t age_of(struct sm_text line, bool is_key)
{
    if (!sm_text_starts(line, is_key ? "KeyEvent" : "MotionEvent") ||
        !sm_text_cut(line, ", age=", NULL, &line))
        return SM_ABSENT;
    return sm_scan_milliseconds(line);
}

void sm_injection_narrow(struct sm_injection *injection, struct sm_text queue, int64_t asked,
                         int64_t answered)
{
    /* Ages are cut to whole milliseconds, and so are the times of injected events. */
    const int64_t cut = SM_MS;
    int64_t first = SM_ABSENT, next_to_last = SM_ABSENT, last = SM_ABSENT;
    for (struct sm_text line; sm_scan_line(&queue, &line);) {
        int64_t age = age_of(line, injection->is_key);
        if (age == SM_ABSENT || asked - age + cut < injection->began ||
            asked - age - cut > injection->ended)
            continue;
        first = first == SM_ABSENT ? age : first;
        next_to_last = last;
        last = age;
    }
    /* A swipe pushes its own start out of the queue, but moves until its time is up, and then
     * lifts. */
    int64_t oldest = injection->swipe ? next_to_last : first;
    int64_t youngest = injection->swipe ? last : first;
    if (oldest == SM_ABSENT)
        return;
    /* Recent releases stamp the lift with the time before their last sleep, of up to 1/120 s. */
    int64_t early = injection->swipe ? 9 * SM_MS : 0;
    int64_t earliest = SM_MAX(asked - oldest - injection->swipe - cut, injection->earliest);
    int64_t latest =
        SM_MIN(answered - youngest - injection->swipe + cut + early, injection->latest);
    if (earliest <= latest) {
        injection->earliest = earliest;
        injection->latest = latest;
    }
}
