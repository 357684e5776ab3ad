#ifndef SM_DUMPS_MEMINFO_H
#define SM_DUMPS_MEMINFO_H

#include "dumps/scan.h"

/* `dumpsys meminfo [--local] [--checkin] [-a] [-s] PID|PACKAGE`, of Android 4.0 and later */

/* Each number is SM_ABSENT if the dump lacks it. */
struct sm_meminfo {
    int64_t pid;
    struct sm_text process;
    int64_t uptime;
    int64_t pss_kb, uss_kb, rss_kb;
    int64_t java_heap_kb, native_heap_kb, graphics_kb; /* App Summary, from Android 6 */
    int64_t native_pss_kb, dalvik_pss_kb;
};

/* Takes the next process that has any figure off *rest; an excerpt without a heading counts as
 * one. Only the first process of a dump has its `uptime`. */
bool sm_meminfo_next(struct sm_text *rest, struct sm_meminfo *out);

#endif
