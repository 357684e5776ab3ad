#ifndef SM_WEB_TABS_H
#define SM_WEB_TABS_H

#include "web/link/endpoint.h"

/* Which tab a DevTools link leads to. All zeros is a start. */

struct sm_tab {
    char *id, *url;
    char *opener; /* "" if no page opened it */
};

struct sm_tabs {
    char current[64];
    bool is_ours; /* we opened it, and close it */

    /* While another program drives the browser: */
    bool may_close; /* the trace outlasts the tab */
    bool following;
    bool saw_use; /* the current tab was opened or has navigated meanwhile */
    SM_VECTOR(struct sm_tab) known;
    char wanted[64];   /* the tab to move to; empty if none */
    int64_t wanted_at; /* on the host's clock; 0 if the tabs before it were never the page */
};

/* Opens a tab. An app's WebView cannot, so there the page that it shows is taken. */
bool sm_tabs_open(struct sm_tabs *tabs, struct sm_link *link, const struct sm_endpoint *endpoint,
                  struct sm_error *err);

/* Takes the tab that was used last, or the one with `match` in its URL or title. `endpoint` and
 * `match` may be NULL. */
bool sm_tabs_take(struct sm_tabs *tabs, struct sm_link *link, const struct sm_endpoint *endpoint,
                  const char *match, struct sm_error *err);

/* From now on a tab that is opened, or the first to navigate, becomes `wanted`. */
bool sm_tabs_follow(struct sm_tabs *tabs, struct sm_link *link, struct sm_error *err);
void sm_tabs_event(struct sm_tabs *tabs, struct sm_link *link, const char *method, yajl_val params);
bool sm_tabs_move(struct sm_tabs *tabs, struct sm_link *link, struct sm_error *err);

/* Closes the tab if it is ours, and leaves the struct all zeros. */
void sm_tabs_destroy(struct sm_tabs *tabs, struct sm_link *link);

#endif
