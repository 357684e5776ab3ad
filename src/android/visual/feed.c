#include "android/visual/feed.h"

#include "base/escape.h"

#define MINICAP_PATIENCE (5 * SM_SECOND)
/* What minicap's delay may vary by, beyond the delay of its first picture. */
#define MINICAP_JITTER (50 * SM_MS)
#define SCREENCAP_BYTES_MAX ((size_t)160 << 20)

void sm_feed_close(struct sm_feed *feed)
{
    sm_stopwatch_close(&feed->stopwatch);
    sm_h264_stream_close(&feed->h264);
    sm_buffer_destroy(&feed->pending);
    sm_buffer_destroy(&feed->last_jpeg);
    *feed = (struct sm_feed){0};
}

static bool fail_ended(const struct sm_feed *feed, const char *program, struct sm_error *err)
{
    return sm_fail(err, "%s failed on the phone: %.*s. Check that the screen is on and unlocked.",
                   program, SM_TEXT_ARGS(sm_stopwatch_complaint(&feed->stopwatch)));
}

static bool take_h264(struct sm_feed *feed, const struct sm_packet *packet, struct sm_error *err)
{
    if (packet->kind == SM_PACKET_EXIT)
        return fail_ended(feed, "screenrecord", err);
    feed->now = packet->t;
    bool taken = packet->kind == SM_PACKET_DATA
                     ? sm_h264_stream_feed(&feed->h264, packet->t, packet->bytes, feed->screen, err)
                     : sm_h264_stream_flush(&feed->h264, feed->screen, err);
    feed->has_picture = feed->h264.frames > 0;
    return taken;
}

static void gather(struct sm_feed *feed, const struct sm_packet *packet)
{
    if (!feed->pending.len)
        feed->pending_since = packet->t;
    if (packet->kind == SM_PACKET_DATA)
        sm_buffer_append(&feed->pending, packet->bytes.data, packet->bytes.len);
    else if (packet->kind == SM_PACKET_PACKED) /* damage leaves a picture of the wrong size */
        sm_unpack(packet->bytes, &feed->pending);
}

static bool show_jpeg(struct sm_feed *feed, struct sm_text jpeg, struct sm_error *err)
{
    /* The first picture was waiting, so the time that it took is the delay of them all. */
    if (!feed->has_picture) {
        feed->latency = feed->pending_since - feed->stopwatch.began;
        feed->has_picture = true;
    }
    feed->last_jpeg.len = 0;
    sm_buffer_append(&feed->last_jpeg, jpeg.data, jpeg.len);
    return !feed->screen ||
           sm_screen_add_image(feed->screen, feed->pending_since - feed->latency, jpeg, err);
}

static bool take_minicap(struct sm_feed *feed, const struct sm_packet *packet, struct sm_error *err)
{
    if (packet->kind == SM_PACKET_EXIT)
        return sm_fail(err, "minicap closed its stream. Start it again.");
    gather(feed, packet);
    struct sm_text rest = sm_buffer_text(&feed->pending), jpeg;
    enum sm_parsed parsed;
    while ((parsed = sm_minicap_next(&feed->minicap, &rest, &jpeg)) == SM_PARSED) {
        if (!show_jpeg(feed, jpeg, err))
            return false;
        feed->pending_since = packet->t;
    }
    if (rest.len < feed->pending.len)
        sm_buffer_consume(&feed->pending, feed->pending.len - rest.len);
    /* A late tick means that the phone stalled, and minicap may have stalled as long. */
    int64_t now = packet->t - feed->latency;
    int64_t stall = SM_MAX(now - feed->now - SM_STOPWATCH_TICK, 0);
    feed->error = SM_MAX(feed->error, feed->latency + MINICAP_JITTER + stall);
    feed->now = now;
    return parsed != SM_PARSE_DAMAGE ||
           sm_fail(err, "The socket does not speak minicap's protocol. Check --minicap-socket.");
}

