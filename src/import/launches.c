#include "import/launches.h"

#include <ctype.h>

#include "base/time.h"
#include "dumps/am_start.h"
#include "os/files.h"

static const char *why_no_time(const struct sm_am_start *start)
{
    if (start->status == SM_START_ERROR)
        return "The app did not start.";
    if (start->status == SM_START_TIMEOUT)
        return "The system gave up waiting for the first frame (Status: timeout). Look for the "
               "app's Displayed line in logcat.";
    if (start->total_ms > 0)
        return NULL;
    if (start->total_ms == 0 || start->warning.len)
        return "Nothing was launched, as when the app is in front already. Add -S to stop it "
               "first.";
    return "The output has no TotalTime. Start the app with `am start -W`.";
}

static void write_text(struct sm_writer *writer, const char *key, struct sm_text text, bool lowered)
{
    char *value = sm_text_dup(text);
    for (char *c = value; lowered && *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (text.len)
        sm_write_info(writer, key, value);
    free(value);
}

static const char *write_launch(const struct sm_am_start *start, const char *path,
                                struct sm_writer *writer)
{
    struct sm_text activity = start->activity.len ? start->activity : start->requested;
    struct sm_text package = activity;
    sm_text_cut(activity, "/", &package, NULL);
    sm_write_run(writer, 0, "launch", NULL);
    sm_write_info(writer, "file", sm_path_name(path));
    write_text(writer, "package", package, false);
    write_text(writer, "activity", activity, false);
    if (!sm_text_is(start->state, "UNKNOWN"))
        write_text(writer, "mode", start->state, true);
    const char *reason = why_no_time(start);
    if (reason) {
        char *whole =
            sm_format("%s%s%.*s", reason, start->error.len ? " " : "", SM_TEXT_ARGS(start->error));
        sm_write_missing(writer, "launch_ms", whole);
        free(whole);
    } else {
        sm_write_result(writer, 0, "launch_ms", (double)start->total_ms);
    }
    sm_write_missing(writer, "fully_drawn_ms",
                     "`am start -W` does not give it; `silkmeter launch` does.");
    sm_write_end(writer, reason ? 0 : SM_MIN(start->total_ms, SM_HOUR / SM_MS) * SM_MS);
    return reason;
}

const char *sm_saved_launches_write(struct sm_text text, const char *path, struct sm_writer *writer)
{
    struct sm_am_start start;
    /* Output without -W is still a run, which carries the reason. */
    sm_am_start_next(&text, &start);
    const char *reason = write_launch(&start, path, writer);
    while (sm_am_start_next(&text, &start))
        if (!write_launch(&start, path, writer))
            reason = NULL;
    return reason;
}
