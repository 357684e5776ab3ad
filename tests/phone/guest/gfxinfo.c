/* dumpsys gfxinfo, which a real phone runs inside the app. */
#include "services.h"

#include <string.h>

enum { FRAMESTATS_ROWS = 120, TABLE_ROWS = 128, UNREPORTED_PRESENTS = 3 };

void reset_hwui(struct app *app)
{
    memset(&app->hwui, 0, sizeof app->hwui);
    app->hwui.since_ns = world.now_ns;
    app->hwui.first_frame = app->hwui.first_untabled = app->frame_count;
}

bool process_matches(const struct process *process, const char *target)
{
    return process->pid && (same(process->name, target) || number(target) == process->pid);
}

void print_uptime(FILE *out)
{
    fprintf(out, "Uptime: %" PRId64 " Realtime: %" PRId64 "\n", world.now_ns / MS,
            clock_ns(CLOCK_BOOTTIME) / MS);
}

static int next_bucket_ms(int ms)
{
    return ms < 32    ? ms + 1
           : ms < 48  ? ms + 2
           : ms == 48 ? 53
           : ms < 133 ? ms + 4
           : ms < 150 ? 150
                      : ms + 50;
}

static uint32_t bucket_count(const struct hwui *hwui, int ms)
{
    uint32_t count = 0;
    for (int i = ms == 5 ? 0 : ms; i < next_bucket_ms(ms) && i < HISTOGRAM_MS; i++)
        count += hwui->histogram[i];
    return count;
}

static int percentile_ms(const struct hwui *hwui, uint64_t percent)
{
    int ms = 5;
    for (uint64_t seen = 0; next_bucket_ms(ms) < HISTOGRAM_MS; ms = next_bucket_ms(ms)) {
        seen += bucket_count(hwui, ms);
        if (seen * 100 > hwui->total * percent)
            break;
    }
    return ms;
}

static void print_summary(FILE *out, const struct hwui *hwui)
{
    static const unsigned percents[] = {50, 90, 95, 99};
    double janky_pct = hwui->total ? 100.0 * hwui->janky / hwui->total : 0;
    fprintf(out, "Stats since: %" PRId64 "ns\nTotal frames rendered: %u\n", hwui->since_ns,
            hwui->total);
    fprintf(out, "Janky frames: %u (%.2f%%)\n", hwui->janky, janky_pct);
    if (world.api >= 31)
        fprintf(out, "Janky frames (legacy): %u (%.2f%%)\n", 2 * hwui->janky, 2 * janky_pct);
    for (size_t i = world.api < 24; i < COUNT(percents); i++)
        fprintf(out, "%uth percentile: %dms\n", percents[i], percentile_ms(hwui, percents[i]));
    fprintf(out,
            "Number Missed Vsync: %u\nNumber High input latency: 0\nNumber Slow UI thread: %u\n"
            "Number Slow bitmap uploads: 0\nNumber Slow issue draw commands: 0\n",
            hwui->janky, hwui->janky);
    if (world.api >= 24) {
        fputs("HISTOGRAM:", out);
        for (int ms = 5; ms < HISTOGRAM_MS; ms = next_bucket_ms(ms))
            fprintf(out, " %dms=%u", ms, bucket_count(hwui, ms));
        fputc('\n', out);
    }
    if (world.api >= 30)
        fputs("50th gpu percentile: 2ms\n90th gpu percentile: 3ms\n", out);
    fputc('\n', out);
}

static void print_header(FILE *out)
{
    int api = world.api;
    fputs(api >= 31 ? "Flags,FrameTimelineVsyncId,IntendedVsync,Vsync,InputEventId,"
                    : "Flags,IntendedVsync,Vsync,OldestInputEvent,NewestInputEvent,",
          out);
    fputs("HandleInputStart,AnimationStart,PerformTraversalsStart,DrawStart,", out);
    if (api == 33 || api == 34) /* these label the pair the wrong way round */
        fputs("FrameDeadline,FrameInterval,FrameStartTime,", out);
    else if (api >= 31)
        fputs("FrameDeadline,FrameStartTime,FrameInterval,", out);
    fprintf(out,
            "%sSyncQueued,SyncStart,IssueDrawCommandsStart,SwapBuffers,FrameCompleted,%s%s%s%s\n",
            api >= 36 ? "WorkloadTarget," : "",
            api >= 26 ? "DequeueBufferDuration,QueueBufferDuration," : "",
            api >= 30 ? "GpuCompleted," : "",
            api >= 31 ? "SwapBuffersCompleted,DisplayPresentTime," : "",
            api >= 33 ? "CommandSubmissionCompleted," : "");
}

static void cell(FILE *out, int since_api, int64_t value)
{
    if (world.api >= since_api)
        fprintf(out, "%" PRId64 ",", value);
}

