#ifndef SM_WEB_PAGE_PAGE_H
#define SM_WEB_PAGE_PAGE_H

#include "os/clock.h"
#include "web/page/vitals.h"

/* The tab that is measured. Every wait on it goes on taking its vitals, and fails as soon as it
 * crashes, hangs or opens a dialog. */
struct sm_page {
    struct sm_link *link;
    struct sm_vitals vitals;
    char frame[64];   /* the id of its main frame */
    int64_t deadline; /* of the step in hand */
    int64_t run_deadline;
    bool is_touch;
    bool is_shared; /* another program drives it, and answers its dialogs */
    bool navigating, has_dialog;
    /* On the host's clock; 0 if there was none */
    int64_t navigated_at, acted_at;
    /* Called between the parts of a long step, and right before a click or a key. */
    bool (*between)(void *context, struct sm_error *err);
    bool (*before_act)(void *context, struct sm_error *err);
    void *context;
};

/* Takes up the tab that the link now leads to. */
bool sm_page_adopt(struct sm_page *page, struct sm_error *err);

/* The present on the browser's clock. It needs one sample of the vitals. */
static inline int64_t sm_page_now(const struct sm_page *page)
{
    return sm_vitals_time(&page->vitals, sm_now());
}

void sm_page_event(struct sm_page *page, const char *method, yajl_val params);

/* Until *done or the deadline; false only if the page failed or on Ctrl-C. `done` may be NULL. */
bool sm_page_wait(struct sm_page *page, const bool *done, int64_t deadline, struct sm_error *err);

/* Waits until page->deadline for a call that was posted. Its refusal is no failure here. */
bool sm_page_await(struct sm_page *page, const struct sm_call *call, const char *method,
                   struct sm_error *err);

/* `result` may be NULL; release it with yajl_tree_free(). */
bool sm_page_call(struct sm_page *page, const char *method, const char *params, yajl_val *result,
                  struct sm_error *err);
/* The parameters are formatted, so they may hold numbers and fixed words only. */
bool sm_page_send(struct sm_page *page, struct sm_error *err, const char *method,
                  const char *format, ...) SM_PRINTF(4, 5);

/* Calls a function of probe.js, out of the page's sight where the link allows, and tries again if
 * a navigation comes between. `args` is a JSON array. Release *value with yajl_tree_free(). */
bool sm_page_probe(struct sm_page *page, const char *function, const char *args, yajl_val *value,
                   struct sm_error *err);

/* Waits for a fresh sample of the vitals. */
bool sm_page_sample(struct sm_page *page, struct sm_error *err);

#endif