static bool show_screencap(struct sm_feed *feed, struct sm_error *err)
{
    static const enum AVPixelFormat formats[] = {
        [SM_RGBA] = AV_PIX_FMT_RGB0, [SM_RGBX] = AV_PIX_FMT_RGB0,
        [SM_RGB] = AV_PIX_FMT_RGB24, [SM_RGB_565] = AV_PIX_FMT_RGB565LE,
        [SM_BGRA] = AV_PIX_FMT_BGR0,
    };
    struct sm_screencap image;
    sm_buffer_reserve(&feed->pending, AV_INPUT_BUFFER_PADDING_SIZE); /* the scaler reads ahead */
    if (!sm_screencap_parse(sm_buffer_text(&feed->pending), &image))
        return fail_ended(feed, "screencap", err);
    /* The picture was taken between the program's start and its first output. */
    int64_t half = (feed->pending_since - feed->stopwatch.began) / 2;
    feed->now = feed->pending_since - half;
    feed->error = SM_MAX(feed->error, half);
    feed->has_picture = true;
    feed->pending.len = 0;

    AVFrame *frame = sm_frame_new();
    frame->width = image.width;
    frame->height = image.height;
    frame->format = formats[image.format];
    frame->data[0] = (uint8_t *)image.pixels;
    frame->linesize[0] = image.row_bytes;
    bool shown = sm_screen_add_frame(feed->screen, feed->now, frame, 0, err);
    sm_avutil.av_frame_free(&frame);
    return shown;
}

static bool take_screencap(struct sm_feed *feed, const struct sm_packet *packet,
                           struct sm_error *err)
{
    gather(feed, packet);
    return (packet->kind != SM_PACKET_EXIT && feed->pending.len < SCREENCAP_BYTES_MAX) ||
           show_screencap(feed, err);
}

bool sm_feed_pump(struct sm_feed *feed, int64_t deadline, struct sm_error *err)
{
    static bool (*const takers[])(struct sm_feed *, const struct sm_packet *, struct sm_error *) = {
        [SM_FEED_H264] = take_h264,
        [SM_FEED_MINICAP] = take_minicap,
        [SM_FEED_SCREENCAP] = take_screencap,
    };
    struct sm_packet packet;
    do {
        if (!sm_stopwatch_next(&feed->stopwatch, deadline, &packet, err) ||
            (packet.kind && !takers[feed->kind](feed, &packet, err)))
            return false;
    } while (packet.kind && sm_now() < deadline);
    return sm_stopwatch_check(&feed->stopwatch, err);
}

static bool start(struct sm_feed *feed, const struct sm_agent *agent, const char *arguments,
                  int64_t patience, struct sm_error *err)
{
    bool running = sm_stopwatch_start(&feed->stopwatch, agent, arguments, err);
    int64_t began = feed->now = feed->stopwatch.now;
    while (running && !feed->has_picture)
        running =
            feed->stopwatch.now - began < patience
                ? sm_feed_pump(feed, sm_after(10 * SM_MS), err)
                : sm_fail(err, "No picture of the screen came in %.0f s.", sm_to_seconds(patience));
    if (!running)
        sm_feed_close(feed);
    return running;
}

bool sm_feed_open_h264(struct sm_feed *feed, const struct sm_agent *agent, int width, int height,
                       struct sm_screen *screen, struct sm_error *err)
{
    *feed = (struct sm_feed){.kind = SM_FEED_H264, .screen = screen};
    char *arguments = sm_format(
        "watch screenrecord --size %dx%d --bit-rate 4000000 --output-format=h264 -", width, height);
    bool opened =
        sm_h264_stream_open(&feed->h264, err) && start(feed, agent, arguments, 10 * SM_SECOND, err);
    free(arguments);
    return opened;
}

bool sm_feed_open_screencap(struct sm_feed *feed, const struct sm_agent *agent,
                            struct sm_screen *screen, struct sm_error *err)
{
    *feed = (struct sm_feed){.kind = SM_FEED_SCREENCAP, .screen = screen};
    return start(feed, agent, "repeat screencap", SM_DEVICE_PATIENCE, err);
}

bool sm_feed_open_minicap(struct sm_feed *feed, const struct sm_agent *agent, const char *socket,
                          struct sm_error *err)
{
    *feed = (struct sm_feed){.kind = SM_FEED_MINICAP};
    struct sm_buffer arguments = {0};
    sm_buffer_puts(&arguments, "socket ");
    sm_escape_shell(&arguments, sm_text_of(socket));
    bool opened = start(feed, agent, sm_buffer_str(&arguments), MINICAP_PATIENCE, err) ||
                  sm_fail(err,
                          "%s minicap must be running and have no other client, and it sends its "
                          "first picture only once the screen has changed.",
                          err->text);
    sm_buffer_destroy(&arguments);
    return opened;
}

bool sm_feed_attach_minicap(struct sm_feed *feed, struct sm_screen *screen, struct sm_error *err)
{
    feed->screen = screen;
    feed->error = 0;
    return sm_screen_add_image(screen, feed->now, sm_buffer_text(&feed->last_jpeg), err);
}
