#include "android/visual/start.h"

#include "base/time.h"
#include "dumps/am_start.h"
#include "dumps/logcat.h"

/* Every time zone is a whole number of these away from UTC. */
#define ZONE_STEP (15 * SM_MINUTE)
/* The system logs a start this soon after it has begun to count. */
#define LOG_LAG (5 * SM_MS)

const char *sm_launch_mode_name(enum sm_launch_mode mode)
{
    static const char *const names[] = {"cold", "warm", "hot"};
    return names[mode];
}

void sm_start_init(struct sm_start *start, const char *package, int64_t began, int64_t unix_offset)
{
    *start = (struct sm_start){.package = package, .began = began, .unix_offset = unix_offset};
    start->answered = start->logged_start = start->total = start->displayed_total = SM_ABSENT;
    start->fully_drawn = start->last_displayed_at = SM_ABSENT;
}

void sm_start_read_answer(struct sm_start *start, struct sm_text output, int64_t t)
{
    struct sm_am_start answer;
    struct sm_text rest = output, line = sm_text_of("am start gave no answer");
    start->answered = t;
    if (!sm_am_start_next(&rest, &answer)) {
        while (sm_scan_line(&output, &line) && sm_text_starts(line, "Starting:"))
            continue;
        answer.error = line;
    }
    sm_text_copy(answer.error, start->error, sizeof start->error);
    sm_text_copy(answer.state, start->state, sizeof start->state);
    if (answer.activity.len)
        sm_text_copy(answer.activity, start->activity, sizeof start->activity);
    start->timed_out = answer.status == SM_START_TIMEOUT;
    start->brought_to_front = sm_text_has(answer.warning, "brought to the front");
    start->was_on_top = sm_text_has(answer.warning, "top-most instance");
    if (!start->timed_out && answer.total_ms > 0 && answer.total_ms < SM_DURATION_MAX / SM_MS)
        start->total = answer.total_ms * SM_MS;
}

/* "01-02 14:07:31.250" is local time, so only its place within a quarter of an hour is used. */
static bool read_stamp(const struct sm_start *start, struct sm_text line, int64_t *t)
{
    int64_t minutes, seconds;
    if (!sm_text_cut(line, ":", NULL, &line) || !sm_text_next_int(&line, &minutes) ||
        !sm_text_skip(&line, ":") || !sm_scan_next_decimal(&line, SM_SECOND, &seconds) ||
        minutes < 0 || minutes > 59 || seconds > SM_MINUTE)
        return false;
    int64_t earliest = start->began - SM_MS; /* stamps are cut to milliseconds */
    int64_t place = minutes * SM_MINUTE + seconds - start->unix_offset % ZONE_STEP - earliest;
    *t = earliest + (place % ZONE_STEP + ZONE_STEP) % ZONE_STEP;
    return true;
}

/* Whether the text has the package as a whole name, followed by one of some characters. */
static bool names_package(struct sm_text text, const char *package, const char *followers)
{
    for (struct sm_text before; sm_text_cut(text, package, &before, &text);)
        if ((!before.len || strchr(" =:", before.data[before.len - 1])) && text.len &&
            strchr(followers, text.data[0]))
            return true;
    return false;
}

static void note_start(struct sm_start *start, int64_t t)
{
    if (start->logged_start == SM_ABSENT || t < start->logged_start)
        start->logged_start = SM_MAX(t, start->began);
}

static void read_event(struct sm_start *start, const struct sm_log_event *event, int64_t t)
{
    if (!names_package(event->subject, start->package, "/"))
        return;
    if (event->kind == SM_LOG_FULLY_DRAWN && start->fully_drawn == SM_ABSENT) {
        /* Behind a splash activity the system counts anew. */
        bool counts_anew = start->last_displayed_at != SM_ABSENT;
        start->fully_drawn = counts_anew ? t - sm_start_moment(start).t : event->total;
    } else if (event->kind == SM_LOG_DISPLAYED && start->displayed_total == SM_ABSENT) {
        start->displayed_total = event->total;
        note_start(start, t - event->total);
        if (!*start->activity)
            sm_text_copy(event->subject, start->activity, sizeof start->activity);
    } else if (event->kind == SM_LOG_DISPLAYED) {
        start->last_displayed_at = t;
        sm_text_copy(event->subject, start->last_activity, sizeof start->last_activity);
    }
}

void sm_start_read_log(struct sm_start *start, struct sm_text line, int64_t t)
{
    struct sm_log_line log;
    struct sm_log_event event;
    int64_t stamp;
    if (!sm_log_line_parse(line, &log) || !read_stamp(start, line, &stamp) || stamp > t + SM_MS)
        return;
    if (sm_log_event_parse(&log, &event))
        read_event(start, &event, stamp);
    else if (sm_text_starts(log.message, "START ") &&
             names_package(log.message, start->package, "/"))
        note_start(start, stamp);
    else if (sm_text_starts(log.message, "Start proc ") && sm_text_has(log.message, "activity") &&
             names_package(log.message, start->package, "/"))
        start->started_process = true;
}

int64_t sm_start_duration(const struct sm_start *start)
{
    return start->total != SM_ABSENT ? start->total : start->displayed_total;
}

struct sm_phone_moment sm_start_moment(const struct sm_start *start)
{
    int64_t latest = start->answered - SM_MAX(start->total, 0);
    if (start->logged_start == SM_ABSENT)
        return sm_phone_moment_between(start->began, SM_MAX(latest, start->began));
    bool is_sooner = start->total != SM_ABSENT && latest < start->logged_start;
    return (struct sm_phone_moment){is_sooner ? latest : start->logged_start, LOG_LAG};
}

const char *sm_start_other_kind(const struct sm_start *start, enum sm_launch_mode wanted)
{
    if (start->was_on_top)
        return "no start, for the app was in front";
    if (sm_text_is(sm_text_of(start->state), "RELAUNCH"))
        return "a relaunch";
    /* Before Android 10 the system does not name the kind, but shows it. */
    enum sm_launch_mode kind = start->started_process || wanted == SM_LAUNCH_COLD ? SM_LAUNCH_COLD
                               : start->brought_to_front                          ? SM_LAUNCH_HOT
                                                                                  : SM_LAUNCH_WARM;
    for (enum sm_launch_mode mode = SM_LAUNCH_COLD; mode <= SM_LAUNCH_HOT; mode++)
        if (sm_text_is_caseless(sm_text_of(start->state), sm_launch_mode_name(mode)))
            kind = mode;
    static const char *const kinds[] = {"a cold start", "a warm start", "a hot start"};
    return kind == wanted ? NULL : kinds[kind];
}
