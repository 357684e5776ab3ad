#ifndef SM_DUMPS_LOGCAT_H
#define SM_DUMPS_LOGCAT_H

#include "dumps/scan.h"

/* `logcat` in the formats brief, tag, time and threadtime, with or without the modifiers epoch,
 * monotonic, usec, nsec, year, zone and uid. */

struct sm_log_line {
    int64_t time;     /* epoch or monotonic stamps; SM_ABSENT for a date, which lacks its zone */
    int64_t pid, tid; /* SM_ABSENT if the format lacks them */
    char level;       /* V, D, I, W, E or F */
    struct sm_text tag, message;
};

/* False for anything else, such as "--------- beginning of main". */
bool sm_log_line_parse(struct sm_text line, struct sm_log_line *out);

enum sm_log_kind {
    SM_LOG_DISPLAYED,      /* subject: the component; duration, total */
    SM_LOG_FULLY_DRAWN,    /* likewise */
    SM_LOG_GC,             /* subject: the kind of collection; duration: its pauses; total */
    SM_LOG_SKIPPED_FRAMES, /* count */
    SM_LOG_CRASH,          /* only the pid tells whose */
    SM_LOG_ANR,            /* subject: the process */
};

struct sm_log_event {
    enum sm_log_kind kind;
    struct sm_text subject;
    int64_t duration;
    int64_t total; /* "(total +1s2ms)" where there is one, else the duration */
    int64_t count;
    int64_t pid; /* of the process concerned; SM_ABSENT where the system speaks of it by name */
};

/* What a line means, from its tag, message and pid. One line of each crash matches. */
bool sm_log_event_parse(const struct sm_log_line *line, struct sm_log_event *out);

#endif
