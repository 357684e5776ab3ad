#include "cli/progress.h"

#include "base/escape.h"
#include "report/terminal.h"

/* The cursor rests at the start of the figures, so erasing what follows it removes them. */
#define ERASE "\r\033[J"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"
#define CURSOR_UP "\033[A"

#define REFRESH_INTERVAL (500 * SM_MS)
#define STALE_AFTER (2 * SM_SECOND)
#define LINE_INTERVAL_MIN (2 * SM_SECOND)
#define LINE_INTERVAL_MAX SM_MINUTE

void sm_progress_init(struct sm_progress *progress, const struct sm_fleet *fleet, bool in_place)
{
    *progress = (struct sm_progress){
        .fleet = fleet,
        .recordings = sm_alloc(fleet->count, sizeof *progress->recordings),
        .in_place = in_place,
        .began_at = sm_now(),
        .refresh_at = sm_after(REFRESH_INTERVAL),
        .line_at = sm_after(LINE_INTERVAL_MIN),
    };
}

/* The time shown goes on while no records come, as with a long interval or the cable out. */
static void advance(struct sm_run *run, int64_t elapsed)
{
    int64_t now = run->range.from + elapsed - STALE_AFTER;
    if (run->ended || now <= run->range.to)
        return;
    sm_run_add(run, &(struct sm_record){SM_RECORD_SAMPLE, now, .sample.of = ""});
    sm_run_settle(run);
}

static void put_figures(struct sm_buffer *out, const struct sm_member *member, int64_t elapsed,
                        struct sm_recording *recording)
{
    struct sm_error ignored;
    if (!recording->reader.path &&
        !sm_recording_follow(recording, member->writer->path, &ignored)) {
        *recording = (struct sm_recording){0};
        return;
    }
    sm_recording_refresh(recording);
    SM_EACH (run, &recording->runs) {
        advance(*run, elapsed);
        sm_status_text(out, *run);
        sm_run_forget(*run);
    }
    if (!sm_session_is_connected(member->session) && !sm_session_is_over(member->session))
        sm_buffer_puts(out, "  (waiting for the phone)");
}

/* Returns the number of lines; the last has no line feed. */
static size_t put_lines(struct sm_buffer *out, struct sm_progress *progress)
{
    const struct sm_fleet *fleet = progress->fleet;
    size_t lines = 0;
    SM_EACH (member, fleet) {
        if (!member->session)
            continue;
        sm_buffer_puts(out, lines++ ? "\n" : "");
        if (fleet->count > 1) {
            sm_escape_terminal(out, sm_text_of(member->device->adb.serial));
            sm_buffer_puts(out, "  ");
        }
        put_figures(out, member, sm_now() - progress->began_at,
                    &progress->recordings[member - fleet->items]);
    }
    return lines;
}

void sm_progress_update(struct sm_progress *progress)
{
    int64_t now = sm_now();
    if (now < progress->refresh_at)
        return;
    progress->refresh_at = now + REFRESH_INTERVAL;
    struct sm_buffer out = {0};
    size_t lines = put_lines(&out, progress);
    if (progress->in_place) {
        for (; lines > 1; lines--)
            sm_buffer_puts(&out, CURSOR_UP);
        fprintf(stderr, ERASE WRAP_OFF "%s" WRAP_ON "\r", sm_buffer_str(&out));
    } else if (now >= progress->line_at) {
        int64_t interval = SM_MAX((now - progress->began_at) / 4, LINE_INTERVAL_MIN);
        progress->line_at = now + SM_MIN(interval, LINE_INTERVAL_MAX);
        fprintf(stderr, "%s\n", sm_buffer_str(&out));
    }
    fflush(stderr);
    sm_buffer_destroy(&out);
}

void sm_progress_destroy(struct sm_progress *progress)
{
    if (progress->in_place)
        fputs(ERASE, stderr);
    fflush(stderr);
    for (size_t i = 0; i < progress->fleet->count; i++)
        if (progress->recordings[i].reader.path)
            sm_recording_destroy(&progress->recordings[i]);
    free(progress->recordings);
}

void sm_progress_interject(const char *news)
{
    fputs(ERASE, stderr);
    sm_say("%s", news);
}
