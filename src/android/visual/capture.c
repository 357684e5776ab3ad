#include "android/visual/capture.h"

#include "dumps/latency.h"
#include "os/interrupt.h"

#define PUMP_TIME (20 * SM_MS)
#define STILL_BEFORE (300 * SM_MS)
#define STILL_PATIENCE (4 * SM_SECOND)
enum { FEED_SIDE = 480, MACROBLOCK = 16, FIRST_WITH_STREAM = 21 };

static bool read_period(struct sm_capture *capture, struct sm_error *err)
{
    struct sm_shell_result answer = {0};
    struct sm_latency latency = {0};
    const struct sm_device *device = capture->agent->device;
    /* Android 4.0 would answer with its whole dump. */
    bool asked =
        device->api < 16 || sm_adb_shell(&device->adb, "dumpsys SurfaceFlinger --latency silkmeter",
                                         sm_after(SM_DEVICE_PATIENCE), &answer, err);
    struct sm_text text = sm_buffer_text(&answer.output);
    sm_latency_next(&text, &latency);
    capture->period = latency.period ? latency.period : SM_USUAL_PERIOD;
    sm_latency_destroy(&latency);
    sm_buffer_destroy(&answer.output);
    return asked;
}

bool sm_capture_open(struct sm_capture *capture, const struct sm_agent *agent,
                     const struct sm_capture_options *options, struct sm_error *err)
{
    *capture = (struct sm_capture){.agent = agent, .options = *options};
    capture->options.screen.status_bar = SM_STATUS_BAR_PRESENT;
    capture->one_encoder = agent->device->api < FIRST_WITH_STREAM;
    /* A bad image for --until should not cost a warm-up first. */
    struct sm_screen *trial = sm_screen_new(&options->screen, err);
    bool is_usable = trial;
    sm_screen_free(trial);
    return is_usable && read_period(capture, err);
}

void sm_capture_close(struct sm_capture *capture)
{
    sm_feed_close(&capture->feed);
    free(capture->fallback);
}

static bool make_live_screen(struct sm_capture *capture, int width, int height,
                             struct sm_error *err)
{
    capture->options.screen.full_width = width;
    capture->options.screen.full_height = height;
    capture->live = sm_screen_new(&capture->options.screen, err);
    return capture->live;
}

static bool begin_minicap(struct sm_capture *capture, struct sm_error *err)
{
    struct sm_feed *feed = &capture->feed;
    return (feed->has_picture ||
            sm_feed_open_minicap(feed, capture->agent, capture->options.minicap, err)) &&
           make_live_screen(capture, feed->minicap.real_width, feed->minicap.real_height, err) &&
           sm_feed_attach_minicap(feed, capture->live, err);
}

static int feed_side(int side, struct sm_screen_size size)
{
    int shorter = SM_MIN(size.width, size.height);
    int scaled = side * SM_MIN(FEED_SIDE, shorter) / shorter;
    return (scaled + MACROBLOCK / 2) / MACROBLOCK * MACROBLOCK;
}

/* Whether another way of capturing could do better. */
static bool may_fall_back(const struct sm_error *err)
{
    return err->code != SM_EXIT_INPUT && !sm_interrupted();
}

static bool begin_stock(struct sm_capture *capture, struct sm_error *err)
{
    const struct sm_agent *agent = capture->agent;
    struct sm_screen_size size = {0};
    if (!sm_screen_size_read(agent->device, &size, err))
        capture->one_encoder = true;
    if (!make_live_screen(capture, size.width, size.height, err))
        return false;
    bool records = !capture->options.screencap && !capture->fallback;
    if (records && !sm_screen_recorder_start(&capture->recorder, agent, err)) {
        if (!may_fall_back(err))
            return false;
        capture->fallback =
            sm_format("%s Screenshots are used instead, so the error is larger.", err->text);
        sm_say("%s", capture->fallback);
    } else if (records && !capture->one_encoder) {
        if (sm_feed_open_h264(&capture->feed, agent, feed_side(size.width, size),
                              feed_side(size.height, size), capture->live, err))
            return true;
        capture->one_encoder = true;
        if (!may_fall_back(err))
            return false;
    }
    return sm_feed_open_screencap(&capture->feed, agent, capture->live, err);
}

