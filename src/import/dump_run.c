#include "import/dump_run.h"

#include "base/time.h"
#include "import/kinds.h"
#include "os/files.h"

/* The compositor's frames are the true ones, so gfxinfo's count only without them. */
static struct sm_poll_span span_of_frames(const struct sm_dump_run *run)
{
    return run->polls.span.first ? run->polls.span : run->hwui.span;
}

bool sm_dump_run_add(struct sm_dump_run *run, const char *path, struct sm_text text, unsigned kinds,
                     struct sm_error *err)
{
    run->kinds |= kinds;
    if (!run->file_count++)
        run->file = path;
    if (kinds & SM_DUMP_LATENCY)
        sm_saved_polls_add(&run->polls, text);
    if (kinds & SM_DUMP_GFXINFO)
        sm_saved_hwui_add(&run->hwui, text, &run->app);
    sm_saved_readings_add(&run->readings, text, kinds, &run->app);
    if (run->app.rival[0])
        return sm_fail_input(
            err, "%s covers several apps, such as %s and %s. Choose one with --package.", path,
            run->app.package, run->app.rival);
    struct sm_poll_span span = span_of_frames(run);
    if (span.last - span.first > SM_DURATION_MAX)
        return sm_fail_input(err,
                             "The frames in %s are more than 7 days apart, so they are of "
                             "different runs or a row is cut off. Import each run by itself.",
                             path);
    return true;
}

static void write_info(const struct sm_dump_run *run, struct sm_writer *writer)
{
    char *files = run->file_count > 1
                      ? sm_format("%s and %zu more", sm_path_name(run->file), run->file_count - 1)
                      : sm_strdup(sm_path_name(run->file));
    sm_write_info(writer, "file", files);
    free(files);
    if (run->app.package[0])
        sm_write_info(writer, "package", run->app.package);
}

const char *sm_dump_run_write(struct sm_dump_run *run, struct sm_writer *writer)
{
    enum { READINGS = SM_DUMP_MEMINFO | SM_DUMP_BATTERY | SM_DUMP_THERMAL };
    struct sm_poll_span span = span_of_frames(run);
    if (span.first == span.last)
        span.last += sm_saved_readings_duration(&run->readings);
    sm_write_run(writer, span.first, "dump", NULL);
    write_info(run, writer);

    const char *reasons[3];
    size_t parts = 0;
    if (run->kinds & SM_DUMP_LATENCY)
        reasons[parts++] = sm_saved_polls_write(&run->polls, writer);
    if (run->kinds & SM_DUMP_GFXINFO)
        reasons[parts++] = sm_saved_hwui_write(&run->hwui, span, !run->polls.span.first, writer);
    if (run->kinds & READINGS)
        reasons[parts++] = sm_saved_readings_write(&run->readings, run->kinds, span, writer);
    sm_write_end(writer,
                 run->polls.span.first ? span.last : SM_MAX(span.last, run->hwui.written.shown));
    for (size_t i = 0; i < parts; i++)
        if (!reasons[i])
            return NULL;
    return parts ? reasons[0] : NULL;
}

void sm_dump_run_destroy(struct sm_dump_run *run)
{
    sm_saved_polls_destroy(&run->polls);
    sm_saved_hwui_destroy(&run->hwui);
    sm_saved_readings_destroy(&run->readings);
}
