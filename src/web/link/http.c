#include "web/link/http.h"

/* Its checks are macros, which calls through a table cannot pass. */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/lazy_library.h"
#include "web/url.h"

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(curl_easy_init) X(curl_easy_cleanup) X(curl_easy_setopt) X(curl_easy_getinfo) \
    X(curl_easy_perform) X(curl_easy_strerror) X(curl_slist_append) X(curl_slist_free_all)
/* clang-format on */

SM_LIBRARY_DECLARE(sm_curl, CURL_FUNCTIONS);
SM_LIBRARY_DEFINE(sm_curl, CURL_FUNCTIONS, "curl", 4)

#define SET(http, option, value) sm_curl.curl_easy_setopt((http)->curl, option, value)

enum { ANSWER_MAX = 64 << 20 };

struct sm_http {
    CURL *curl;
    struct curl_slist *headers;
    char *name, *base, *query;
    bool is_loopback;
    struct sm_http_exchange *exchange;
};

static size_t on_data(char *data, size_t size, size_t count, void *context)
{
    struct sm_http *http = context;
    struct sm_http_exchange *exchange = http->exchange;
    sm_curl.curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &exchange->status);
    if (exchange->take && exchange->status == 200)
        return exchange->take(exchange->context, (struct sm_text){data, size * count}) ? count : 0;
    sm_buffer_append(&exchange->answer, data, size * count);
    return exchange->answer.len < ANSWER_MAX ? count : 0;
}

static int on_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                       curl_off_t sent)
{
    (void)context, (void)to_get, (void)got, (void)to_send, (void)sent;
    return sm_interrupted();
}

static void set_credentials(struct sm_http *http, struct sm_text credentials,
                            struct sm_secrets *secrets)
{
    struct sm_text parts[] = {credentials, {"", 0}};
    sm_text_cut(credentials, ":", &parts[0], &parts[1]);
    for (size_t i = 0; i < SM_COUNT(parts); i++) {
        struct sm_buffer decoded = {0};
        sm_url_decode(parts[i], &decoded);
        SET(http, i ? CURLOPT_PASSWORD : CURLOPT_USERNAME, sm_buffer_str(&decoded));
        sm_secrets_add(secrets, sm_buffer_text(&decoded));
        sm_buffer_destroy(&decoded);
    }
}

static void configure(struct sm_http *http)
{
    http->headers =
        sm_curl.curl_slist_append(NULL, "Content-Type: application/json; charset=utf-8");
    http->headers = sm_curl.curl_slist_append(http->headers, "Expect:");
    SET(http, CURLOPT_HTTPHEADER, http->headers);
    SET(http, CURLOPT_USERAGENT, "silkmeter/" SM_VERSION);
    SET(http, CURLOPT_ACCEPT_ENCODING, "");
    SET(http, CURLOPT_NOSIGNAL, 1L);
    SET(http, CURLOPT_CONNECTTIMEOUT, 30L);
    SET(http, CURLOPT_WRITEFUNCTION, on_data);
    SET(http, CURLOPT_WRITEDATA, http);
    SET(http, CURLOPT_XFERINFOFUNCTION, on_progress);
    SET(http, CURLOPT_NOPROGRESS, 0L);
    if (http->is_loopback)
        SET(http, CURLOPT_NOPROXY, "*");
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities && *authorities)
        SET(http, CURLOPT_CAINFO, authorities);
}

struct sm_http *sm_http_new(const char *url, struct sm_secrets *secrets, struct sm_error *err)
{
    struct sm_url parts;
    char *name = sm_url_origin(url);
    if (!name || !sm_url_parse(url, &parts) || !parts.host.len) {
        sm_fail_input(err, "--webdriver takes a URL such as http://127.0.0.1:9515 or "
                           "https://USER:KEY@HOST/wd/hub; percent-encode any / ? or # in a key.");
        free(name);
        return NULL;
    }
    CURL *curl = NULL;
    if (!sm_curl_load(err) ||
        !((curl = sm_curl.curl_easy_init()) || sm_fail(err, "libcurl cannot start."))) {
        free(name);
        return NULL;
    }
    struct sm_text path = {parts.path.data, strcspn(parts.path.data, "?#")};
    struct sm_http *http = sm_alloc(1, sizeof *http);
    http->curl = curl;
    http->name = name;
    http->query = sm_text_dup(sm_text_from(parts.path, path.len));
    path.len -= sm_text_ends(path, "/");
    http->base = sm_format("%s%.*s", name, SM_TEXT_ARGS(path));
    http->is_loopback = sm_text_is_caseless(parts.host, "localhost") ||
                        sm_text_is(parts.host, "127.0.0.1") || sm_text_is(parts.host, "::1");
    configure(http);
    if (parts.credentials.len)
        set_credentials(http, parts.credentials, secrets);
    struct sm_text query = sm_text_of(http->query);
    for (struct sm_text field; sm_text_next_field(&query, '&', &field);)
        if (sm_text_cut(field, "=", NULL, &field))
            sm_secrets_add(secrets, field);
    return http;
}

void sm_http_free(struct sm_http *http)
{
    if (!http)
        return;
    sm_curl.curl_easy_cleanup(http->curl);
    sm_curl.curl_slist_free_all(http->headers);
    free(http->name);
    free(http->base);
    free(http->query);
    free(http);
}

const char *sm_http_name(const struct sm_http *http)
{
    return http->name;
}

bool sm_http_is_loopback(const struct sm_http *http)
{
    return http->is_loopback;
}

bool sm_http_send(struct sm_http *http, struct sm_http_exchange *exchange, struct sm_error *err)
{
    char *url = sm_format("%s%s%s", http->base, exchange->path, http->query);
    http->exchange = exchange;
    SET(http, CURLOPT_URL, url);
    if (exchange->body)
        SET(http, CURLOPT_POSTFIELDS, exchange->body);
    else
        SET(http, CURLOPT_HTTPGET, 1L);
    SET(http, CURLOPT_CUSTOMREQUEST, exchange->method);
    SET(http, CURLOPT_TIMEOUT_MS, (long)SM_MAX((exchange->deadline - sm_now()) / SM_MS, 1));
    CURLcode code = sm_curl.curl_easy_perform(http->curl);
    sm_curl.curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &exchange->status);
    free(url);
    exchange->timed_out = code == CURLE_OPERATION_TIMEDOUT;
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return sm_fail(err, "Interrupted.");
    return code == CURLE_OK ||
           sm_fail(err, "Cannot talk to the WebDriver at %s: %s. %s", http->name,
                   sm_curl.curl_easy_strerror(code),
                   code == CURLE_PEER_FAILED_VERIFICATION
                       ? "For a private authority, name its certificate in SSL_CERT_FILE."
                       : "Check the URL, and that it is running.");
}
