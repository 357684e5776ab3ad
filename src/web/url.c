#include "web/url.h"

#include <ctype.h>

#include "os/files.h"

static bool split_authority(struct sm_url *url)
{
    struct sm_text port = {"", 0};
    url->host = url->authority;
    if (sm_text_skip(&url->host, "[")) {
        if (!sm_text_cut(url->host, "]", &url->host, &port))
            return false;
        sm_text_skip(&port, ":");
    } else {
        sm_text_cut(url->authority, ":", &url->host, &port);
    }
    int64_t number = 0;
    if (port.len && (!sm_text_to_int(port, &number) || number < 1 || number > 65535))
        return false;
    url->port = (int)number;
    return true;
}

bool sm_url_parse(const char *text, struct sm_url *out)
{
    *out = (struct sm_url){.credentials = {"", 0}};
    struct sm_text rest;
    if (!sm_text_cut(sm_text_of(text), "://", &out->scheme, &rest) ||
        strcspn(text, "/?#") < out->scheme.len)
        return false;
    out->authority = (struct sm_text){rest.data, strcspn(rest.data, "/?#")};
    out->path = sm_text_from(rest, out->authority.len);
    /* Only the last @ ends the credentials: a user's name may be a mail address. */
    while (sm_text_cut(out->authority, "@", NULL, &out->authority))
        out->credentials =
            (struct sm_text){rest.data, rest.len - out->path.len - out->authority.len - 1};
    return split_authority(out);
}

void sm_url_decode(struct sm_text text, struct sm_buffer *out)
{
    while (text.len)
        sm_buffer_char(out, sm_text_next_url_byte(&text));
}

/* NULL if there is no such file. */
static char *url_of_file(const char *path, const char *query)
{
    if (!sm_path_exists(path))
        return NULL;
    char *absolute = sm_path_absolute(path);
    bool has_drive = absolute[0] != '/';
    struct sm_buffer url = {0};
    sm_buffer_puts(&url, has_drive ? "file:///" : "file://");
    for (const char *at = absolute; *at; at++) {
        if (has_drive && *at == '\\')
            sm_buffer_char(&url, '/');
        else if (isalnum((unsigned char)*at) || strchr("/:._-~", *at))
            sm_buffer_char(&url, *at);
        else
            sm_buffer_printf(&url, "%%%02X", (unsigned char)*at);
    }
    if (sm_path_is_folder(path))
        sm_buffer_puts(&url, "/index.html");
    sm_buffer_puts(&url, query);
    free(absolute);
    return sm_buffer_take(&url);
}

/* Whether what is typed can only be meant as a file, so that its absence is the thing to report. */
static bool looks_like_file(struct sm_text path)
{
    struct sm_text first = path;
    sm_text_cut(path, "/", &first, NULL);
    bool is_host =
        sm_text_has(first, ".") || sm_text_has(first, ":") || sm_text_is(first, "localhost");
    return !is_host || first.data[0] == '.' || sm_text_has(first, "\\") ||
           sm_text_ends(first, ".html") || sm_text_ends(first, ".htm");
}

char *sm_url_of_page(const char *typed)
{
    struct sm_text text = sm_text_of(typed);
    struct sm_url parts;
    sm_url_parse(typed, &parts);
    if (parts.authority.data || sm_text_starts(text, "about:") || sm_text_starts(text, "data:"))
        return sm_strdup(typed);
    struct sm_text before_query = {typed, strcspn(typed, "?#")};
    char *path = sm_text_dup(before_query);
    char *url = url_of_file(typed, "");
    if (!url)
        url = url_of_file(path, typed + before_query.len);
    free(path);
    if (url || looks_like_file(before_query))
        return url;
    bool is_local =
        sm_text_starts(text, "localhost") || isdigit((unsigned char)typed[0]) || typed[0] == '[';
    return sm_format("%s://%s", is_local ? "http" : "https", typed);
}

char *sm_url_without_credentials(const char *text)
{
    struct sm_url url;
    if (!sm_url_parse(text, &url) || !url.credentials.len)
        return sm_strdup(text);
    return sm_format("%.*s://%.*s%.*s", SM_TEXT_ARGS(url.scheme), SM_TEXT_ARGS(url.authority),
                     SM_TEXT_ARGS(url.path));
}

char *sm_url_origin(const char *text)
{
    struct sm_url url;
    if (!sm_url_parse(text, &url))
        return NULL;
    bool secure = sm_text_is_caseless(url.scheme, "https");
    if (!secure && !sm_text_is_caseless(url.scheme, "http"))
        return NULL;
    char *origin = sm_format("%.*s://%.*s", SM_TEXT_ARGS(url.scheme), SM_TEXT_ARGS(url.authority));
    if (url.port == (secure ? 443 : 80))
        *strrchr(origin, ':') = 0;
    for (char *at = origin; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return origin;
}
