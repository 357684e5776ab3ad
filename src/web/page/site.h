#ifndef SM_WEB_PAGE_SITE_H
#define SM_WEB_PAGE_SITE_H

#include "scenario/scenario.h"
#include "web/page/page.h"

/* A scenario's cookies and headers, which go to its own site and nowhere else. */
struct sm_site {
    const struct sm_page_settings *settings;
    char *origin; /* NULL if there is nothing to send */
};

/* The scenario's URL, or else the first that a step opens; NULL if it opens none. */
const char *sm_scenario_first_url(const struct sm_scenario *scenario);

/* Adds what the scenario holds that must not be written or shown. */
void sm_scenario_secrets(const struct sm_scenario *scenario, struct sm_secrets *secrets);

/* Destroy the site even on false. */
bool sm_site_init(struct sm_site *site, const struct sm_scenario *scenario, bool gets_events,
                  struct sm_error *err);
void sm_site_destroy(struct sm_site *site);

bool sm_site_apply(const struct sm_site *site, struct sm_page *page, struct sm_error *err);
void sm_site_event(const struct sm_site *site, struct sm_link *link, const char *method,
                   yajl_val params);
/* For a browser that stays open. */
void sm_site_remove_cookies(const struct sm_site *site, struct sm_link *link);

#endif
