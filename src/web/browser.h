#ifndef SM_WEB_BROWSER_H
#define SM_WEB_BROWSER_H

#include "web/driver.h"
#include "web/page/site.h"
#include "web/tabs.h"

/* A browser with its tab set up for a scenario, whichever way it was reached. */
struct sm_browser {
    struct sm_link *link;
    struct sm_tabs tabs;
    struct sm_page page;
    struct sm_site site;
    bool stays_open;  /* it is not ours */
    char product[64]; /* "Chrome/156.0.8078.159" */
    int version;
    bool has_gpu;
    char *first_url; /* of the tab as it was found */
    /* Also gets every event. */
    void (*on_event)(void *context, const char *method, yajl_val params);
    void *context;
};

/* The struct must not move. Close it and release it even on false. */
bool sm_browser_open(struct sm_browser *browser, const struct sm_web_options *options,
                     const struct sm_scenario *scenario, struct sm_secrets *secrets,
                     struct sm_error *err);

/* Closing only asks the browser to go, so that results need not wait for it; releasing waits. */
void sm_browser_close(struct sm_browser *browser);
void sm_browser_release(struct sm_browser *browser);

void sm_browser_write_info(const struct sm_browser *browser, struct sm_writer *writer);

#endif
