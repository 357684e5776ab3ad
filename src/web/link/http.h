#ifndef SM_WEB_LINK_HTTP_H
#define SM_WEB_LINK_HTTP_H

#include "scenario/secrets.h"

/* JSON requests to one server, over HTTP or HTTPS, on a connection that is kept. */
struct sm_http;

/* The credentials in `url` are sent as basic authentication, and added to `secrets`. */
struct sm_http *sm_http_new(const char *url, struct sm_secrets *secrets, struct sm_error *err);
void sm_http_free(struct sm_http *http); /* NULL is fine */

/* "https://grid.example.com", which is safe to show. */
const char *sm_http_name(const struct sm_http *http);
bool sm_http_is_loopback(const struct sm_http *http);

struct sm_http_exchange {
    const char *method;
    const char *path; /* is added to the server's URL */
    const char *body; /* NULL for none */
    int64_t deadline;
    /* If set, takes the body of a successful answer in place of `answer`; false stops it. */
    bool (*take)(void *context, struct sm_text piece);
    void *context;

    long status;
    bool timed_out;
    struct sm_buffer answer; /* the caller destroys it */
};

/* True if an answer came, whatever its status. Ctrl-C ends the wait. */
bool sm_http_send(struct sm_http *http, struct sm_http_exchange *exchange, struct sm_error *err);

#endif
