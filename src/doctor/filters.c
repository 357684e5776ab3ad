#include "doctor/filters.h"

#include <ctype.h>

#include "dumps/getprop.h"

#define FILTER(name) \
    void sm_filter_##name(struct sm_buffer *out, \
                          const struct sm_redactor *redactor __attribute__((unused)), \
                          struct sm_text text)

static void put_line(struct sm_buffer *out, struct sm_text line)
{
    sm_buffer_append(out, line.data, line.len);
    sm_buffer_char(out, '\n');
}

/* `list` is of words that are apart by spaces. */
static bool any_of(const char *list, bool (*test)(struct sm_text, const char *),
                   struct sm_text text)
{
    char item[64];
    for (struct sm_text word, rest = sm_text_of(list); sm_text_next_word(&rest, &word);) {
        sm_text_copy(word, item, sizeof item);
        if (test(text, item))
            return true;
    }
    return false;
}

FILTER(nothing)
{
    sm_buffer_append(out, text.data, text.len);
}

FILTER(properties)
{
    static const char kept[] = "ro.product.manufacturer ro.product.model ro.product.cpu.abi "
                               "ro.product.cpu.abilist ro.build.id ro.build.type ro.hardware "
                               "ro.build.version.release ro.build.version.sdk ro.board.platform "
                               "ro.build.version.security_patch ro.soc.model debug.hwui.profile";
    struct sm_text name;
    struct sm_text value;
    while (sm_getprop_next(&text, &name, &value))
        if (any_of(kept, sm_text_is, name))
            sm_buffer_printf(out, "[%.*s]: [%.*s]\n", SM_TEXT_ARGS(name), SM_TEXT_ARGS(value));
}

/* An id, or a hash of up to eight hex digits. A longer number could be someone's. */
static bool is_id(struct sm_text word)
{
    bool has_digit = false;
    if (!sm_text_skip(&word, "u"))
        sm_text_skip(&word, "t");
    for (size_t i = 0; i < word.len; i++) {
        if (!isxdigit((unsigned char)word.data[i]))
            return false;
        has_digit |= isdigit((unsigned char)word.data[i]) != 0;
    }
    return has_digit && word.len <= 8;
}

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c & 0x80;
}

/* A window's title can be any text, such as a contact's name. So every word but Android's own, the
 * app's package and its class becomes "x". */
static void put_masked(struct sm_buffer *out, const struct sm_redactor *redactor,
                       struct sm_text line)
{
    static const char vocabulary[] =
        "RequestedLayerState parentId relativeParentId mirrorId handle z layerStack SurfaceView "
        "BLAST VRI Background for Bounds ActivityRecord ActivityRecordInputSink AppWindowToken "
        "Token token Task Window WindowToken Surface name animation leash Splash Screen Starting "
        "StatusBar NavigationBar NavigationBar0 NotificationShade InputMethod PopupWindow Display "
        "null paused true false visibility android.view.ViewRootImpl mFocusedApp mCurrentFocus "
        "mFocusedActivity mResumedActivity ResumedActivity Resumed topResumedActivity";
    bool is_own_class = false;
    while (line.len) {
        struct sm_text word = {line.data, 0};
        while (word.len < line.len && is_word_byte(line.data[word.len]))
            word.len++;
        bool is_own = word.len && sm_text_is(word, redactor->package);
        word.len += !word.len;
        if (!is_word_byte(word.data[0]) || is_own || is_own_class || is_id(word) ||
            any_of(vocabulary, sm_text_is, word))
            sm_buffer_append(out, word.data, word.len);
        else
            sm_buffer_char(out, 'x');
        line = sm_text_from(line, word.len);
        if (is_word_byte(word.data[0]))
            is_own_class = (is_own && sm_text_starts(line, "/")) ||
                           (is_own_class && sm_text_starts(line, "$"));
    }
    sm_buffer_char(out, '\n');
}

