#ifndef SM_WEB_DRIVER_H
#define SM_WEB_DRIVER_H

#include "adb/replies.h"
#include "scenario/driver.h"

/* Which browser to use, and what to keep. Strings are borrowed, and NULL where not given.
 * With none of `webdriver_url`, `cdp_url` and `on_phone`, a local browser is started. */
struct sm_web_options {
    const char *browser; /* its program; on a phone, the package of the browser or app */
    bool headed;
    const char *const *browser_args; /* more flags for a browser that is started for us */
    size_t browser_arg_count;
    const char *webdriver_url; /* may hold credentials */
    const char *capabilities;  /* a JSON object, or the path of a file with one */
    const char *cdp_url;
    const char *tab; /* part of the URL or title of the open tab to measure */
    bool on_phone;
    char serial[SM_ADB_SERIAL_MAX]; /* empty for the only phone */
    const char *adb_server;
    const char *keep_trace; /* a path; later runs get -2, -3... before its extension */
    int trace_buffer_mb;
    bool visual;
    /* `close` does not wait for a local browser to go; the next `open` or freeing the driver does,
     * which must then be on the same thread. */
    bool closes_lazily;
};

/* Reaches no browser until `open`, so it is cheap. One driver serves any number of scenarios, one
 * after the other. The options are copied. */
struct sm_driver *sm_web_driver_new(const struct sm_web_options *options);
void sm_web_driver_free(struct sm_driver *driver); /* NULL is fine */

#endif
