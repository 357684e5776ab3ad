#include "web/page/steps.h"

#define DRAG_DURATION (500 * SM_MS)
#define MOVE_INTERVAL (8 * SM_MS)

enum action { HOVER, PRESS, MOVE, RELEASE };

/* A finger on a touch screen, else the mouse. `call` may be NULL. */
static void post_pointer(struct sm_page *page, enum action action, struct sm_page_point at,
                         struct sm_call *call)
{
    static const char *const mouse[] = {"mouseMoved", "mousePressed", "mouseMoved",
                                        "mouseReleased"};
    static const char *const touch[] = {NULL, "touchStart", "touchMove", "touchEnd"};
    bool is_touch = page->is_touch && action != HOVER;
    char params[256];
    if (is_touch)
        snprintf(params, sizeof params,
                 "{\"type\":\"%s\",\"touchPoints\":[{\"x\":%.2f,\"y\":%.2f}]}", touch[action], at.x,
                 at.y);
    else
        snprintf(params, sizeof params,
                 "{\"type\":\"%s\",\"x\":%.2f,\"y\":%.2f,\"button\":\"%s\",\"buttons\":%d,"
                 "\"clickCount\":%d}",
                 mouse[action], at.x, at.y, action == HOVER ? "none" : "left",
                 action == PRESS || action == MOVE, action == PRESS || action == RELEASE);
    page->link->post(page->link, SM_TO_PAGE,
                     is_touch ? "Input.dispatchTouchEvent" : "Input.dispatchMouseEvent", params,
                     call, page->deadline);
}

static bool send_pointer(struct sm_page *page, enum action action, struct sm_page_point at,
                         struct sm_error *err)
{
    struct sm_call call = {0};
    post_pointer(page, action, at, &call);
    bool ok = sm_page_await(page, &call, "handling the input", err) &&
              (call.ok || sm_fail(err, "The browser refused the input: %s", call.refusal));
    sm_call_destroy(&call, page->link);
    return ok;
}

static bool aim(struct sm_page *page, const char *selector, struct sm_position position,
                struct sm_page_point *out, struct sm_error *err)
{
    return selector
               ? sm_page_find(page, "locate", selector, out, err)
               : sm_page_show_response(page, err) && sm_page_position(page, position, out, err);
}

/* The hover effect is shown first, so that it does not pass for the response to the press. */
static bool approach(struct sm_page *page, struct sm_page_point at, struct sm_error *err)
{
    return page->is_touch ||
           (send_pointer(page, HOVER, at, err) && sm_page_show_response(page, err));
}

bool sm_step_hover(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct sm_page_point at;
    return aim(page, step->selector, step->at, &at, err) && send_pointer(page, HOVER, at, err) &&
           sm_page_show_response(page, err);
}

bool sm_step_click(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct sm_page_point at;
    if (!aim(page, step->selector, step->at, &at, err) || !approach(page, at, err) ||
        !page->before_act(page->context, err))
        return false;
    page->acted_at = sm_now();
    post_pointer(page, PRESS, at, NULL);
    return send_pointer(page, RELEASE, at, err) && sm_page_show_response(page, err);
}

bool sm_step_drag(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct sm_page_point from, to;
    /* The start is aimed at last, since aiming may scroll. */
    if (!aim(page, step->target, step->to, &to, err) ||
        !aim(page, step->selector, step->at, &from, err) || !approach(page, from, err) ||
        !send_pointer(page, PRESS, from, err))
        return false;
    int64_t began = sm_now();
    int64_t duration = step->duration ? step->duration : DRAG_DURATION;
    for (double share = 0; share < 1;) {
        if (!sm_page_wait(page, NULL, sm_after(MOVE_INTERVAL), err))
            return false;
        share = (double)(sm_now() - began) / (double)duration;
        share = SM_MIN(share, 1);
        struct sm_page_point at = {from.x + (to.x - from.x) * share,
                                   from.y + (to.y - from.y) * share};
        if (!send_pointer(page, MOVE, at, err))
            return false;
    }
    return send_pointer(page, RELEASE, to, err) && sm_page_show_response(page, err);
}
