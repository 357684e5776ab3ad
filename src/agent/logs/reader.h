#ifndef SM_AGENT_LOGS_READER_H
#define SM_AGENT_LOGS_READER_H

#include "dumps/logcat.h"

/* The system's log, without starting a program: from logd's socket, or before Android 5 from the
 * kernel's devices. */

struct sm_log_entry {
    struct sm_log_line line; /* its time is the wall clock's */
    int64_t uid;             /* SM_ABSENT before Android 7 */
};

/* One packet of either source. The entry borrows from it. */
bool sm_log_entry_parse(struct sm_text packet, struct sm_log_entry *out);

struct sm_log_reader {
    int fds[2]; /* the second is -1 for logd */
    const char *route;
    char packet[5 * 1024 + 1];
};

/* Logd gives the entries from `since` on the wall clock; the devices give all that they hold. */
bool sm_log_reader_open(struct sm_log_reader *reader, int64_t since);
void sm_log_reader_close(struct sm_log_reader *reader);

/* False if there is none for now. If logd has gone, the reader is closed too. */
bool sm_log_reader_next(struct sm_log_reader *reader, struct sm_log_entry *out);

#endif
