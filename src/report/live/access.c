#include "report/live/access.h"

#include <stdio.h>
#include <uv.h>

#include "base/text.h"

bool sm_access_init(struct sm_access *access)
{
    unsigned char bytes[sizeof access->token / 2];
    if (uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(access->token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static bool is_loopback(const char *host)
{
    struct sm_text name = sm_text_of(host), port = sm_text_of("80");
    int64_t number;
    sm_text_cut(name, ":", &name, &port);
    return (sm_text_is(name, "127.0.0.1") || sm_text_is_caseless(name, "localhost")) &&
           sm_text_to_int(port, &number);
}

static bool is_own_origin(const char *origin, const char *host)
{
    struct sm_text rest = sm_text_of(origin);
    return !origin || (sm_text_skip(&rest, "http://") && sm_text_is_caseless(rest, host));
}

/* Takes as long however much matches. */
static bool is_token(const struct sm_access *access, const char *text)
{
    int differences = 0;
    for (size_t i = 0; i + 1 < sizeof access->token; i++)
        differences |= text[i] ^ access->token[i];
    return !differences;
}

const char *sm_access_check(const struct sm_access *access, const char *host, const char *origin,
                            const char *path)
{
    size_t last_slash = sizeof access->token;
    bool allowed = is_loopback(host) && is_own_origin(origin, host) &&
                   sm_text_of(path).len > last_slash && path[0] == '/' && path[last_slash] == '/' &&
                   is_token(access, path + 1);
    return allowed ? path + last_slash + 1 : NULL;
}
