/* screenrecord: a frame when it starts, and one whenever the screen changes. */
#include "mp4.h"
#include "programs.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct recorder {
    int api, width, height, fd;
    int64_t limit_s;
    bool raw, verbose;
    unsigned frames;
    const struct canvas *canvas;
    struct mp4 mp4;
};

static volatile sig_atomic_t stopping;

static void stop(int signal_number)
{
    (void)signal_number;
    stopping = 1;
}

static void set_size(struct recorder *recorder, const char *size)
{
    recorder->width = (int)number(size);
    recorder->height = strchr(size, 'x') ? (int)number(strchr(size, 'x') + 1) : 0;
    if (recorder->width < BLOCK || recorder->width > BLOCK * MAX_BLOCKS ||
        recorder->height < BLOCK || recorder->height > BLOCK * MAX_BLOCKS)
        die("Invalid size '%s', must be width x height", size);
}

static const char *parse_options(struct recorder *recorder, struct args args)
{
    static const struct option options[] = {{"size", required_argument, NULL, 's'},
                                            {"bit-rate", required_argument, NULL, 'b'},
                                            {"time-limit", required_argument, NULL, 't'},
                                            {"output-format", required_argument, NULL, 'o'},
                                            {"verbose", no_argument, NULL, 'v'},
                                            {0}};
    for (int letter; (letter = getopt_long(args.count, args.values, "", options, NULL)) >= 0;) {
        if (letter == '?' || (letter == 'o' && recorder->api < 21))
            exit(2);
        if (letter == 's')
            set_size(recorder, optarg);
        if (letter == 't')
            recorder->limit_s = number(optarg);
        if (letter == 'o' && !same(optarg, "mp4") && !same(optarg, "h264"))
            die("Unknown format '%s'", optarg);
        recorder->raw |= letter == 'o' && same(optarg, "h264");
        recorder->verbose |= letter == 'v';
    }
    if (recorder->api < 34 && (recorder->limit_s < 1 || recorder->limit_s > 180))
        die("Time limit %lds outside acceptable range [1,180]", (long)recorder->limit_s);
    if (optind != args.count - 1)
        die("Must specify output file (see --help).");
    return args.values[optind];
}

static bool add_frame(struct recorder *recorder, struct picture picture)
{
    static struct bytes sample;
    sample.size = 0;
    recorder->canvas = paint(picture, recorder->width, recorder->height);
    if (recorder->raw && recorder->frames == 0) {
        put_big(&sample, 1, 4);
        h264_sps(&sample, recorder->canvas);
        put_big(&sample, 1, 4);
        h264_pps(&sample);
    }
    put_big(&sample, 1, 4);
    h264_frame(&sample, recorder->canvas, recorder->frames++);
    if (recorder->raw)
        return write_all(recorder->fd, sample.data, sample.size);
    patch_big32(&sample, 0, sample.size - 4);
    return mp4_add(&recorder->mp4, 0, picture.ns, &sample);
}

/* Winscope's tracks: each frame's time on the boot clock, in µs for version 1 and ns for 2. */
static bool add_time_track(struct mp4 *mp4, int version)
{
    const struct mp4_track *video = &mp4->tracks[0];
    int64_t boot_offset_ns = (clock_ns(CLOCK_BOOTTIME) - now_ns() + MS / 2) / MS * MS;
    struct bytes sample = {0};
    put_bytes(&sample, version == 1 ? "#VV1NSC0PET1ME!#" : "#VV1NSC0PET1ME2#", 16);
    if (version == 2) {
        put_little(&sample, 2, 4);
        put_little(&sample, (uint64_t)(clock_ns(CLOCK_REALTIME) - clock_ns(CLOCK_BOOTTIME)), 8);
    }
    put_little(&sample, video->count, 4);
    for (size_t i = 0; i < video->count; i++) {
        int64_t us = (video->samples[i].ns + boot_offset_ns) / US;
        put_little(&sample, (uint64_t)(version == 1 ? us : us * US), 8);
    }
    bool written = mp4_add(mp4, version, 0, &sample);
    free(sample.data);
    return written;
}

static bool record(struct recorder *recorder, const struct screen *screen)
{
    int64_t start_ns = now_ns() + 8 * MS; /* the next composition */
    sleep_until(start_ns);
    int64_t end_ns = recorder->limit_s ? start_ns + recorder->limit_s * SECOND : NEVER;
    size_t shown = screen_at(screen, start_ns);
    struct picture first = screen->pictures[shown];
    first.ns = start_ns;
    /* As in the real muxer, the header follows the first frame. */
    bool ok =
        (recorder->raw || mp4_begin(&recorder->mp4, recorder->fd)) && add_frame(recorder, first);
    for (bool last_round = false; ok && !last_round;) {
        sleep_until(now_ns() + 10 * MS);
        last_round = stopping || now_ns() >= end_ns;
        for (size_t current = screen_at(screen, now_ns()); ok && shown < current;)
            ok = add_frame(recorder, screen->pictures[++shown]);
    }
    return ok;
}

static bool finish(struct recorder *recorder)
{
    return (recorder->api < 30 || add_time_track(&recorder->mp4, 1)) &&
           (recorder->api < 33 || add_time_track(&recorder->mp4, 2)) &&
           mp4_end(&recorder->mp4, recorder->canvas);
}

int screenrecord_main(struct args args)
{
    struct recorder recorder = {
        .api = api_level(), .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .limit_s = 180};
    const char *path = parse_options(&recorder, args);
    const struct screen *screen = screen_open();
    signal(SIGINT, stop);
    signal(SIGHUP, stop);
    sleep_until(now_ns() + screen->screenrecord_delay_ns);
    bool to_stdout = recorder.raw && same(path, "-");
    recorder.fd = to_stdout ? STDOUT_FILENO : open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    if (recorder.fd < 0)
        die("Unable to open '%s': %s", path, strerror(errno));
    if (recorder.verbose)
        dprintf(
            STDOUT_FILENO,
            "Main display is %dx%d (orientation=0)\nConfiguring recorder for %dx%d video/avc at "
            "20.00Mbps\nContent area is %dx%d at offset x=0 y=0\n",
            SCREEN_WIDTH, SCREEN_HEIGHT, recorder.width, recorder.height, recorder.width,
            recorder.height);
    bool ok = record(&recorder, screen) && (recorder.raw || finish(&recorder));
    if (!ok)
        die("Failed writing data to muxer: %s", strerror(errno));
    if (recorder.verbose)
        printf("Encoder stopping; recorded %u frames\nStopping encoder and muxer\n",
               recorder.frames);
    return 0;
}
