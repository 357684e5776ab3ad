/* Finds out why an app shows no frames: a SurfaceView that is out of sight has not stalled. These
 * dumps hold the system's locks, so they are asked for only then, and ever more rarely. */
#include "agent/worker.h"
#include "dumps/focus.h"

#define FIRST_WAIT (400 * SM_MS)
#define LONGEST_WAIT (5 * SM_SECOND)
/* Asking the window manager during a shorter stall could make it longer. */
#define LONG_SILENCE (600 * SM_MS)

/* Games stop drawing under the notification shade, though their activity stays resumed. Before
 * Android 12 only the window manager names the focused window. */
static bool is_under_shade(struct sm_worker *worker, struct sm_text activities)
{
    struct sm_focus focus = {0};
    struct sm_text text;
    sm_focus_parse(activities, &focus);
    if (!focus.window.len && sm_services_dump(&worker->services, SM_WORDS("window"), &text))
        sm_focus_parse(text, &focus);
    return sm_text_is(focus.window, "NotificationShade") || sm_text_is(focus.window, "StatusBar");
}

static enum sm_presence find_presence(struct sm_worker *worker, bool thorough)
{
    struct sm_text text;
    struct sm_focus focus;
    if (sm_services_dump(&worker->services, SM_WORDS("power"), &text) &&
        sm_screen_parse(text) == SM_SCREEN_OFF)
        return SM_SCREEN_IS_OFF;
    if (!thorough ||
        !sm_services_dump(&worker->services, SM_WORDS("activity", "activities"), &text))
        return SM_PRESENCE_UNKNOWN;
    sm_worker_probed(worker, "focus", SM_NEVER, "power and activity activities");
    if (sm_focus_includes(text, worker->agent->app.identity.package))
        return is_under_shade(worker, text) ? SM_IN_BACKGROUND : SM_PRESENT;
    return sm_focus_parse(text, &focus) ? SM_IN_BACKGROUND : SM_PRESENCE_UNKNOWN;
}

void sm_presence_run(struct sm_worker *worker)
{
    struct sm_agent *agent = worker->agent;
    int64_t asked_about = 0; /* the frame that the silence follows */
    int64_t paused_after = 0;
    int64_t next_at = 0;
    int64_t wait = 0;
    if (agent->options.probe)
        agent->presence = find_presence(worker, true);
    while (sm_worker_wait(worker, SM_NEVER)) {
        int64_t frame = agent->last_frame;
        if (worker->t - frame < FIRST_WAIT / 2 || (frame == asked_about && worker->t < next_at) ||
            (worker->last && worker->t - frame < 2 * FIRST_WAIT) || frame == paused_after)
            continue;
        wait = frame == asked_about ? SM_MIN(2 * wait, LONGEST_WAIT) : FIRST_WAIT;
        next_at = worker->t + wait;
        asked_about = frame;

        bool thorough = frame == agent->start || worker->t - frame > LONG_SILENCE;
        enum sm_presence presence = find_presence(worker, thorough);
        bool changed = presence != agent->presence;
        agent->presence = presence;
        /* Until the first frame the answer also decides on the source, so it is kept fresh. */
        if (presence <= SM_PRESENT || (frame == agent->start && !changed))
            continue;
        paused_after = frame == agent->start ? 0 : frame;
        enum sm_pause_reason reason =
            presence == SM_SCREEN_IS_OFF ? SM_PAUSE_SCREEN_OFF : SM_PAUSE_BACKGROUND;
        sm_record_encode(&worker->lines,
                         &(struct sm_record){SM_RECORD_PAUSE, frame, .pause = {reason}});
    }
}
