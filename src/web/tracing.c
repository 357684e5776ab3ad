#include "web/tracing.h"

#include "base/base64.h"
#include "os/interrupt.h"
#include "web/trace/proto.h"

#define PART_MAX (5 * SM_MINUTE)
/* A WebDriver does not say how full the buffer is. */
#define WEBDRIVER_PART_MAX (2 * SM_MINUTE)
/* Leaves room for a step that cannot be interrupted. */
#define FULL_ENOUGH 0.3
#define HANDOVER_PATIENCE (3 * SM_MINUTE)

enum { PIECE = 512 << 10 };

static bool uses_proto(const struct sm_tracing *tracing)
{
    return !tracing->copy && !tracing->page->link->read_trace &&
           tracing->plan.chrome_version >= SM_TRACE_PROTO_SINCE_CHROME;
}

static bool begin_part(struct sm_tracing *tracing, struct sm_error *err)
{
    struct sm_buffer params = {0};
    sm_buffer_printf(
        &params,
        "{\"transferMode\":\"ReturnAsStream\",\"streamFormat\":\"%s\","
        "\"bufferUsageReportingInterval\":500,\"traceConfig\":{\"traceBufferSizeInKb\":%d,"
        "\"recordMode\":\"recordUntilFull\",\"excludedCategories\":[\"*\"],\"includedCategories\":"
        "[",
        uses_proto(tracing) ? "proto" : "json", tracing->plan.buffer_mb * 1024);
    struct sm_text categories = sm_text_of(SM_TRACE_CATEGORIES);
    for (struct sm_text category; sm_text_next_field(&categories, ',', &category);)
        sm_json_text(&params, NULL, category);
    sm_buffer_puts(&params, "]}}");
    tracing->fullness = 0;
    bool ok = sm_link_call(tracing->page->link, tracing->plan.scope, "Tracing.start",
                           sm_buffer_str(&params), NULL, err);
    sm_buffer_destroy(&params);
    if (!ok && strstr(err->text, "already been started"))
        sm_fail(err, "The browser is already being traced, and allows one trace at a time. Stop "
                     "the other recording, such as DevTools' Performance panel.");
    return ok;
}

/* Ties the tab to its process in the trace, which a page that draws nothing new would not. */
static bool stamp(struct sm_tracing *tracing, struct sm_error *err)
{
    tracing->page->deadline = sm_after(SM_BROWSER_PATIENCE);
    return sm_page_probe(tracing->page, "stamp", "[\"" SM_TRACE_STAMP "\"]", NULL, err);
}

bool sm_tracing_follow(struct sm_tracing *tracing, int64_t at, struct sm_error *err)
{
    sm_identity_follow(&tracing->trace.context.identity, tracing->page->frame, at);
    return stamp(tracing, err);
}

void sm_tracing_event(struct sm_tracing *tracing, const char *method, yajl_val params)
{
    if (strcmp(method, "Tracing.bufferUsage") == 0) {
        tracing->fullness = sm_json_number_at(params, "percentFull");
    } else if (strcmp(method, "Tracing.tracingComplete") == 0) {
        tracing->is_complete = true;
        tracing->overflowed = sm_json_true_at(params, "dataLossOccurred");
        sm_text_copy(sm_text_of(sm_json_string_at(params, "stream")), tracing->stream,
                     sizeof tracing->stream);
    }
}

static bool end_part(struct sm_tracing *tracing, struct sm_error *err)
{
    struct sm_link *link = tracing->page->link;
    tracing->is_complete = false;
    return sm_link_call(link, tracing->plan.scope, "Tracing.end", "{}", NULL, err) &&
           sm_link_wait(link, &tracing->is_complete, sm_after(HANDOVER_PATIENCE), "Tracing.end",
                        err);
}

/* One of the readers is NULL. */
static bool read_stream(struct sm_tracing *tracing, struct sm_trace_proto *proto,
                        struct sm_trace_json *json, struct sm_error *err)
{
    struct sm_link *link = tracing->page->link;
    struct sm_buffer params = {0}, decoded = {0};
    sm_buffer_printf(&params, "{\"size\":%d", PIECE);
    sm_json_string(&params, "handle", tracing->stream);
    sm_json_close(&params, '}');
    bool ok = true;
    for (bool ended = false; ok && !ended;) {
        yajl_val answer = NULL;
        ok = sm_link_call(link, tracing->plan.scope, "IO.read", sm_buffer_str(&params), &answer,
                          err);
        ended = sm_json_true_at(answer, "eof");
        struct sm_text piece = sm_text_of(sm_json_string_at(answer, "data"));
        if (sm_json_true_at(answer, "base64Encoded")) {
            decoded.len = 0;
            sm_base64_decode(&decoded, piece);
            piece = sm_buffer_text(&decoded);
        }
        ok = ok && (proto ? sm_trace_proto_feed(proto, piece, err)
                          : sm_trace_json_feed(json, piece, err));
        yajl_tree_free(answer);
    }
    link->post(link, tracing->plan.scope, "IO.close", sm_buffer_str(&params), NULL, 0);
    sm_buffer_destroy(&params);
    sm_buffer_destroy(&decoded);
    return ok;
}

