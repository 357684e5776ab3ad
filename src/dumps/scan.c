#include "dumps/scan.h"

#include "base/time.h"

bool sm_scan_line(struct sm_text *rest, struct sm_text *line)
{
    while (sm_text_next_line(rest, line)) {
        *line = sm_text_trim(*line);
        if (line->len)
            return true;
    }
    return false;
}

int64_t sm_scan_next_count(struct sm_text *rest)
{
    int64_t count;
    return sm_text_next_int(rest, &count) && count >= 0 && count <= SM_SCAN_MAX ? count : SM_ABSENT;
}

int64_t sm_scan_count(struct sm_text text)
{
    return sm_scan_next_count(&text);
}

int64_t sm_scan_count_after(struct sm_text text, const char *label)
{
    return sm_text_cut(text, label, NULL, &text) ? sm_scan_count(text) : SM_ABSENT;
}

void sm_scan_labelled(struct sm_text line, const char *label, int64_t *out)
{
    if (*out == SM_ABSENT && sm_text_skip(&line, label))
        *out = sm_scan_count(line);
}

bool sm_scan_skip_words(struct sm_text *rest, size_t count)
{
    struct sm_text word;
    for (size_t i = 0; i < count; i++)
        if (!sm_text_next_word(rest, &word))
            return false;
    return true;
}

bool sm_scan_cut_last(struct sm_text text, char separator, struct sm_text *before,
                      struct sm_text *after)
{
    for (size_t at = text.len; at-- > 0;) {
        if (text.data[at] == separator) {
            *before = (struct sm_text){text.data, at};
            *after = sm_text_from(text, at + 1);
            return true;
        }
    }
    return false;
}

void sm_scan_add(int64_t *total, int64_t count)
{
    if (count == SM_ABSENT)
        return;
    int64_t sum = *total == SM_ABSENT ? count : *total + count;
    *total = sum < SM_SCAN_MAX ? sum : SM_SCAN_MAX;
}

bool sm_scan_process_heading(struct sm_text line, const char *prefix, int64_t *pid,
                             struct sm_text *name)
{
    if (!sm_text_skip(&line, prefix))
        return false;
    *pid = sm_scan_next_count(&line);
    if (!sm_text_cut(line, "[", NULL, &line) || !sm_scan_cut_last(line, ']', name, &line))
        *name = sm_text_of("");
    return true;
}

int64_t sm_scan_milliseconds(struct sm_text text)
{
    int64_t ms = sm_scan_count(text);
    return ms == SM_ABSENT || ms > SM_SCAN_TIME_MAX / SM_MS ? SM_ABSENT : ms * SM_MS;
}

int64_t sm_scan_uptime(struct sm_text line)
{
    return sm_text_skip(&line, "Uptime:") ? sm_scan_milliseconds(line) : SM_ABSENT;
}

bool sm_scan_is_time(int64_t time)
{
    return time > 0 && time <= SM_SCAN_TIME_MAX;
}

bool sm_scan_is_period(int64_t period)
{
    return period >= SM_MS && period <= SM_SECOND;
}

bool sm_scan_next_decimal(struct sm_text *rest, int64_t unit, int64_t *out)
{
    struct sm_text text = *rest;
    int64_t whole = sm_scan_next_count(&text);
    if (whole == SM_ABSENT || whole > INT64_MAX / 2 / unit)
        return false;
    *out = whole * unit;
    /* Java writes a comma for the point in many locales. */
    if (text.len > 1 && (text.data[0] == '.' || text.data[0] == ',')) {
        size_t at = 1;
        for (; at < text.len && (unsigned)(text.data[at] - '0') < 10; at++) {
            unit /= 10;
            *out += (text.data[at] - '0') * unit;
        }
        text = sm_text_from(text, at);
    }
    *rest = text;
    return true;
}
