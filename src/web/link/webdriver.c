#include "web/link/webdriver.h"

#include "os/interrupt.h"
#include "web/link/capabilities.h"
#include "web/link/driver_log.h"

/* A grid may queue a request until it has a free browser. */
#define SESSION_PATIENCE (5 * SM_MINUTE)
/* What a grid may add to the time of a command. */
#define RELAY_SLACK (10 * SM_SECOND)

struct webdriver {
    struct sm_link link;
    struct sm_http *http;
    const char *vendor;
    char *session; /* its path; NULL once it is closed */
    bool is_stuck; /* in a command that has not come back, behind which all others would wait */
};

static struct webdriver *webdriver_of(struct sm_link *link)
{
    return SM_CONTAINER(link, struct webdriver, link);
}

/* Without the details that ChromeDriver adds on further lines. */
static struct sm_text first_line(const char *message)
{
    return (struct sm_text){message, strcspn(message, "\n")};
}

static void notice_failure(struct sm_link *link, yajl_val value)
{
    struct sm_text message = sm_text_of(sm_json_string_at(value, "message"));
    if (sm_text_has(message, "tab crashed") || sm_text_has(message, "page crash")) {
        sm_link_fail_crashed(link);
    } else if (sm_json_is_at(value, "error", "unexpected alert open")) {
        sm_link_fail_dialog(link, sm_json_string_at(value, "data.text"));
    } else if (sm_json_is_at(value, "error", "no such window")) {
        sm_link_fail(link, "The page closed its own tab.");
    } else if (sm_json_is_at(value, "error", "invalid session id")) {
        sm_link_fail(link, "The WebDriver's session ended: %.*s. Check the grid's time limits.",
                     SM_TEXT_ARGS(first_line(message.data)));
        link->is_closed = true;
    }
}

static void command(struct webdriver *driver, const char *name, const char *body,
                    struct sm_call *call, int64_t deadline)
{
    struct sm_link *link = &driver->link;
    if (link->is_closed) {
        sm_call_finish(call, NULL, "the session has ended");
        return;
    }
    char *path = sm_format("%s/%s", driver->session, name);
    struct sm_http_exchange exchange = {"POST", path, body, deadline + RELAY_SLACK};
    struct sm_error err;
    if (sm_http_send(driver->http, &exchange, &err)) {
        yajl_val answer = sm_json_parse(sm_buffer_str(&exchange.answer));
        yajl_val value = sm_json_take(answer, "value");
        bool ok = exchange.status == 200;
        if (!ok)
            notice_failure(link, value);
        char *refusal = sm_text_dup(first_line(sm_json_string_at(value, "message")));
        sm_call_finish(call, value, ok ? NULL : *refusal ? refusal : "the grid did not relay it");
        free(refusal);
        yajl_tree_free(answer);
    } else if (exchange.timed_out) {
        driver->is_stuck = true;
    } else if (!sm_interrupted()) {
        sm_link_fail(link, "%s", err.text);
        link->is_closed = true;
    }
    sm_buffer_destroy(&exchange.answer);
    free(path);
}

static void post(struct sm_link *link, enum sm_scope_of_call scope, const char *method,
                 const char *params, struct sm_call *call, int64_t deadline)
{
    (void)scope;
    struct webdriver *driver = webdriver_of(link);
    char *name = sm_format("%s/cdp/execute", driver->vendor);
    char *body = sm_format("{\"cmd\":\"%s\",\"params\":%s}", method, params);
    command(driver, name, body, call, SM_MAX(deadline, sm_now()));
    free(body);
    free(name);
}

/* Unlike a relayed DevTools command, a script has a time limit inside the WebDriver, which keeps
 * the session usable when the page hangs. */
static void evaluate(struct sm_link *link, const char *expression, struct sm_call *call)
{
    char *script = sm_format("return %s", expression);
    struct sm_buffer body = {0};
    sm_json_open(&body, NULL, '{');
    sm_json_string(&body, "script", script);
    sm_json_raw(&body, "args", "[]");
    sm_json_close(&body, '}');
    int64_t deadline = sm_after(SM_HANG_LIMIT);
    command(webdriver_of(link), "execute/sync", sm_buffer_str(&body), call,
            deadline + SM_HANG_LIMIT);
    if (!call->ok && sm_now() >= deadline - SM_SECOND) {
        sm_link_fail_hung(link);
        /* Ending the session would otherwise wait for the page. */
        post(link, SM_TO_PAGE, "Runtime.terminateExecution", "{}", NULL, 0);
    }
    sm_buffer_destroy(&body);
    free(script);
}

