#include "web/link/driver_log.h"

#include <yajl/yajl_parse.h>

#include "os/clock.h"

#define PATIENCE (5 * SM_MINUTE)

/* The answer is {"value": [{"message": "JSON"}, ...]}. */
struct reading {
    yajl_handle parser;
    struct sm_trace_json *reader;
    struct sm_error *err;
    bool failed;
    bool in_message;
    size_t entries, trace_events;
};

static int on_key(void *context, const unsigned char *key, size_t len)
{
    struct reading *reading = context;
    reading->in_message = sm_text_is((struct sm_text){(const char *)key, len}, "message");
    return 1;
}

static int on_string(void *context, const unsigned char *data, size_t len)
{
    struct reading *reading = context;
    struct sm_text message = {(const char *)data, len};
    if (!reading->in_message)
        return 1;
    reading->entries++;
    if (!sm_text_has(message, "\"Tracing.dataCollected\""))
        return 1;
    reading->trace_events++;
    reading->failed =
        reading->reader && !sm_trace_json_feed(reading->reader, message, reading->err);
    return !reading->failed;
}

static bool take(void *context, struct sm_text piece)
{
    struct reading *reading = context;
    return yajl_parse(reading->parser, (const unsigned char *)piece.data, piece.len) ==
           yajl_status_ok;
}

static bool read_batch(struct sm_http *http, const char *path, int64_t deadline,
                       struct reading *reading)
{
    static const yajl_callbacks callbacks = {.yajl_string = on_string, .yajl_map_key = on_key};
    reading->parser = yajl_alloc(&callbacks, NULL, reading);
    yajl_config(reading->parser, yajl_dont_validate_strings, 1);
    reading->entries = 0;
    struct sm_http_exchange exchange = {"POST",   path, "{\"type\":\"performance\"}",
                                        deadline, take, reading};
    struct sm_error failure;
    bool answered = sm_http_send(http, &exchange, &failure);
    if (!answered && !reading->failed)
        *reading->err = failure;
    sm_buffer_destroy(&exchange.answer);
    yajl_free(reading->parser);
    return answered && (exchange.status == 200 ||
                        sm_fail(reading->err,
                                "The WebDriver did not give its performance log (HTTP %ld). Check "
                                "that it drives Chrome or Edge, and that the grid relays logs.",
                                exchange.status));
}

/* The log comes in batches. ChromeDriver fetches the trace into it only for a request that follows
 * an empty answer, so the first empty answer may not be the end. */
bool sm_driver_log_read(struct sm_http *http, const char *session, struct sm_trace_json *reader,
                        struct sm_error *err)
{
    char *path = sm_format("%s/se/log", session);
    int64_t deadline = sm_after(PATIENCE);
    struct reading reading = {.reader = reader, .err = err};
    bool ok = true;
    for (int attempt = 0; ok && !reading.trace_events && attempt < 2; attempt++)
        while ((ok = read_batch(http, path, deadline, &reading)) && reading.entries)
            ;
    free(path);
    return ok && (reading.trace_events ||
                  sm_fail(err, "The WebDriver's performance log holds no trace. Check that the "
                               "grid passes perfLoggingPrefs on to the browser."));
}
