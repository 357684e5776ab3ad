#include "dumps/logcat.h"

#include "base/alloc.h"
#include "base/time.h"

static bool is_level(char c)
{
    return c && strchr("VDIWEF", c);
}

/* "TAG( 1648): MESSAGE", "TAG(system: 1648): MESSAGE" or "TAG: MESSAGE" */
static bool read_tag(struct sm_text text, bool may_hold_pid, struct sm_log_line *out)
{
    struct sm_text ids;
    if (may_hold_pid && sm_text_cut(text, "):", &ids, &out->message) &&
        sm_scan_cut_last(ids, '(', &out->tag, &ids) && !sm_text_has(out->tag, ": ")) {
        sm_text_cut(ids, ":", NULL, &ids);
        out->pid = sm_scan_count(ids);
    } else if (!sm_text_cut(text, ": ", &out->tag, &out->message) &&
               !sm_text_cut(text, ":", &out->tag, &out->message)) {
        return false;
    }
    out->tag = sm_text_trim(out->tag);
    out->message = sm_text_trim(out->message);
    return true;
}

bool sm_log_line_parse(struct sm_text line, struct sm_log_line *out)
{
    enum { WORDS_BEFORE_LEVEL = 6 }; /* date, time, zone, uid, pid and tid */
    struct sm_log_line log = {.time = SM_ABSENT, .pid = SM_ABSENT, .tid = SM_ABSENT};
    int64_t last_two[2] = {SM_ABSENT, SM_ABSENT};
    struct sm_text word;
    const char *end = line.data + line.len;
    for (size_t i = 0; i <= WORDS_BEFORE_LEVEL && sm_text_next_word(&line, &word); i++) {
        bool has_slash = word.len > 1 && word.data[1] == '/';
        bool follows_ids = word.len == 1 && last_two[0] != SM_ABSENT && last_two[1] != SM_ABSENT;
        if (is_level(word.data[0]) && (has_slash || follows_ids)) {
            log.level = word.data[0];
            if (follows_ids) {
                log.pid = last_two[0];
                log.tid = last_two[1];
            }
            struct sm_text tail = {word.data, (size_t)(end - word.data)};
            if (!read_tag(sm_text_from(tail, 2), has_slash, &log))
                return false;
            *out = log;
            return true;
        }
        last_two[0] = last_two[1];
        last_two[1] = sm_scan_count(word);
        int64_t time;
        if (i == 0 && sm_text_has(word, ".") && sm_scan_next_decimal(&word, SM_SECOND, &time) &&
            !word.len)
            log.time = time;
    }
    return false;
}

/* Takes "1s234ms", "104.5ms" or "52us" off the text. */
static int64_t next_duration(struct sm_text *text)
{
    static const struct {
        const char *name;
        int64_t ns;
    } units[] = {{"ns", 1},        {"us", SM_US},    {"ms", SM_MS},
                 {"s", SM_SECOND}, {"m", SM_MINUTE}, {"h", SM_HOUR}};
    int64_t total = SM_ABSENT;
    int64_t thousandths;
    while (text->len && text->data[0] != ' ' && sm_scan_next_decimal(text, 1000, &thousandths)) {
        size_t unit = 0;
        while (unit < SM_COUNT(units) && !sm_text_skip(text, units[unit].name))
            unit++;
        if (unit == SM_COUNT(units) || thousandths > SM_SCAN_MAX / units[unit].ns * 1000)
            return SM_ABSENT;
        sm_scan_add(&total, thousandths * units[unit].ns / 1000);
    }
    return total;
}

static int64_t duration_after(struct sm_text text, const char *label, int64_t otherwise)
{
    int64_t duration = sm_text_cut(text, label, NULL, &text) ? next_duration(&text) : SM_ABSENT;
    return duration == SM_ABSENT ? otherwise : duration;
}

/* "com.example/.Main for user 0: +614ms (total +1s901ms)" */
static bool read_launch(struct sm_text text, enum sm_log_kind kind, struct sm_log_event *out)
{
    out->kind = kind;
    out->duration = duration_after(text, ": +", SM_ABSENT);
    out->total = duration_after(text, "(total +", out->duration);
    sm_text_cut(text, ": +", &text, NULL);
    out->pid = SM_ABSENT;
    return sm_text_next_word(&text, &out->subject) && out->duration != SM_ABSENT;
}

/* ART: "Background concurrent copying GC freed ..., paused 52us,31us total 104.1ms"
 * Dalvik: "GC_CONCURRENT freed ..., paused 2ms+3ms, total 30ms" */
static bool read_gc(struct sm_text text, struct sm_log_event *out)
{
    if (!sm_text_cut(text, " freed ", &out->subject, &text) || !sm_text_has(out->subject, "GC") ||
        !sm_text_cut(text, "paused ", NULL, &text))
        return false;
    out->kind = SM_LOG_GC;
    out->duration = SM_ABSENT;
    do
        sm_scan_add(&out->duration, next_duration(&text));
    while (sm_text_skip(&text, ",") || sm_text_skip(&text, "+"));
    out->total = duration_after(text, "total ", out->duration);
    return out->duration != SM_ABSENT;
}

static bool read_system_event(struct sm_text text, struct sm_log_event *out)
{
    if (sm_text_skip(&text, "Displayed "))
        return read_launch(text, SM_LOG_DISPLAYED, out);
    if (sm_text_skip(&text, "Fully drawn "))
        return read_launch(text, SM_LOG_FULLY_DRAWN, out);
    out->kind = SM_LOG_ANR;
    out->pid = SM_ABSENT;
    return sm_text_skip(&text, "ANR in ") && sm_text_next_word(&text, &out->subject);
}

bool sm_log_event_parse(const struct sm_log_line *line, struct sm_log_event *out)
{
    *out = (struct sm_log_event){.subject = sm_text_of(""), .pid = line->pid};
    struct sm_text text = line->message;
    if (sm_text_is(line->tag, "ActivityManager") || sm_text_is(line->tag, "ActivityTaskManager"))
        return read_system_event(text, out);
    if (sm_text_is(line->tag, "Choreographer") && sm_text_skip(&text, "Skipped ")) {
        out->kind = SM_LOG_SKIPPED_FRAMES;
        out->count = sm_scan_count(text);
        return out->count != SM_ABSENT;
    }
    if ((sm_text_is(line->tag, "AndroidRuntime") && sm_text_starts(text, "FATAL EXCEPTION")) ||
        (sm_text_is(line->tag, "libc") && sm_text_starts(text, "Fatal signal "))) {
        out->kind = SM_LOG_CRASH;
        return true;
    }
    /* ART's tag is the process's name. */
    return read_gc(text, out);
}