bool sm_capture_pump(struct sm_capture *capture, struct sm_error *err)
{
    return sm_feed_pump(&capture->feed, sm_after(PUMP_TIME), err);
}

/* The phone's time now, where the feed may still be catching up. */
static bool read_clock(const struct sm_capture *capture, int64_t *now, struct sm_error *err)
{
    struct sm_stopwatch clock;
    bool read = sm_stopwatch_start(&clock, capture->agent, "clocks", err);
    *now = clock.now;
    sm_stopwatch_close(&clock);
    return read;
}

bool sm_capture_begin(struct sm_capture *capture, struct sm_error *err)
{
    const struct sm_feed *feed = &capture->feed;
    int64_t began = feed->now;
    bool resumes = feed->has_picture;
    if (!(capture->options.minicap ? begin_minicap : begin_stock)(capture, err) ||
        (resumes && !read_clock(capture, &began, err)))
        return false;
    began = SM_MAX(began, feed->now);
    capture->rested = capture->was_still = false;
    while (!capture->was_still && feed->now - began < STILL_PATIENCE) {
        if (!sm_capture_pump(capture, err))
            return false;
        int64_t last = began;
        sm_screen_changed(capture->live, began, &last);
        capture->was_still = feed->now - last >= STILL_BEFORE;
    }
    return true;
}

bool sm_capture_await_rest(struct sm_capture *capture, int64_t began, int64_t ended,
                           struct sm_error *err)
{
    const struct sm_feed *feed = &capture->feed;
    int64_t rest = capture->options.rest;
    for (;;) {
        capture->rested = feed->now - ended >= rest &&
                          sm_screen_rests(capture->live, began - feed->error, feed->now, rest);
        if (capture->rested ||
            (feed->now >= ended && feed->now - began >= capture->options.timeout))
            return true;
        if (!sm_capture_pump(capture, err))
            return false;
    }
}

bool sm_capture_stop(struct sm_capture *capture, struct sm_phone_moment start, struct sm_error *err)
{
    if (!capture->recorder.stopwatch.stream)
        return true;
    sm_feed_close(&capture->feed);
    capture->recorded = sm_screen_new(&capture->options.screen, err);
    if (!capture->recorded)
        return false;
    sm_screen_skip_until(capture->recorded, start.t - start.error - STILL_BEFORE);
    return sm_screen_recorder_play(&capture->recorder, capture->period, capture->recorded, err);
}

static const char *method_name(const struct sm_capture *capture)
{
    if (!capture->recorded)
        return capture->options.minicap ? "minicap" : "screencap";
    return capture->recorder.has_track ? "screenrecord" : "screenrecord without device times";
}

bool sm_capture_write(struct sm_capture *capture, struct sm_phone_moment start,
                      struct sm_writer *writer, struct sm_error *err)
{
    const struct sm_screen_recorder *recorder = &capture->recorder;
    struct sm_watched watched = {
        .start = start.t,
        .end = capture->recorded ? recorder->stopped_at : capture->feed.now,
        .sends_every_change = capture->recorded || capture->options.minicap,
        .period = capture->period,
        .clock_error = start.error + (capture->recorded ? recorder->error : capture->feed.error),
        /* The recording may hold a last small change that the feed was too coarse to show. */
        .quiet = capture->options.rest / (capture->rested ? 2 : 1),
    };
    sm_write_info(writer, "capture", method_name(capture));
    if (capture->fallback)
        sm_write_info(writer, "note_capture", capture->fallback);
    if (!capture->was_still)
        sm_write_info(writer, "note_moving",
                      "The screen was already moving before the start, so the first change may "
                      "not be a response. Leave out what moves with --ignore or --region.");
    bool changed = sm_screen_write(capture->recorded ? capture->recorded : capture->live, &watched,
                                   writer, err);
    sm_write_end(writer, SM_MAX(watched.end, start.t));
    return changed;
}

void sm_capture_end(struct sm_capture *capture)
{
    sm_screen_recorder_close(&capture->recorder);
    if (!capture->options.minicap)
        sm_feed_close(&capture->feed);
    sm_screen_free(capture->live);
    sm_screen_free(capture->recorded);
    capture->feed.screen = capture->live = capture->recorded = NULL;
}
