#ifndef SM_REPORT_TERMINAL_H
#define SM_REPORT_TERMINAL_H

#include "metrics/summary.h"

struct sm_terminal_style {
    enum sm_language language;
    bool colour;
    bool all; /* every metric, rather than the main ones */
};

void sm_summary_text(struct sm_buffer *out, const struct sm_summary *summary,
                     struct sm_terminal_style style);

/* One line of the latest figures of a run that is being recorded, without a line feed. */
void sm_status_text(struct sm_buffer *out, const struct sm_run *run);

#endif
