#include <math.h>

#include "web/page/steps.h"

enum { DEFAULT_SPEED = 800 };

/* A gesture cannot be cancelled, so a long scroll is made of several. */
#define LEG_MAX (10 * SM_SECOND)
#define LEG_MIN (50 * SM_MS)
/* An endless feed has no end to scroll to. */
#define ENDLESS (60 * SM_SECOND)
/* A page that scrolls by script may follow the wheel late. */
#define LAG_MAX (2 * SM_SECOND)

struct scroll {
    struct sm_page *page;
    struct sm_page_point at;
    double speed;
    int64_t patience; /* for each gesture, beyond its own time */
    double above, below;
    char place[200];
    bool moved;
};

static bool look(struct scroll *scroll, struct sm_error *err)
{
    char args[80];
    snprintf(args, sizeof args, "[%.2f,%.2f]", scroll->at.x, scroll->at.y);
    yajl_val state = NULL;
    if (!sm_page_probe(scroll->page, "scrolled", args, &state, err))
        return false;
    /* What a frame of another site does cannot be seen. */
    scroll->moved |= sm_json_true_at(state, "opaque") ||
                     (*scroll->place && !sm_json_is_at(state, "place", scroll->place));
    sm_text_copy(sm_text_of(sm_json_string_at(state, "place")), scroll->place,
                 sizeof scroll->place);
    scroll->above = sm_json_number_at(state, "above");
    scroll->below = sm_json_number_at(state, "below");
    yajl_tree_free(state);
    return true;
}

static bool require_movement(struct scroll *scroll, struct sm_error *err)
{
    int64_t deadline = sm_after(LAG_MAX);
    bool ok = look(scroll, err);
    while (ok && !scroll->moved && sm_now() < deadline)
        ok = sm_page_wait(scroll->page, NULL, sm_after(100 * SM_MS), err) && look(scroll, err);
    return ok &&
           (scroll->moved ||
            sm_fail(err, "The scroll moved nothing. Check that there is more to see in that "
                         "direction and that no overlay is open, or name the element to scroll."));
}

static bool gesture(struct scroll *scroll, struct sm_page_point by, struct sm_error *err)
{
    struct sm_page *page = scroll->page;
    int64_t deadline =
        sm_after(scroll->patience + (int64_t)(hypot(by.x, by.y) / scroll->speed * 1e9));
    page->deadline = SM_MIN(deadline, page->run_deadline);
    /* The browser's default is the wheel, and on a phone a finger. Emulated touch does not scroll.
     */
    return sm_page_send(
               page, err, "Input.synthesizeScrollGesture",
               "{\"x\":%.2f,\"y\":%.2f,\"xDistance\":%.2f,\"yDistance\":%.2f,\"speed\":%.0f}",
               scroll->at.x, scroll->at.y, -by.x, -by.y, scroll->speed) &&
           require_movement(scroll, err) && page->between(page->context, err);
}

static double reach_in(const struct scroll *scroll, int64_t time)
{
    return scroll->speed * sm_to_seconds(SM_MIN(time, LEG_MAX));
}

static bool scroll_by(struct scroll *scroll, struct sm_page_point by, struct sm_error *err)
{
    double legs = ceil(hypot(by.x, by.y) / reach_in(scroll, LEG_MAX));
    for (int64_t leg = 0; (double)leg < legs; leg++)
        if (!gesture(scroll, (struct sm_page_point){by.x / legs, by.y / legs}, err))
            return false;
    return true;
}

/* Turns round at either end, so that the page moves for the whole time. */
static bool scroll_for(struct scroll *scroll, int64_t duration, struct sm_error *err)
{
    int64_t end = sm_after(duration);
    bool down = true;
    do {
        if ((down ? scroll->below : scroll->above) < 1 &&
            (down ? scroll->above : scroll->below) >= 1)
            down = !down;
        double room = down ? scroll->below : scroll->above;
        int64_t left = end - sm_now();
        double distance = reach_in(scroll, SM_MAX(left, LEG_MIN));
        /* A page that moves its content by script has no room that could be known. */
        if (room >= 1)
            distance = SM_MIN(distance, room);
        if (!gesture(scroll, (struct sm_page_point){0, down ? distance : -distance}, err))
            return false;
    } while (end - sm_now() > LEG_MIN);
    return true;
}

static bool scroll_to_end(struct scroll *scroll, struct sm_error *err)
{
    int64_t end = sm_after(ENDLESS);
    double before;
    do {
        before = scroll->above;
        double distance = scroll->below >= 1 ? SM_MIN(scroll->below, reach_in(scroll, LEG_MAX))
                                             : reach_in(scroll, SM_SECOND);
        if (!gesture(scroll, (struct sm_page_point){0, distance}, err))
            return false;
    } while (scroll->below >= 1 && scroll->above > before && sm_now() < end);
    return true;
}

bool sm_step_scroll(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct scroll scroll = {page, .speed = step->speed > 0 ? step->speed : DEFAULT_SPEED,
                            .patience = page->deadline - sm_now()};
    struct sm_page_point by;
    if (!sm_page_find(page, "wheel", step->selector ? step->selector : "", &scroll.at, err) ||
        !sm_page_position(page, step->to, &by, err) || !look(&scroll, err))
        return false;
    bool has_distance = by.x != 0 || by.y != 0;
    if (has_distance && step->duration && step->speed <= 0)
        scroll.speed = hypot(by.x, by.y) / sm_to_seconds(step->duration);
    scroll.speed = SM_MIN(SM_MAX(scroll.speed, 1), 1e6);
    return has_distance     ? scroll_by(&scroll, by, err)
           : step->duration ? scroll_for(&scroll, step->duration, err)
                            : scroll_to_end(&scroll, err);
}
