#ifndef SM_WEB_LINK_WEBDRIVER_H
#define SM_WEB_LINK_WEBDRIVER_H

#include "web/driver.h"
#include "web/link/link.h"

/* Opens a session, which freeing the link closes. Only calls that a grid relays are used.
 * Credentials are added to `secrets`; a message may quote them until it is blanked. */
struct sm_link *sm_link_to_webdriver(const struct sm_web_options *options,
                                     struct sm_secrets *secrets, struct sm_error *err);

#endif