static bool read_part(struct sm_tracing *tracing, struct sm_writer *writer, struct sm_error *err)
{
    struct sm_link *link = tracing->page->link;
    struct sm_trace_proto *proto = uses_proto(tracing) ? sm_trace_proto_new(&tracing->trace) : NULL;
    struct sm_trace_json *json = proto ? NULL : sm_trace_json_new(&tracing->trace, tracing->copy);
    bool cut_off = false;
    bool ok = (link->read_trace ? link->read_trace(link, json, err)
                                : read_stream(tracing, proto, json, err)) &&
              (proto || sm_trace_json_end(json, &cut_off, err));
    if (proto && sm_trace_proto_lost_events(proto) && !tracing->overflowed)
        sm_write_info(writer, "note_lost_events",
                      "The browser lost some trace events, so counts may be low.");
    sm_trace_proto_free(proto);
    sm_trace_json_free(json);
    sm_trace_flush(&tracing->trace, writer);
    /* What the browser sent is not the user's input. */
    if (!ok)
        err->code = SM_EXIT_UNMEASURED;
    return ok;
}

static void write_gap(struct sm_tracing *tracing, struct sm_writer *writer, int64_t from,
                      int64_t until)
{
    if (tracing->overflowed) {
        from = SM_MAX(SM_MIN(from, tracing->trace.context.last), tracing->part_began);
        sm_write_info(writer, "note_overflow",
                      "The trace buffer overflowed. Raise --trace-buffer.");
    }
    if (from >= until)
        return;
    sm_write(writer,
             &(struct sm_record){SM_RECORD_PAUSE, from, .pause = {SM_PAUSE_OFFLINE, until}});
    tracing->unobserved += until - from;
    char *note =
        sm_format("The trace was fetched in parts, and %.1f s between them were not observed.",
                  sm_to_seconds(tracing->unobserved));
    sm_write_info(writer, "note_parts", note);
    free(note);
}

bool sm_tracing_tend(struct sm_tracing *tracing, struct sm_writer *writer, struct sm_error *err)
{
    struct sm_link *link = tracing->page->link;
    int64_t stopped = sm_page_now(tracing->page);
    if (tracing->fullness < FULL_ENOUGH &&
        stopped - tracing->part_began < (link->read_trace ? WEBDRIVER_PART_MAX : PART_MAX))
        return true;
    /* Ctrl-C must not lose the part that is on its way. A WebDriver starts the next by itself. */
    sm_cleanup_begin();
    bool ended = link->read_trace || end_part(tracing, err);
    bool resumed = ended && (link->read_trace || begin_part(tracing, err));
    int64_t resumed_at = sm_page_now(tracing->page);
    bool read = ended && read_part(tracing, writer, err);
    sm_cleanup_end();
    if (link->read_trace)
        resumed_at = sm_page_now(tracing->page);
    write_gap(tracing, writer, stopped, resumed_at);
    tracing->part_began = resumed_at;
    return resumed && read;
}

bool sm_tracing_start(struct sm_tracing *tracing, struct sm_page *page,
                      const struct sm_tracing_plan *plan, struct sm_error *err)
{
    *tracing = (struct sm_tracing){*plan, page};
    struct sm_link *link = page->link;
    if (plan->copy_path &&
        !(tracing->copy = sm_trace_copy_open(plan->copy_path, plan->secrets, err)))
        return false;
    sm_trace_init(&tracing->trace, plan->secrets, true);
    /* A WebDriver has been tracing since its session began, set-up and logins included. */
    if ((link->read_trace ? link->read_trace(link, NULL, err) : begin_part(tracing, err)) &&
        sm_tracing_follow(tracing, INT64_MIN, err)) {
        tracing->part_began = sm_page_now(tracing->page);
        return true;
    }
    struct sm_error ignored;
    sm_trace_copy_close(tracing->copy, &ignored);
    sm_trace_destroy(&tracing->trace);
    return false;
}

bool sm_tracing_stop(struct sm_tracing *tracing, struct sm_writer *writer, struct sm_error *err)
{
    int64_t stopped = sm_page_now(tracing->page);
    tracing->trace.context.hangs = tracing->page->link->page_hangs;
    bool ok = (tracing->page->link->read_trace || end_part(tracing, err)) &&
              read_part(tracing, writer, err);
    write_gap(tracing, writer, stopped, stopped);
    sm_trace_finish(&tracing->trace, writer);
    struct sm_error late;
    ok &= sm_trace_copy_close(tracing->copy, ok ? err : &late);
    sm_trace_destroy(&tracing->trace);
    return ok;
}
