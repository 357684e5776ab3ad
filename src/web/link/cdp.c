#include "web/link/cdp.h"

#include "web/link/websocket.h"

enum { MESSAGE_MAX = 256 << 20 };

static struct sm_cdp *cdp_of(struct sm_link *link)
{
    return SM_CONTAINER(link, struct sm_cdp, link);
}

static void lose(struct sm_cdp *cdp)
{
    sm_link_fail(&cdp->link, "The browser ended or its connection broke, and its trace went with "
                             "it. Keep it open until silkmeter has finished.");
    cdp->link.is_closed = true;
}

static void transmit(struct sm_cdp *cdp, enum sm_websocket_opcode opcode, struct sm_text payload)
{
    struct sm_buffer bytes = {0};
    if (cdp->in == cdp->out) {
        unsigned char mask[4] = {0};
        uv_random(NULL, NULL, mask, sizeof mask, 0, NULL);
        sm_websocket_append(&bytes, opcode, payload, mask);
    } else {
        sm_buffer_append(&bytes, payload.data, payload.len);
        sm_buffer_char(&bytes, 0);
    }
    /* A deadline in the past queues the bytes; reading notices a broken connection. */
    sm_stream_write(cdp->out, bytes.data, bytes.len, 0);
    sm_buffer_destroy(&bytes);
}

static void post(struct sm_link *link, enum sm_scope_of_call scope, const char *method,
                 const char *params, struct sm_call *call, int64_t deadline)
{
    (void)deadline;
    struct sm_cdp *cdp = cdp_of(link);
    if (link->is_closed || (scope == SM_TO_PAGE && !link->session[0])) {
        sm_call_finish(call, NULL, "the tab is closed");
        return;
    }
    struct sm_buffer message = {0};
    sm_json_open(&message, NULL, '{');
    sm_json_int(&message, "id", ++cdp->last_id);
    sm_json_string(&message, "method", method);
    sm_json_raw(&message, "params", params);
    if (scope == SM_TO_PAGE)
        sm_json_string(&message, "sessionId", link->session);
    sm_json_close(&message, '}');
    if (call)
        sm_vector_push(&cdp->pending, (struct sm_cdp_pending){cdp->last_id, call});
    transmit(cdp, SM_WEBSOCKET_TEXT, sm_buffer_text(&message));
    sm_buffer_destroy(&message);
}

static void forget(struct sm_link *link, struct sm_call *call)
{
    struct sm_cdp *cdp = cdp_of(link);
    SM_EACH (pending, &cdp->pending) {
        if (pending->call == call) {
            *pending = cdp->pending.items[--cdp->pending.count];
            return;
        }
    }
}

static void take_answer(struct sm_cdp *cdp, yajl_val message)
{
    int64_t id = (int64_t)SM_MIN(SM_MAX(sm_json_number_at(message, "id"), 0), 1e15);
    SM_EACH (pending, &cdp->pending) {
        if (pending->id != id)
            continue;
        sm_call_finish(pending->call, sm_json_take(message, "result"),
                       sm_json_at(message, "error") ? sm_json_string_at(message, "error.message")
                                                    : NULL);
        forget(&cdp->link, pending->call);
        return;
    }
}

static void dispatch(struct sm_cdp *cdp)
{
    struct sm_link *link = &cdp->link;
    yajl_val message = sm_json_parse(sm_buffer_str(&cdp->message));
    cdp->message.len = 0;
    const char *session = sm_json_string_at(message, "sessionId");
    if (sm_json_at(message, "id"))
        take_answer(cdp, message);
    else if (link->on_event && (!*session || strcmp(session, link->session) == 0))
        link->on_event(link->context, sm_json_string_at(message, "method"),
                       sm_json_at(message, "params"));
    yajl_tree_free(message);
}

/* These two move bytes from *rest to the message, and say whether it is whole. */

static bool take_piped(struct sm_cdp *cdp, struct sm_text *rest)
{
    const char *end = rest->len ? memchr(rest->data, 0, rest->len) : NULL;
    size_t len = end ? (size_t)(end - rest->data) : rest->len;
    sm_buffer_append(&cdp->message, rest->data, len);
    *rest = sm_text_from(*rest, len + 1);
    return end != NULL;
}

static bool take_framed(struct sm_cdp *cdp, struct sm_text *rest)
{
    for (struct sm_websocket_frame frame; sm_websocket_take(rest, &frame);) {
        if (frame.opcode == SM_WEBSOCKET_CLOSE) {
            lose(cdp);
        } else if (frame.opcode == SM_WEBSOCKET_PING) {
            transmit(cdp, SM_WEBSOCKET_PONG, frame.payload);
        } else if (frame.opcode != SM_WEBSOCKET_PONG) {
            sm_buffer_append(&cdp->message, frame.payload.data, frame.payload.len);
            if (frame.is_last)
                return true;
        }
    }
    return false;
}

static void pump(struct sm_link *link, int64_t deadline)
{
    struct sm_cdp *cdp = cdp_of(link);
    while (!link->is_closed) {
        struct sm_text rest = sm_text_from(sm_buffer_text(&cdp->received), cdp->taken);
        bool whole = cdp->in == cdp->out ? take_framed(cdp, &rest) : take_piped(cdp, &rest);
        cdp->taken = cdp->received.len - rest.len;
        if (whole) {
            dispatch(cdp);
            return;
        }
        if (cdp->taken)
            sm_buffer_consume(&cdp->received, cdp->taken);
        cdp->taken = 0;
        enum sm_io io = sm_stream_read(cdp->in, &cdp->received, deadline);
        if (io == SM_IO_CLOSED || cdp->received.len + cdp->message.len > MESSAGE_MAX)
            lose(cdp);
        if (io != SM_IO_OK)
            return;
    }
}

void sm_cdp_init(struct sm_cdp *cdp, struct sm_stream *in, struct sm_stream *out)
{
    *cdp = (struct sm_cdp){{.post = post, .forget = forget, .pump = pump}, in, out};
}

void sm_cdp_destroy(struct sm_cdp *cdp)
{
    sm_vector_destroy(&cdp->pending);
    sm_buffer_destroy(&cdp->received);
    sm_buffer_destroy(&cdp->message);
}
