#ifndef SM_WEB_URL_H
#define SM_WEB_URL_H

#include "base/buffer.h"

/* The parts of scheme://user@host:port/path, borrowed from it and empty where it has none. */
struct sm_url {
    struct sm_text scheme;
    struct sm_text credentials; /* USER:PASSWORD */
    struct sm_text authority;   /* HOST:PORT */
    struct sm_text host;        /* without an IPv6 address's brackets */
    int port;                   /* 0 if it has none */
    struct sm_text path;        /* with the query */
};

/* False unless it has "://" and a sound port. */
bool sm_url_parse(const char *text, struct sm_url *out);

void sm_url_decode(struct sm_text text, struct sm_buffer *out);

/* These return a string to free(). */

/* What a user may type: a URL, the path of a file, or a bare host such as example.com/shop.
 * NULL for a file that is not there. */
char *sm_url_of_page(const char *typed);
char *sm_url_without_credentials(const char *text);
/* "https://example.com" as a browser writes it; NULL unless the scheme is http or https. */
char *sm_url_origin(const char *text);

#endif
