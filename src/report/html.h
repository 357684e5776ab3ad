#ifndef SM_REPORT_HTML_H
#define SM_REPORT_HTML_H

#include "metrics/summary.h"

/* Appends the report: one HTML file that needs no network. `summary` is finished, and was made
 * from just these recordings, with no window. The file holds both languages; `language` is the one
 * that shows where scripts cannot run. */
void sm_report_html(struct sm_buffer *out, const struct sm_recordings *recordings,
                    const struct sm_summary *summary, enum sm_language language);

#endif
