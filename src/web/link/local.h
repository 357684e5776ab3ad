#ifndef SM_WEB_LINK_LOCAL_H
#define SM_WEB_LINK_LOCAL_H

#include "web/driver.h"
#include "web/link/link.h"

/* Starts a browser with a throw-away profile. Freeing the link leaves neither behind. */
struct sm_link *sm_link_to_local_browser(const struct sm_web_options *options,
                                         struct sm_error *err);

struct sm_browser_flags {
    const char **items;
    size_t count;
    size_t capacity;
};

/* Appends the flags for a browser that is started for measuring, here or by a WebDriver. */
void sm_browser_flags_add(struct sm_browser_flags *flags, const struct sm_web_options *options,
                          bool on_this_machine);

#endif
