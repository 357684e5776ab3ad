#include "dumps/am_start.h"

static void read_word_after(struct sm_text line, const char *label, struct sm_text *out)
{
    if (sm_text_skip(&line, label))
        sm_text_next_word(&line, out);
}

static void read_error(struct sm_am_start *out, struct sm_text line)
{
    bool is_error = sm_text_skip(&line, "Error:") ||
                    sm_text_starts(line, "java.lang.SecurityException") ||
                    sm_text_starts(line, "Security exception:");
    if (is_error && !out->error.len) {
        out->status = SM_START_ERROR;
        out->error = sm_text_trim(line);
    }
}

static void read_line(struct sm_am_start *out, struct sm_text line)
{
    sm_scan_labelled(line, "TotalTime:", &out->total_ms);
    sm_scan_labelled(line, "ThisTime:", &out->this_ms);
    sm_scan_labelled(line, "WaitTime:", &out->wait_ms);
    read_word_after(line, "LaunchState:", &out->state);
    read_word_after(line, "Activity:", &out->activity);
    read_error(out, line);
    if (sm_text_skip(&line, "Warning:"))
        out->warning = sm_text_trim(line);
    else if (sm_text_starts(line, "Starting:") && sm_text_cut(line, " cmp=", NULL, &line))
        sm_text_next_word(&line, &out->requested);
    else if (sm_text_starts(line, "Status:") && sm_text_has(line, "timeout"))
        out->status = SM_START_TIMEOUT;
}

/* Bit N for the Nth of the lines that a launch prints once at most. */
static unsigned line_bit(struct sm_text line)
{
    static const char *const labels[] = {"Starting:",  "Status: ok", "Status: timeout", "ThisTime:",
                                         "TotalTime:", "WaitTime:",  "LaunchState:",    NULL};
    for (unsigned i = 0; labels[i]; i++)
        if (sm_text_starts(line, labels[i]))
            return 1U << i;
    return 0;
}

bool sm_am_start_next(struct sm_text *rest, struct sm_am_start *out)
{
    enum { STARTING = 1 };
    struct sm_text none = sm_text_of("");
    const struct sm_am_start empty = {SM_START_OK, none,      none,      none,     none,
                                      none,        SM_ABSENT, SM_ABSENT, SM_ABSENT};
    *out = empty;
    unsigned seen = 0;
    bool found = false;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        unsigned bit = line_bit(line);
        if (found && (bit == STARTING || seen & bit))
            break;
        if (bit == STARTING)
            *out = empty;
        seen |= bit;
        read_line(out, line);
        found = seen > STARTING || out->error.len;
    }
    return found;
}
