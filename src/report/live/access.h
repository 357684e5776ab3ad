#ifndef SM_REPORT_LIVE_ACCESS_H
#define SM_REPORT_LIVE_ACCESS_H

#include <stdbool.h>

/* Who may use the live view. The token keeps out other users of this computer. Host and Origin
 * keep out other web sites, also those that point their own name at the loopback address. */
struct sm_access {
    char token[33];
};

/* False if the system has no random numbers to give. */
bool sm_access_init(struct sm_access *access);

/* Takes the request's headers, NULL where absent. Returns what follows "/TOKEN/" in `path`, or
 * NULL to refuse. Any port passes, so that the view works through an SSH tunnel. */
const char *sm_access_check(const struct sm_access *access, const char *host, const char *origin,
                            const char *path);

#endif
