#ifndef SM_REPORT_GATE_H
#define SM_REPORT_GATE_H

#include "metrics/budget.h"
#include "metrics/compare.h"

/* What `check`, `run` and `compare` found, for people and for CI. */

void sm_findings_text(struct sm_buffer *out, const struct sm_findings *findings, bool markdown);
/* The member "checks" of an open JSON object. */
void sm_findings_json(struct sm_buffer *out, const struct sm_findings *findings);
void sm_findings_junit(struct sm_buffer *out, const struct sm_findings *findings);

/* Without `all`, unchanged figures are left out but for the main ones. */
void sm_comparison_text(struct sm_buffer *out, const struct sm_comparison *comparison,
                        bool markdown, bool all);
void sm_comparison_json(struct sm_buffer *out, const struct sm_comparison *comparison);
void sm_comparison_findings(struct sm_findings *out, const struct sm_comparison *comparison);

#endif