/* A late frame starts late, as when the UI thread was busy with something else. */
static void print_row(FILE *out, const struct app *app, size_t index)
{
    const struct frame *frame = &app->frames[index];
    int64_t intended = frame_intended_ns(frame);
    int64_t vsync = intended + frame->late_ns;
    int64_t done = frame_completed_ns(frame);
    int64_t step = (done - vsync) / 12;
    bool reported = index + UNREPORTED_PRESENTS < app->frame_count;
    cell(out, 0, index == app->surface.first_frame);
    cell(out, 31, 4000000 + (int64_t)index);
    cell(out, 0, intended);
    cell(out, 0, vsync);
    fputs(world.api >= 31 ? "0," : "9223372036854775807,0,", out);
    for (int stage = 1; stage <= 4; stage++)
        cell(out, 0, vsync + stage * step);
    cell(out, 31, intended + frame->period_ns);
    cell(out, 31, vsync + step / 2);
    cell(out, 31, frame->period_ns);
    cell(out, 36, frame->period_ns);
    for (int stage = 7; stage <= 10; stage++)
        cell(out, 0, vsync + stage * step);
    cell(out, 0, done);
    cell(out, 26, 57000);
    cell(out, 26, 160000);
    cell(out, 30, done);
    cell(out, 31, done - step);
    cell(out, 31, reported && world.api >= 33 ? frame->ns : 0);
    cell(out, 33, done - 2 * step);
    fputc('\n', out);
}

static size_t first_row(const struct app *app, size_t from, size_t ring)
{
    if (app->has_surface_view)
        return app->frame_count;
    if (from < app->surface.first_frame)
        from = app->surface.first_frame;
    return app->frame_count - from > ring ? app->frame_count - ring : from;
}

static void print_framestats(FILE *out, const struct app *app)
{
    fputs("\n---PROFILEDATA---\n", out);
    print_header(out);
    for (size_t i = first_row(app, app->hwui.first_frame, FRAMESTATS_ROWS); i < app->frame_count;
         i++)
        print_row(out, app, i);
    fputs("---PROFILEDATA---\n\n", out);
}

/* Each dump empties this table. */
static void print_table_in_ms(FILE *out, struct app *app)
{
    fputs("\tDraw\tProcess\tExecute\n", out);
    for (size_t i = first_row(app, app->hwui.first_untabled, TABLE_ROWS); i < app->frame_count;
         i++) {
        const struct frame *frame = &app->frames[i];
        double part_ms = (double)frame->period_ns / MS / 5;
        fprintf(out, "\t%.2f\t%.2f\t%.2f\n", part_ms + (double)frame->late_ns / MS, part_ms,
                part_ms);
    }
    app->hwui.first_untabled = app->frame_count;
}

static void print_window(FILE *out, struct app *app, bool framestats)
{
    fprintf(out, "\t%s/android.view.ViewRootImpl@%x%s\n", app->surface.title, object_hash(app, 6),
            world.api >= 21 ? " (visibility=0)" : "");
    if (world.hwui_profile)
        print_table_in_ms(out, app);
    if (world.api < 23 || !framestats)
        return;
    if (world.api >= 26)
        fprintf(out, "Window: %s\n", app->surface.title);
    print_summary(out, &app->hwui);
    print_framestats(out, app);
}

static void print_process(FILE *out, struct app *app, const struct process *process,
                          bool framestats)
{
    static const struct hwui no_frames;
    bool is_main = process == app->processes;
    bool has_window = is_main && app->surface.exists;
    fprintf(out, "\n** Graphics info for pid %d [%s] **\n\n", process->pid, process->name);
    if (world.api >= 23)
        print_summary(out, is_main ? &app->hwui : &no_frames);
    fputs(world.api >= 28 ? "Pipeline=Skia (OpenGL)\n"
                          : "Caches:\nTotal memory usage:\n  654464 bytes, 0.62 MB\n",
          out);
    if (world.api >= 16) {
        fputs("\nProfile data in ms:\n\n", out);
        if (has_window)
            print_window(out, app, framestats);
    }
    fputs("View hierarchy:\n\n", out);
    if (has_window)
        fprintf(out,
                "  %s/android.view.ViewRootImpl@%x\n  46 views, 104.67 kB of display lists\n\n",
                app->surface.title, object_hash(app, 6));
    fprintf(out, "\nTotal ViewRootImpl: %d\nTotal Views:        %d\n\n", has_window,
            has_window * 46);
}

static void dump_process(FILE *out, struct app *app, const struct process *process,
                         struct args args)
{
    note_app_work();
    /* From Android 12 the UI thread writes the dump, so a stalled app answers late. */
    if (world.api >= 31 && !app->has_surface_view && app->player.next_kind == FRAME_STALL)
        world_sleep_until(app->player.next_ns);
    print_process(out, app, process, has_arg(args, "framestats"));
    if (has_arg(args, "reset")) {
        note_state_change("gfxinfo", args);
        reset_hwui(app);
    }
}

void dump_gfxinfo(FILE *out, struct args args)
{
    bool found = false;
    FOR_EACH_APP (app) {
        FOR_EACH_PROCESS (process, app) {
            if (!process_matches(process, args.count ? arg(args, 0) : process->name))
                continue;
            if (!found) {
                fputs("Applications Graphics Acceleration Info:\n", out);
                print_uptime(out);
            }
            found = true;
            dump_process(out, app, process, args);
        }
    }
    if (!found)
        fprintf(out, "No process found for: %s\n", arg(args, 0));
}
