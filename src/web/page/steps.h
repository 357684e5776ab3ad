#ifndef SM_WEB_PAGE_STEPS_H
#define SM_WEB_PAGE_STEPS_H

#include "scenario/scenario.h"
#include "web/page/page.h"

/* What a scenario can do to a page. Each step ends by page->deadline. */

struct sm_page_point {
    double x, y;
};

bool sm_step_open(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_wait_for(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_script(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_click(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_hover(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_drag(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_type(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_key(struct sm_page *page, const struct sm_step *step, struct sm_error *err);
bool sm_step_scroll(struct sm_page *page, const struct sm_step *step, struct sm_error *err);

/* Asks a function of probe.js about a selector until it has no `problem` to report. */
bool sm_page_find(struct sm_page *page, const char *function, const char *selector,
                  struct sm_page_point *out, struct sm_error *err);

/* In pixels, percentages being those of the viewport. */
bool sm_page_position(struct sm_page *page, struct sm_position position, struct sm_page_point *out,
                      struct sm_error *err);

/* Waits for the frame that shows what the last input did. */
bool sm_page_show_response(struct sm_page *page, struct sm_error *err);

#endif
