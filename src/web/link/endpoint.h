#ifndef SM_WEB_LINK_ENDPOINT_H
#define SM_WEB_LINK_ENDPOINT_H

#include "adb/adb.h"
#include "web/link/link.h"

/* Where a browser that is already open serves DevTools: a TCP port, or a socket on a phone. */
struct sm_endpoint {
    char host[256];
    int port;
    char path[1024]; /* of its WebSocket, if the user gave that */
    struct sm_adb adb;
    char service[160]; /* of adbd; empty for a TCP port */
};

/* `url` is http://HOST:PORT, ws://HOST:PORT/PATH, HOST:PORT or a bare port. */
bool sm_endpoint_of_url(struct sm_endpoint *endpoint, const char *url, struct sm_error *err);

/* The JSON at a path such as "/json/list"; NULL on failure. */
yajl_val sm_endpoint_get(const struct sm_endpoint *endpoint, const char *path,
                         struct sm_error *err);

struct sm_link *sm_link_to_endpoint(const struct sm_endpoint *endpoint, struct sm_error *err);

#endif