static bool read_trace(struct sm_link *link, struct sm_trace_json *reader, struct sm_error *err)
{
    struct webdriver *driver = webdriver_of(link);
    if (driver->is_stuck)
        return sm_fail(err, "The WebDriver is stuck in a command, so its trace cannot be read.");
    return sm_driver_log_read(driver->http, driver->session, reader, err);
}

static void forget(struct sm_link *link, struct sm_call *call)
{
    (void)link, (void)call;
}

static void pump(struct sm_link *link, int64_t deadline)
{
    (void)link;
    sm_sleep_until(deadline);
}

static void close_session(struct sm_link *link)
{
    struct webdriver *driver = webdriver_of(link);
    if (!driver->session)
        return;
    struct sm_http_exchange exchange = {"DELETE", driver->session, NULL, sm_after(30 * SM_SECOND)};
    struct sm_error err;
    sm_cleanup_begin();
    if (!sm_http_send(driver->http, &exchange, &err))
        sm_say("The WebDriver did not confirm that its session is closed. Check %s.",
               sm_http_name(driver->http));
    sm_cleanup_end();
    sm_buffer_destroy(&exchange.answer);
    free(driver->session);
    driver->session = NULL;
    link->is_closed = true;
}

static void free_link(struct sm_link *link)
{
    close_session(link);
    sm_http_free(webdriver_of(link)->http);
    free(webdriver_of(link));
}

static bool explain_refusal(const struct sm_http *http, long status, const char *message,
                            struct sm_error *err)
{
    if (status == 401 || status == 403)
        return sm_fail(err,
                       "%s refused the credentials (HTTP %ld). Give them as https://USER:KEY@HOST.",
                       sm_http_name(http), status);
    if (!*message)
        return sm_fail(err,
                       "%s is not a WebDriver there (HTTP %ld). A grid's URL may need /wd/hub.",
                       sm_http_name(http), status);
    return sm_fail(err, "The WebDriver at %s gave no browser: %s", sm_http_name(http), message);
}

static bool open_session(struct webdriver *driver, const char *body,
                         const struct sm_secrets *secrets, struct sm_error *err)
{
    struct sm_http_exchange exchange = {"POST", "/session", body, sm_after(SESSION_PATIENCE)};
    /* Giving up on this request would leave a session that nobody closes. */
    sm_cleanup_begin();
    bool answered = sm_http_send(driver->http, &exchange, err);
    sm_cleanup_end();
    yajl_val answer = sm_json_parse(sm_buffer_str(&exchange.answer));
    const char *id = sm_json_string_at(answer, "value.sessionId");
    /* A grid may quote the request, and cutting that short could leave half a secret. */
    struct sm_buffer message = {0};
    sm_secrets_blank(secrets, sm_text_of(sm_json_string_at(answer, "value.message")), &message);
    if (*id)
        driver->session = sm_format("/session/%s", id);
    else if (answered)
        explain_refusal(driver->http, exchange.status, sm_buffer_str(&message), err);
    sm_buffer_destroy(&message);
    yajl_tree_free(answer);
    sm_buffer_destroy(&exchange.answer);
    return driver->session != NULL;
}

struct sm_link *sm_link_to_webdriver(const struct sm_web_options *options,
                                     struct sm_secrets *secrets, struct sm_error *err)
{
    struct webdriver *driver = sm_alloc(1, sizeof *driver);
    driver->link = (struct sm_link){.post = post,
                                    .forget = forget,
                                    .pump = pump,
                                    .dismiss = close_session,
                                    .free = free_link,
                                    .evaluate = evaluate,
                                    .read_trace = read_trace};
    driver->http = sm_http_new(options->webdriver_url, secrets, err);
    struct sm_session_request request = {0};
    bool ok = driver->http &&
              sm_session_request_make(&request, options, sm_http_is_loopback(driver->http), secrets,
                                      err) &&
              open_session(driver, sm_buffer_str(&request.body), secrets, err);
    driver->vendor = request.vendor;
    driver->link.chose_window = !options->headed && !request.has_own_screen;
    sm_buffer_destroy(&request.body);
    if (ok)
        return &driver->link;
    free_link(&driver->link);
    return NULL;
}
