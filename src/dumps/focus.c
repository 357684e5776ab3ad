#include "dumps/focus.h"

#include "base/alloc.h"

/* A later kind says more surely what the user is looking at. */
enum evidence { NONE, FOCUSED_APP, RESUMED_IN_TASK, FOCUSED_WINDOW, RESUMED_ON_TOP };

/* The kind of line, leaving what follows its label in *line. */
static enum evidence recognize(struct sm_text *line)
{
    static const struct {
        const char *label;
        enum evidence evidence;
    } labels[] = {
        {"mFocusedApp=", FOCUSED_APP},        {"mResumedActivity:", RESUMED_IN_TASK},
        {"Resumed:", RESUMED_IN_TASK},        {"topResumedActivity=", RESUMED_IN_TASK},
        {"mCurrentFocus=", FOCUSED_WINDOW},   {"mFocusedActivity:", RESUMED_ON_TOP},
        {"ResumedActivity:", RESUMED_ON_TOP}, {"ACTIVITY ", RESUMED_IN_TASK},
    };
    for (size_t i = 0; i < SM_COUNT(labels); i++)
        if (sm_text_skip(line, labels[i].label))
            return labels[i].evidence;
    return NONE;
}

static struct sm_text before_brace(struct sm_text text)
{
    sm_text_cut(text, "}", &text, NULL);
    return text;
}

/* "...{4a2d6fd u0 com.example/.Main t8917}"; Android 4 has no user. */
static bool read_component(struct sm_text record, struct sm_focus *out)
{
    int64_t user = 0;
    struct sm_text word;
    while (sm_text_next_word(&record, &word)) {
        struct sm_text package;
        if (sm_text_cut(word, "/", &package, &word) && package.len) {
            *out = (struct sm_focus){package, before_brace(word), user, out->window};
            return true;
        }
        if (sm_text_skip(&word, "u") && sm_scan_count(word) != SM_ABSENT)
            user = sm_scan_count(word);
    }
    return false;
}

/* "Window{a4e8317 u0 TITLE}", or "Window{a4e8317 TITLE paused=false}" */
static void read_window_title(struct sm_text record, struct sm_text *title)
{
    if (!sm_text_skip(&record, "Window{") || !sm_scan_skip_words(&record, 1))
        return;
    struct sm_text after_user = record;
    if (sm_text_skip(&after_user, " u") && sm_scan_next_count(&after_user) != SM_ABSENT)
        record = after_user;
    sm_text_cut(record, " paused=", &record, NULL);
    *title = sm_text_trim(before_brace(record));
}

/* `activity top-resumed` prints one record's fields, without a line that calls it resumed. */
static bool read_lone_record(struct sm_text text, struct sm_focus *out)
{
    struct sm_text line;
    if (!sm_text_has(text, "TOP-RESUMED") ||
        !sm_text_cut(text, "mActivityComponent=", NULL, &line) || !read_component(line, out))
        return false;
    out->user = SM_MAX(0, sm_scan_count_after(text, "userId="));
    return true;
}

bool sm_focus_parse(struct sm_text text, struct sm_focus *out)
{
    struct sm_focus focus = {.window = sm_text_of("")};
    enum evidence best = NONE;
    struct sm_text line;
    for (struct sm_text rest = text; sm_scan_line(&rest, &line);) {
        enum evidence evidence = recognize(&line);
        if (evidence == FOCUSED_WINDOW && !focus.window.len)
            read_window_title(line, &focus.window);
        if (evidence > best && read_component(line, &focus))
            best = evidence;
    }
    if (best == NONE && !read_lone_record(text, &focus))
        return false;
    *out = focus;
    return true;
}

bool sm_focus_includes(struct sm_text text, const char *package)
{
    struct sm_focus focus = {0};
    if (sm_focus_parse(text, &focus) && sm_text_is(focus.package, package))
        return true;
    struct sm_text line;
    while (sm_scan_line(&text, &line))
        if (recognize(&line) != NONE && read_component(line, &focus) &&
            sm_text_is(focus.package, package))
            return true;
    return false;
}

enum sm_screen_state sm_screen_parse(struct sm_text text)
{
    static const struct {
        const char *label;
        const char *on;
    } signs[] = {
        {"mWakefulness=", "Awake"},  {"Display Power: state=", "ON"},
        {"mScreenOnFully=", "true"}, {"screenState=", "SCREEN_STATE_ON"},
        {"mScreenState=", "ON"},     {"mScreenOn=", "true"},
    };
    struct sm_text value;
    for (size_t i = 0; i < SM_COUNT(signs); i++)
        if (sm_text_cut(text, signs[i].label, NULL, &value))
            return sm_text_starts(value, signs[i].on) ? SM_SCREEN_ON : SM_SCREEN_OFF;
    /* Up to Android 4.1 it is a set of bits, of which the lowest is the screen's. */
    int64_t bits = sm_scan_count_after(text, "mPowerState=");
    if (bits == SM_ABSENT)
        return SM_SCREEN_UNKNOWN;
    return bits & 1 ? SM_SCREEN_ON : SM_SCREEN_OFF;
}
