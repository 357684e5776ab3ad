#include "android/visual/recorder.h"

#include <errno.h>

#include "android/visual/moment.h"
#include "os/files.h"
#include "video/file.h"

static bool fail_ended(const struct sm_screen_recorder *recorder, struct sm_error *err)
{
    return sm_fail(err, "screenrecord failed on the phone: %.*s.",
                   SM_TEXT_ARGS(sm_stopwatch_complaint(&recorder->stopwatch)));
}

bool sm_screen_recorder_start(struct sm_screen_recorder *recorder, const struct sm_agent *agent,
                              struct sm_error *err)
{
    *recorder = (struct sm_screen_recorder){0};
    char *arguments = sm_format("record %s.mp4 screenrecord --bit-rate 20000000 %s.mp4",
                                agent->path, agent->path);
    bool running = sm_stopwatch_start(&recorder->stopwatch, agent, arguments, err);
    free(arguments);
    while (running && !recorder->filled_at) {
        struct sm_packet packet;
        running = sm_stopwatch_await(&recorder->stopwatch, &packet, err) &&
                  (packet.kind != SM_PACKET_EXIT || fail_ended(recorder, err));
        if (packet.kind == SM_PACKET_ABSENT)
            recorder->absent_at = packet.t;
        if (packet.kind == SM_PACKET_FILLED)
            recorder->filled_at = packet.t;
    }
    if (!running)
        sm_screen_recorder_close(recorder);
    return running;
}

void sm_screen_recorder_close(struct sm_screen_recorder *recorder)
{
    sm_stopwatch_close(&recorder->stopwatch);
}

static bool fail_to_save(const char *path, struct sm_error *err)
{
    return sm_fail(err, "Cannot save the screen's video as %s: %s.", path, strerror(errno));
}

static bool save(struct sm_screen_recorder *recorder, const char *path, struct sm_error *err)
{
    struct sm_stopwatch *stopwatch = &recorder->stopwatch;
    FILE *file = fopen(path, "wb");
    if (!file)
        return fail_to_save(path, err);
    /* If this fails, the recorder has ended by itself, and what it sent says why. */
    sm_stream_write(stopwatch->stream, "\n", 1, sm_after(SM_DEVICE_PATIENCE));
    bool saved = true;
    while (saved && !stopwatch->exited) {
        struct sm_packet packet;
        saved = sm_stopwatch_await(stopwatch, &packet, err);
        if (packet.kind == SM_PACKET_STOPPED)
            recorder->stopped_at = packet.t;
        if (packet.kind == SM_PACKET_DATA &&
            fwrite(packet.bytes.data, 1, packet.bytes.len, file) != packet.bytes.len)
            saved = fail_to_save(path, err);
    }
    return fclose(file) == 0 ? saved : fail_to_save(path, err);
}

/* Before Android 11 a video has no times but relative ones. screenrecord attaches to the display
 * just before it creates its file, and writes to that once the encoder has begun, which some
 * encoders do a composition or two ahead of their first frame. */
static void tie_to_clock(struct sm_screen_recorder *recorder, struct sm_video_file *file,
                         int64_t period)
{
    const struct sm_time_track *track = &file->container.track;
    recorder->has_track = track->version;
    if (recorder->has_track) {
        file->shift = track->counts_sleep ? -recorder->stopwatch.boot_offset : 0;
        return;
    }
    struct sm_phone_moment first =
        sm_phone_moment_between(recorder->absent_at - period, recorder->filled_at + 3 * period);
    recorder->error = first.error;
    file->shift = first.t;
    file->shift_to_first = true;
}

static bool play(struct sm_screen_recorder *recorder, const char *path, int64_t period,
                 struct sm_screen *screen, struct sm_error *err)
{
    struct sm_video_file file;
    if (!sm_video_file_open(&file, path, err))
        return err->code == SM_EXIT_INPUT ? fail_ended(recorder, err) : false;
    tie_to_clock(recorder, &file, period);
    bool played = sm_video_file_play(&file, screen, err);
    sm_video_file_close(&file);
    return played;
}

bool sm_screen_recorder_play(struct sm_screen_recorder *recorder, int64_t period,
                             struct sm_screen *screen, struct sm_error *err)
{
    char *folder = sm_folder_make_temporary(err);
    if (!folder)
        return false;
    char *path = sm_format("%s/screen.mp4", folder);
    bool played = save(recorder, path, err) && play(recorder, path, period, screen, err);
    if (!played)
        err->code = SM_EXIT_UNMEASURED;
    sm_path_remove(folder);
    free(path);
    free(folder);
    return played;
}
