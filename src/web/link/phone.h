#ifndef SM_WEB_LINK_PHONE_H
#define SM_WEB_LINK_PHONE_H

#include "web/driver.h"
#include "web/link/endpoint.h"

/* Finds Chrome, or the browser or WebView of the package in `options->browser`. With `may_start`,
 * a browser is brought to the front first, since only there does it draw. */
bool sm_endpoint_on_phone(struct sm_endpoint *endpoint, const struct sm_web_options *options,
                          bool may_start, struct sm_error *err);

/* Picks the name of a DevTools socket from /proc/net/unix. `package` may be NULL; `pids` are its
 * processes, apart by white space. False if there is none. */
bool sm_devtools_socket_choose(struct sm_text sockets, const char *package, struct sm_text pids,
                               struct sm_text *name);

#endif
