#ifndef SM_REPORT_EXPORT_SINK_H
#define SM_REPORT_EXPORT_SINK_H

#include "report/export.h"

/* How a long export reaches its file: through a small buffer, with numbers written fast. */

/* Writes the buffer out once it is large. Its last byte stays, since the JSON writer reads it. */
void sm_export_drain(struct sm_buffer *out, FILE *file);
/* Writes the rest, and destroys the buffer. */
void sm_export_finish(struct sm_buffer *out, FILE *file);

/* `count` in units of 10^-decimals, without trailing zeros. printf() would take most of the time
 * of an export. */
void sm_export_fixed(struct sm_buffer *out, int64_t count, int decimals);
/* A value that is not NaN, rounded as a summary rounds it. */
void sm_export_value(struct sm_buffer *out, const struct sm_metric *metric, double value);

#endif
