#include "os/civetweb.h"
#include "os/loop.h"
#include "report/live/access.h"
#include "report/live/feed.h"

/* A page asks once a second. One that has not asked for this long is taken to be closed. */
#define PAGE_PATIENCE (5 * SM_SECOND)

enum { SCENE_NAME_MAX = 400 };

struct sm_live {
    struct sm_live_setup setup;
    struct sm_access access;
    struct mg_context *server;
    char *url;
    uv_mutex_t calling; /* held during a callback */

    uv_mutex_t lock; /* of the rest; never held while a socket is written to */
    struct sm_live_feed feed;
    int64_t last_asked; /* 0 if never */
    bool ended;
    bool end_was_sent;
    uv_cond_t end_sent;
};

static int respond(struct mg_connection *connection, int status, const char *type,
                   struct sm_text body)
{
    char *head = sm_format("HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\n"
                           "Content-Length: %zu\r\nCache-Control: no-store\r\n"
                           "X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n"
                           "Connection: close\r\n\r\n",
                           status, status == 200 ? "OK" : "Refused", type, body.len);
    sm_civetweb.mg_write(connection, head, strlen(head));
    sm_civetweb.mg_write(connection, body.data, body.len);
    free(head);
    return status;
}

static int respond_text(struct mg_connection *connection, int status, const char *text)
{
    return respond(connection, status, "text/plain", sm_text_of(text));
}

static int serve_page(struct sm_live *live, struct mg_connection *connection)
{
    struct sm_buffer page = {0};
    sm_live_feed_page(&page, live->setup.language);
    respond(connection, 200, "text/html", sm_buffer_text(&page));
    sm_buffer_destroy(&page);
    return 200;
}

static int serve_data(struct sm_live *live, struct mg_connection *connection)
{
    struct sm_buffer json = {0};
    uv_mutex_lock(&live->lock);
    bool ended = live->ended;
    sm_live_feed_json(&json, &live->feed, ended);
    live->last_asked = sm_now();
    uv_mutex_unlock(&live->lock);

    respond(connection, 200, "application/json", sm_buffer_text(&json));
    sm_buffer_destroy(&json);

    uv_mutex_lock(&live->lock);
    live->end_was_sent |= ended;
    uv_cond_signal(&live->end_sent);
    uv_mutex_unlock(&live->lock);
    return 200;
}

struct call {
    const struct sm_live_setup *setup;
    const char *scene; /* NULL to stop */
};

static void make_call(void *argument)
{
    const struct call *call = argument;
    const struct sm_live_setup *setup = call->setup;
    if (call->scene)
        setup->mark(setup->context, *call->scene ? SM_SCENE_SWITCH : SM_SCENE_END, call->scene);
    else
        setup->stop(setup->context);
}

/* On a thread of our own: a callback may use a loop, which CivetWeb's threads would not release. */
static void call_back(struct sm_live *live, const char *scene)
{
    struct call call = {&live->setup, scene};
    uv_thread_t thread;
    uv_mutex_lock(&live->calling);
    sm_thread_start(&thread, make_call, &call);
    uv_thread_join(&thread);
    uv_mutex_unlock(&live->calling);
}

/* The body is the scene's name; an empty one ends the scene. */
static int serve_mark(struct sm_live *live, struct mg_connection *connection)
{
    char name[SCENE_NAME_MAX + 1] = "";
    long long len = SM_MAX(sm_civetweb.mg_get_request_info(connection)->content_length, 0);
    if (len > SCENE_NAME_MAX || (len && sm_civetweb.mg_read(connection, name, (size_t)len) != len))
        return respond_text(connection, 400, "The name of the scene is too long or cut off.\n");
    call_back(live, name);
    return respond_text(connection, 200, "Marked.\n");
}

static int serve_stop(struct sm_live *live, struct mg_connection *connection)
{
    call_back(live, NULL);
    return respond_text(connection, 200, "Stopping.\n");
}

static int serve(struct mg_connection *connection)
{
    static const struct {
        const char *method, *path;
        int (*serve)(struct sm_live *live, struct mg_connection *connection);
    } routes[] = {{"GET", "", serve_page},
                  {"GET", "data", serve_data},
                  {"POST", "mark", serve_mark},
                  {"POST", "stop", serve_stop}};
    const struct mg_request_info *request = sm_civetweb.mg_get_request_info(connection);
    struct sm_live *live = request->user_data;
    const char *path =
        sm_access_check(&live->access, sm_civetweb.mg_get_header(connection, "Host"),
                        sm_civetweb.mg_get_header(connection, "Origin"), request->local_uri);
    if (!path)
        return respond_text(connection, 403, "Open the whole address that silkmeter printed.\n");
    for (size_t i = 0; i < SM_COUNT(routes); i++)
        if (!strcmp(routes[i].path, path) && !strcmp(routes[i].method, request->request_method))
            return routes[i].serve(live, connection);
    return respond_text(connection, 404, "There is no such page.\n");
}

static bool listen_on_loopback(struct sm_live *live, struct sm_error *err)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", live->setup.port);
    /* A browser holds up to six connections, some of them idle, and each takes a thread. */
    const char *options[] = {"listening_ports",    address, "num_threads", "12",
                             "request_timeout_ms", "5000",  NULL};
    struct mg_callbacks callbacks = {.begin_request = serve};
    struct mg_server_port bound;
    live->server = sm_civetweb.mg_start(&callbacks, live, options);
    if (!live->server || sm_civetweb.mg_get_server_ports(live->server, 1, &bound) != 1)
        return sm_fail(err, "The live view cannot listen on %s. Choose another port.", address);
    live->url = sm_format("http://127.0.0.1:%d/%s/", bound.port, live->access.token);
    return true;
}

struct sm_live *sm_live_start(const struct sm_live_setup *setup, struct sm_error *err)
{
    struct sm_access access;
    if (!sm_civetweb_load(err))
        return NULL;
    if (!sm_access_init(&access)) {
        sm_error_set(err, SM_EXIT_UNMEASURED,
                     "This system gives no random numbers for a token. Record without --live.");
        return NULL;
    }
    struct sm_live *live = sm_alloc(1, sizeof *live);
    *live = (struct sm_live){.setup = *setup, .access = access};
    uv_mutex_init(&live->calling);
    uv_mutex_init(&live->lock);
    uv_cond_init(&live->end_sent);
    sm_live_feed_init(&live->feed, setup->paths, setup->path_count);
    sm_civetweb.mg_init_library(0);
    if (listen_on_loopback(live, err))
        return live;
    sm_live_close(live);
    return NULL;
}

const char *sm_live_url(const struct sm_live *live)
{
    return live->url;
}

static void let_page_see_end(struct sm_live *live)
{
    uv_mutex_lock(&live->lock);
    live->ended = true;
    int64_t deadline = live->last_asked ? live->last_asked + PAGE_PATIENCE : 0;
    for (int64_t now; !live->end_was_sent && (now = sm_now()) < deadline;)
        uv_cond_timedwait(&live->end_sent, &live->lock, (uint64_t)(deadline - now));
    uv_mutex_unlock(&live->lock);
}

void sm_live_close(struct sm_live *live)
{
    if (!live)
        return;
    let_page_see_end(live);
    if (live->server)
        sm_civetweb.mg_stop(live->server);
    sm_civetweb.mg_exit_library();
    sm_live_feed_destroy(&live->feed);
    uv_cond_destroy(&live->end_sent);
    uv_mutex_destroy(&live->lock);
    uv_mutex_destroy(&live->calling);
    free(live->url);
    free(live);
}
