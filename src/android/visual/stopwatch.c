#include "android/visual/stopwatch.h"

#include "dumps/scan.h"

enum { HEADER_MAX = 2048, SAID_MAX = 4096 };

enum sm_parsed sm_packet_parse(struct sm_text *rest, struct sm_packet *out)
{
    struct sm_text header, body;
    if (!sm_text_cut(*rest, "\n", &header, &body))
        return rest->len < HEADER_MAX ? SM_PARSE_NEEDS_MORE : SM_PARSE_DAMAGE;
    struct sm_text numbers = sm_text_from(header, 1);
    int64_t t, len;
    if (!sm_text_starts(numbers, " ") || !header.data[0] || !sm_text_next_int(&numbers, &t) ||
        !sm_text_to_int(numbers, &len) || !sm_scan_is_time(t) || len < 0 || len > SM_PACKET_MAX)
        return SM_PARSE_DAMAGE;
    if (body.len < (size_t)len)
        return SM_PARSE_NEEDS_MORE;
    *out = (struct sm_packet){
        (enum sm_packet_kind)(uint8_t)header.data[0], t, {body.data, (size_t)len}};
    *rest = sm_text_from(body, (size_t)len);
    return SM_PARSED;
}

static struct sm_stream *open_stream(const struct sm_agent *agent, const char *arguments,
                                     struct sm_error *err)
{
    const struct sm_device *device = agent->device;
    char *service = sm_format("%s:%s --keep stopwatch %s", device->api >= 21 ? "exec" : "shell",
                              agent->path, arguments);
    struct sm_stream *stream =
        sm_adb_stream(&device->adb, service, sm_after(SM_DEVICE_PATIENCE), err);
    free(service);
    return stream;
}

bool sm_stopwatch_start(struct sm_stopwatch *stopwatch, const struct sm_agent *agent,
                        const char *arguments, struct sm_error *err)
{
    *stopwatch = (struct sm_stopwatch){.stream = open_stream(agent, arguments, err)};
    stopwatch->heard_at = sm_now();
    struct sm_packet clocks;
    if (stopwatch->stream && sm_stopwatch_await(stopwatch, &clocks, err))
        return true;
    sm_stopwatch_close(stopwatch);
    return false;
}

void sm_stopwatch_close(struct sm_stopwatch *stopwatch)
{
    sm_stream_close(stopwatch->stream);
    sm_buffer_destroy(&stopwatch->input);
    sm_buffer_destroy(&stopwatch->said);
    *stopwatch = (struct sm_stopwatch){0};
}

static void note(struct sm_stopwatch *stopwatch, const struct sm_packet *packet)
{
    struct sm_text bytes = packet->bytes;
    stopwatch->now = SM_MAX(stopwatch->now, packet->t);
    stopwatch->heard_at = sm_now();
    if (packet->kind == SM_PACKET_CLOCKS) {
        sm_text_next_int(&bytes, &stopwatch->boot_offset);
        sm_text_next_int(&bytes, &stopwatch->unix_offset);
    } else if (packet->kind == SM_PACKET_BEGIN) {
        stopwatch->began = packet->t;
        stopwatch->exited = false;
    } else if (packet->kind == SM_PACKET_EXIT) {
        stopwatch->exited = true;
        sm_text_next_int(&bytes, &stopwatch->status);
    } else if (packet->kind == SM_PACKET_SAID && stopwatch->said.len < SAID_MAX) {
        sm_buffer_append(&stopwatch->said, bytes.data, bytes.len);
    }
}

/* In place of a packet come the agent's error line, or the shell's. */
static bool fail_with(struct sm_text rest, struct sm_error *err)
{
    struct sm_text line = rest;
    sm_text_next_line(&rest, &line);
    int64_t ignored;
    if (sm_text_starts(line, "error "))
        return sm_agent_answer_parse(line, &ignored, err);
    return sm_fail(err, "The agent failed on the phone: %.*s. Try 'silkmeter doctor'.",
                   (int)SM_MIN(line.len, (size_t)200), line.data);
}

bool sm_stopwatch_next(struct sm_stopwatch *stopwatch, int64_t deadline, struct sm_packet *out,
                       struct sm_error *err)
{
    *out = (struct sm_packet){0};
    for (;;) {
        struct sm_text rest = sm_text_from(sm_buffer_text(&stopwatch->input), stopwatch->taken);
        enum sm_parsed parsed = sm_packet_parse(&rest, out);
        if (parsed == SM_PARSE_DAMAGE)
            return fail_with(rest, err);
        if (parsed == SM_PARSED) {
            stopwatch->taken = stopwatch->input.len - rest.len;
            note(stopwatch, out);
            return true;
        }
        sm_buffer_consume(&stopwatch->input, stopwatch->taken);
        stopwatch->taken = 0;
        enum sm_io io = sm_stream_read(stopwatch->stream, &stopwatch->input, deadline);
        if (io != SM_IO_OK)
            return io == SM_IO_TIMEOUT || sm_adb_fail_io(io, err);
    }
}

bool sm_stopwatch_await(struct sm_stopwatch *stopwatch, struct sm_packet *out, struct sm_error *err)
{
    return sm_stopwatch_next(stopwatch, sm_after(SM_DEVICE_PATIENCE), out, err) &&
           (out->kind || sm_adb_fail_io(SM_IO_TIMEOUT, err));
}

bool sm_stopwatch_check(const struct sm_stopwatch *stopwatch, struct sm_error *err)
{
    return sm_now() - stopwatch->heard_at < SM_DEVICE_PATIENCE ||
           sm_adb_fail_io(SM_IO_TIMEOUT, err);
}

struct sm_text sm_stopwatch_complaint(const struct sm_stopwatch *stopwatch)
{
    struct sm_text rest = sm_buffer_text(&stopwatch->said), line;
    return sm_scan_line(&rest, &line) ? line : sm_text_of("it gave no reason");
}

bool sm_agent_lend(struct sm_lent_agent *lent, const struct sm_device *device, struct sm_error *err)
{
    if (!sm_agent_place(&lent->agent, device, err))
        return false;
    char *arguments = sm_format("hold %s", lent->agent.path);
    bool held = sm_stopwatch_start(&lent->holder, &lent->agent, arguments, err);
    free(arguments);
    if (!held)
        sm_agent_remove(&lent->agent);
    return held;
}

void sm_agent_take_back(struct sm_lent_agent *lent)
{
    sm_agent_remove(&lent->agent);
    sm_stopwatch_close(&lent->holder);
}