FILTER(layers)
{
    for (struct sm_text line; sm_text_next_line(&text, &line);)
        put_masked(out, redactor, line);
}

FILTER(focus)
{
    for (struct sm_text line; sm_scan_line(&text, &line);)
        if (any_of("mFocusedApp= mCurrentFocus= mFocusedActivity: mResumedActivity: Resumed: "
                   "ResumedActivity: topResumedActivity=",
                   sm_text_starts, line))
            put_masked(out, redactor, line);
}

FILTER(gfxinfo)
{
    for (struct sm_text line; sm_text_next_line(&text, &line);) {
        struct sm_text content = sm_text_trim(line);
        if (sm_text_has(content, "ViewRootImpl@") || sm_text_starts(content, "Window:"))
            put_masked(out, redactor, line);
        else if (!content.len || isdigit((unsigned char)content.data[0]) ||
                 any_of("Applications Uptime: ** Stats Total Janky Number HISTOGRAM: Pipeline= "
                        "Profile Draw ---PROFILEDATA--- Flags, Failure No",
                        sm_text_starts, content))
            put_line(out, line);
    }
}

/* What follows the figures lists the app's databases, which are often named after an account. */
FILTER(meminfo)
{
    bool in_figures = true;
    for (struct sm_text line; sm_text_next_line(&text, &line);) {
        struct sm_text content = sm_text_trim(line);
        if (any_of("Objects SQL DATABASES Asset", sm_text_starts, content))
            in_figures = false;
        in_figures |= sm_text_starts(content, "** MEMINFO");
        if (in_figures && !sm_text_has(content, "/"))
            put_line(out, line);
    }
}

FILTER(fields)
{
    for (struct sm_text line; sm_text_next_line(&text, &line);) {
        struct sm_text content = sm_text_trim(line);
        if (any_of("Current (UPDATES AC USB Wireless Dock Charge status: health: present: level: "
                   "scale: voltage: temperature: mWakefulness= mScreenOn mPowerState= mIsPowered=",
                   sm_text_starts, content) ||
            sm_text_starts(content, "Display Power:"))
            put_line(out, line);
    }
}

static bool is_the_apps(const struct sm_redactor *redactor, int64_t uid)
{
    enum { UIDS_PER_USER = 100000 };
    return uid != SM_ABSENT && uid % UIDS_PER_USER == redactor->app_id;
}

/* A row of the BPF table begins with its uid; one of xt_qtaguid has it after the tag. */
static int64_t uid_of_row(struct sm_text row)
{
    struct sm_text fields = row;
    int64_t first = sm_scan_next_count(&fields);
    if (first == SM_ABSENT || sm_scan_count(fields) != SM_ABSENT)
        return first;
    bool tagged = sm_scan_skip_words(&fields, 1) && sm_text_starts(fields, " 0x");
    return tagged && sm_scan_skip_words(&fields, 1) ? sm_scan_count(fields) : SM_ABSENT;
}

/* Only the app's rows, and without "ident=", which names Wi-Fi networks and the SIM. */
FILTER(traffic)
{
    bool in_history = false;
    for (struct sm_text line; sm_scan_line(&text, &line);) {
        if (sm_text_starts(line, "ident=")) {
            in_history = sm_text_cut(line, "] uid=", NULL, &line) &&
                         is_the_apps(redactor, sm_scan_count(line));
            if (in_history)
                sm_buffer_printf(out, "ident=[] uid=%.*s\n", SM_TEXT_ARGS(line));
        } else if (any_of("st= bucketStart=", sm_text_starts, line)
                       ? in_history
                       : sm_text_starts(line, "idx iface") || sm_text_starts(line, "uid rxBytes") ||
                             sm_text_ends(line, " stats:") || sm_text_ends(line, "Map:") ||
                             is_the_apps(redactor, uid_of_row(line))) {
            put_line(out, line);
        }
    }
}
