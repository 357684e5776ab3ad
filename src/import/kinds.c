#include "import/kinds.h"

#include "base/time.h"
#include "dumps/am_start.h"
#include "dumps/records.h"

/* Any file may hold bare numbers, so a period alone or rows alone count only in a file that holds
 * little else. */
static bool holds_latency(struct sm_text text)
{
    enum { PROMPT_LINES = 8 };
    struct sm_latency poll = {0};
    size_t explained = 0;
    bool whole = false;
    for (struct sm_text rest = text; !whole && sm_latency_next(&rest, &poll);) {
        whole = poll.period && poll.rows;
        bool has_times = poll.frames.count && poll.frames.items[0].at > SM_SECOND;
        explained += poll.period ? 1 : has_times || poll.unused_rows == poll.rows ? poll.rows : 0;
    }
    sm_latency_destroy(&poll);
    size_t lines = 0;
    for (struct sm_text line; !whole && explained && sm_scan_line(&text, &line);)
        lines++;
    return whole || (explained && lines <= 2 * explained + PROMPT_LINES);
}

static bool holds_gfxinfo(struct sm_text text)
{
    struct sm_gfxinfo info = {0};
    bool found = sm_text_has(text, "Graphics Acceleration Info") || sm_gfxinfo_next(&text, &info);
    sm_gfxinfo_destroy(&info);
    return found;
}

/* "Error:" alone could come from any program. */
static bool holds_launch(struct sm_text text)
{
    struct sm_am_start start;
    bool started = sm_text_has(text, "Starting: Intent");
    return started || (sm_am_start_next(&text, &start) &&
                       (start.total_ms != SM_ABSENT || start.wait_ms != SM_ABSENT ||
                        start.this_ms != SM_ABSENT || sm_text_starts(start.error, "Activity ")));
}

/* All that gfxinfo and meminfo say about an app that does not run. */
static unsigned kinds_of_failure(struct sm_text text)
{
    if (sm_text_has(text, "No process found for"))
        return SM_DUMP_GFXINFO | SM_DUMP_MEMINFO;
    if (sm_text_has(text, "Applications Memory Usage") && !sm_text_has(text, "Total PSS by"))
        return SM_DUMP_MEMINFO;
    return sm_text_has(text, "Can't find service: thermalservice") ? SM_DUMP_THERMAL : 0;
}

/* Hours of polls are nearly all bare numbers, which only --latency's parser needs to see. */
static void keep_worded_lines(struct sm_buffer *out, struct sm_text text)
{
    for (struct sm_text line; sm_text_next_line(&text, &line);) {
        size_t bare = 0;
        while (bare < line.len &&
               (line.data[bare] <= ' ' || (unsigned)(line.data[bare] - '0') < 10))
            bare++;
        if (bare < line.len) {
            sm_buffer_append(out, line.data, line.len);
            sm_buffer_char(out, '\n');
        }
    }
}

unsigned sm_dump_kinds(struct sm_text text)
{
    unsigned kinds = holds_latency(text) ? SM_DUMP_LATENCY : 0;
    struct sm_buffer worded = {0};
    keep_worded_lines(&worded, text);
    text = sm_buffer_text(&worded);
    struct sm_text rests[] = {text, text, text};
    kinds |= holds_gfxinfo(text) ? SM_DUMP_GFXINFO : 0;
    kinds |= sm_meminfo_next(&rests[0], &(struct sm_meminfo){0}) ? SM_DUMP_MEMINFO : 0;
    kinds |= sm_battery_next(&rests[1], &(struct sm_battery){0}) ? SM_DUMP_BATTERY : 0;
    kinds |= sm_thermal_next(&rests[2], &(struct sm_thermal){0}) ? SM_DUMP_THERMAL : 0;
    kinds |= holds_launch(text) ? SM_DUMP_LAUNCH : 0;
    kinds = kinds ? kinds : kinds_of_failure(text);
    sm_buffer_destroy(&worded);
    return kinds;
}
