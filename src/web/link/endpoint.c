#include "web/link/endpoint.h"

#include "base/base64.h"
#include "web/link/cdp.h"
#include "web/url.h"

#define PATIENCE (15 * SM_SECOND)
enum { ANSWER_MAX = 16 << 20 };

bool sm_endpoint_of_url(struct sm_endpoint *endpoint, const char *url, struct sm_error *err)
{
    int64_t port;
    char *whole = sm_text_to_int(sm_text_of(url), &port) ? sm_format("http://127.0.0.1:%s", url)
                  : strstr(url, "://")                   ? sm_strdup(url)
                                                         : sm_format("http://%s", url);
    struct sm_url parts;
    bool parsed = sm_url_parse(whole, &parts);
    bool is_socket = sm_text_is_caseless(parts.scheme, "ws");
    bool ok = parsed && parts.host.len && (is_socket || sm_text_is_caseless(parts.scheme, "http"));
    if (ok) {
        *endpoint = (struct sm_endpoint){.port = parts.port ? parts.port : 80};
        sm_text_copy(parts.host, endpoint->host, sizeof endpoint->host);
        /* A tab's own socket could not trace past the tab's end, so the browser's is looked up. */
        if (is_socket && !sm_text_starts(parts.path, "/devtools/page/"))
            snprintf(endpoint->path, sizeof endpoint->path, "%s%.*s",
                     sm_text_starts(parts.path, "/") ? "" : "/", SM_TEXT_ARGS(parts.path));
    }
    free(whole);
    return ok || sm_fail_input(err, "--cdp takes an address such as http://127.0.0.1:9222 or "
                                    "ws://HOST:PORT/PATH. Reach one that needs TLS through a "
                                    "tunnel, or use --webdriver.");
}

static struct sm_stream *dial(const struct sm_endpoint *endpoint, int64_t deadline,
                              struct sm_error *err)
{
    if (endpoint->service[0])
        return sm_adb_stream(&endpoint->adb, endpoint->service, deadline, err);
    int status = 0;
    struct sm_stream *stream = sm_stream_connect(endpoint->host, endpoint->port, deadline, &status);
    if (!stream)
        sm_fail(err,
                "Cannot reach a browser at %s:%d: %s. Start it with --remote-debugging-port=%d and "
                "a --user-data-dir of its own.",
                endpoint->host, endpoint->port, uv_strerror(status), endpoint->port);
    return stream;
}

static bool refuse(const struct sm_endpoint *endpoint, struct sm_text answer, struct sm_error *err)
{
    struct sm_text line = {"no answer", 9};
    sm_text_next_line(&answer, &line);
    if (endpoint->service[0])
        return sm_fail(err,
                       "The phone's browser does not serve DevTools (%.*s). Unlock the phone "
                       "and bring the browser to the front.",
                       (int)SM_MIN(line.len, 80), line.data);
    return sm_fail(err,
                   "%s:%d does not serve DevTools there (%.*s). Give --cdp the port of the "
                   "browser's --remote-debugging-port.",
                   endpoint->host, endpoint->port, (int)SM_MIN(line.len, 80), line.data);
}

/* Sends a GET and reads until the head of the answer is in. *head is its length. */
static bool request(const struct sm_endpoint *endpoint, struct sm_stream *stream, const char *path,
                    const char *headers, struct sm_buffer *answer, struct sm_text *head)
{
    /* Chrome turns away any host name but localhost; a relay may need its own. */
    bool is_chrome =
        sm_text_starts(sm_text_of(path), "/json") || sm_text_starts(sm_text_of(path), "/devtools/");
    char *text = sm_format("GET %s HTTP/1.1\r\nHost: %s:%d\r\n%s\r\n", path,
                           is_chrome ? "localhost" : endpoint->host, endpoint->port, headers);
    int64_t deadline = sm_after(PATIENCE);
    bool ok = sm_stream_write(stream, text, strlen(text), deadline) == SM_IO_OK;
    free(text);
    while (ok && !sm_text_cut(sm_buffer_text(answer), "\r\n\r\n", head, NULL))
        ok = answer->len < 65536 && sm_now() < deadline &&
             sm_stream_read(stream, answer, deadline) == SM_IO_OK;
    return ok;
}

