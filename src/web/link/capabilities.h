#ifndef SM_WEB_LINK_CAPABILITIES_H
#define SM_WEB_LINK_CAPABILITIES_H

#include "scenario/secrets.h"
#include "web/driver.h"

struct sm_session_request {
    struct sm_buffer body; /* of POST /session; the caller destroys it */
    const char *vendor;    /* the prefix of the browser's own commands: "goog" or "ms" */
    bool has_own_screen;   /* the user's capabilities choose a device */
};

/* Merges the user's capabilities with those that measuring needs. Values under names such as
 * "accessKey" are added to `secrets`. */
bool sm_session_request_make(struct sm_session_request *request,
                             const struct sm_web_options *options, bool on_this_machine,
                             struct sm_secrets *secrets, struct sm_error *err);

#endif
