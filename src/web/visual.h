#ifndef SM_WEB_VISUAL_H
#define SM_WEB_VISUAL_H

#include "video/screen.h"
#include "web/page/page.h"

/* Times what the page shows, from the browser's screencast. All zeros is not watching. */
struct sm_web_visual {
    struct sm_screen *screen;
    struct sm_page *page;
    int64_t epoch_offset; /* from the pictures' times to the browser's monotonic clock */
    int64_t last_picture;
    bool has_picture;
    bool failed;
    struct sm_error failure;
};

/* Destroy it even on false. */
bool sm_web_visual_start(struct sm_web_visual *visual, struct sm_page *page, struct sm_error *err);
void sm_web_visual_event(struct sm_web_visual *visual, const char *method, yajl_val params);
void sm_web_visual_destroy(struct sm_web_visual *visual);

/* Lets a hover effect or the like run out before a click. */
bool sm_web_visual_calm(struct sm_web_visual *visual, struct sm_error *err);
/* Waits for the response to the last click, key or navigation to come to rest. */
bool sm_web_visual_await_rest(struct sm_web_visual *visual, struct sm_error *err);
/* False, with the reason that was written, if there is nothing to time. */
bool sm_web_visual_write(struct sm_web_visual *visual, int64_t end, int64_t period,
                         struct sm_writer *writer, struct sm_error *err);

#endif