static bool has_status(struct sm_text head, int64_t expected)
{
    int64_t status = 0;
    return sm_text_cut(head, " ", NULL, &head) && sm_text_next_int(&head, &status) &&
           status == expected;
}

yajl_val sm_endpoint_get(const struct sm_endpoint *endpoint, const char *path, struct sm_error *err)
{
    int64_t deadline = sm_after(PATIENCE);
    struct sm_stream *stream = dial(endpoint, deadline, err);
    if (!stream)
        return NULL;
    struct sm_buffer answer = {0};
    struct sm_text head;
    yajl_val value = NULL;
    /* Chrome keeps the connection open, so the body ends where its JSON does. */
    if (request(endpoint, stream, path, "", &answer, &head) && has_status(head, 200))
        while (!(value = sm_json_parse(sm_buffer_str(&answer) + head.len)) &&
               answer.len < ANSWER_MAX && sm_now() < deadline &&
               sm_stream_read(stream, &answer, deadline) == SM_IO_OK)
            ;
    if (!value)
        refuse(endpoint, sm_buffer_text(&answer), err);
    sm_buffer_destroy(&answer);
    sm_stream_close(stream);
    return value;
}

/* Only its path is used: the host that a browser names is often a container's own. */
static char *find_socket_path(const struct sm_endpoint *endpoint, struct sm_error *err)
{
    if (endpoint->path[0])
        return sm_strdup(endpoint->path);
    yajl_val version = sm_endpoint_get(endpoint, "/json/version", err);
    if (!version)
        return NULL;
    struct sm_url url;
    bool named = sm_url_parse(sm_json_string_at(version, "webSocketDebuggerUrl"), &url);
    char *path = named ? sm_text_dup(url.path) : sm_strdup("/devtools/browser");
    yajl_tree_free(version);
    return path;
}

static bool upgrade(const struct sm_endpoint *endpoint, struct sm_cdp *cdp, const char *path,
                    struct sm_error *err)
{
    char nonce[16] = {0};
    uv_random(NULL, NULL, nonce, sizeof nonce, 0, NULL);
    struct sm_buffer headers = {0};
    sm_buffer_puts(&headers, "Connection: Upgrade\r\nUpgrade: websocket\r\n"
                             "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ");
    sm_base64_encode(&headers, (struct sm_text){nonce, sizeof nonce});
    sm_buffer_puts(&headers, "\r\n");
    struct sm_text head;
    bool ok = request(endpoint, cdp->in, path, sm_buffer_str(&headers), &cdp->received, &head) &&
              has_status(head, 101);
    sm_buffer_destroy(&headers);
    if (!ok)
        return refuse(endpoint, sm_buffer_text(&cdp->received), err);
    cdp->taken = head.len + strlen("\r\n\r\n");
    return true;
}

static void leave_open(struct sm_link *link)
{
    (void)link;
}

static void free_link(struct sm_link *link)
{
    struct sm_cdp *cdp = SM_CONTAINER(link, struct sm_cdp, link);
    sm_stream_close(cdp->in);
    sm_cdp_destroy(cdp);
    free(cdp);
}

struct sm_link *sm_link_to_endpoint(const struct sm_endpoint *endpoint, struct sm_error *err)
{
    char *path = find_socket_path(endpoint, err);
    struct sm_stream *stream = path ? dial(endpoint, sm_after(PATIENCE), err) : NULL;
    struct sm_link *link = NULL;
    if (stream) {
        struct sm_cdp *cdp = sm_alloc(1, sizeof *cdp);
        sm_cdp_init(cdp, stream, stream);
        link = &cdp->link;
        link->dismiss = leave_open;
        link->free = free_link;
        link->is_phone = endpoint->service[0] != 0;
        if (!upgrade(endpoint, cdp, path, err)) {
            free_link(link);
            link = NULL;
        }
    }
    free(path);
    return link;
}
