#ifndef SM_DUMPS_SCAN_H
#define SM_DUMPS_SCAN_H

#include "base/text.h"

/* What all the parsers in this folder share. They take LF, CRLF or a missing last line feed, skip
 * lines that they do not know, and return texts that borrow from their input. */

/* A number that the text does not hold. */
#define SM_ABSENT INT64_C(-1)

/* Larger numbers are damage and read as absent, so that thousands can be added up safely. */
#define SM_SCAN_MAX (INT64_C(1) << 50)
/* Likewise for times in nanoseconds: 18 years since boot. */
#define SM_SCAN_TIME_MAX (INT64_C(1) << 59)

/* Whether a number can be a time since boot, or a display's refresh period. */
bool sm_scan_is_time(int64_t time);
bool sm_scan_is_period(int64_t period);

/* Takes the next line that is not blank, without the white space around it. */
bool sm_scan_line(struct sm_text *rest, struct sm_text *line);

/* The count that the text begins with, or SM_ABSENT. The second form takes it off the text. */
int64_t sm_scan_count(struct sm_text text);
int64_t sm_scan_next_count(struct sm_text *rest);

/* The count after the first `label` in the text, or SM_ABSENT. */
int64_t sm_scan_count_after(struct sm_text text, const char *label);

/* If *out is absent and the line begins with `label`, sets it to the count that follows. */
void sm_scan_labelled(struct sm_text line, const char *label, int64_t *out);

/* Takes "12.345" off the text, as that many times `unit`, a power of ten. */
bool sm_scan_next_decimal(struct sm_text *rest, int64_t unit, int64_t *out);

/* False if the words run out. */
bool sm_scan_skip_words(struct sm_text *rest, size_t count);

/* Splits around the last `separator`; the outputs are untouched on false. */
bool sm_scan_cut_last(struct sm_text text, char separator, struct sm_text *before,
                      struct sm_text *after);

/* Adds a count to a total, either of which may be absent. It cannot overflow. */
void sm_scan_add(int64_t *total, int64_t count);

/* Reads "... pid 123 [name] **", the heading of a process in gfxinfo and meminfo. */
bool sm_scan_process_heading(struct sm_text line, const char *prefix, int64_t *pid,
                             struct sm_text *name);

/* In nanoseconds, or SM_ABSENT: the milliseconds that the text begins with, and those of a line
 * "Uptime: MS Realtime: MS". */
int64_t sm_scan_milliseconds(struct sm_text text);
int64_t sm_scan_uptime(struct sm_text line);

#endif
