#include "dumps/proc.h"

/* The guest fields after these eight are already inside the first two. */
static bool read_ticks(struct sm_text fields, struct sm_cpu_stat *stat)
{
    enum { IDLE = 3, IOWAIT, COUNTED = 8 };
    int64_t ticks[COUNTED] = {0};
    size_t count = 0;
    for (; count < COUNTED; count++) {
        int64_t value = sm_scan_next_count(&fields);
        if (value == SM_ABSENT)
            break;
        ticks[count] = value;
        stat->total_ticks += value;
    }
    stat->idle_ticks = ticks[IDLE];
    stat->iowait_ticks = ticks[IOWAIT];
    stat->busy_ticks = stat->total_ticks - ticks[IDLE] - ticks[IOWAIT];
    return count > IDLE;
}

bool sm_cpu_stat_parse(struct sm_text text, struct sm_cpu_stat *out)
{
    struct sm_cpu_stat stat = {0};
    struct sm_text line;
    if (!sm_scan_line(&text, &line) || !sm_text_skip(&line, "cpu ") || !read_ticks(line, &stat))
        return false;
    while (sm_text_skip(&text, "cpu") && sm_text_next_line(&text, &line)) {
        int64_t core = sm_scan_count(line);
        stat.cores++;
        if (core != SM_ABSENT && core < 64)
            stat.online_cores |= UINT64_C(1) << core;
    }
    *out = stat;
    return true;
}

/* The count that comes after `skipped` other fields. */
static int64_t field_after(struct sm_text *fields, size_t skipped)
{
    return sm_scan_skip_words(fields, skipped) ? sm_scan_next_count(fields) : SM_ABSENT;
}

bool sm_task_stat_parse(struct sm_text text, struct sm_task_stat *out)
{
    struct sm_task_stat stat = {.id = sm_scan_next_count(&text)};
    struct sm_text state;
    if (stat.id == SM_ABSENT || !sm_text_skip(&text, " (") ||
        !sm_scan_cut_last(text, ')', &stat.name, &text) || !sm_text_next_word(&text, &state))
        return false;
    stat.state = state.data[0];
    stat.parent = field_after(&text, 0);
    stat.user_ticks = field_after(&text, 9);
    stat.system_ticks = field_after(&text, 0);
    stat.threads = field_after(&text, 4);
    stat.start_ticks = field_after(&text, 1);
    stat.rss_pages = field_after(&text, 1);
    if (stat.parent == SM_ABSENT || stat.user_ticks == SM_ABSENT ||
        stat.system_ticks == SM_ABSENT || stat.threads == SM_ABSENT ||
        stat.start_ticks == SM_ABSENT || stat.rss_pages == SM_ABSENT)
        return false;
    *out = stat;
    return true;
}
