#ifndef SM_REPORT_COMPARE_HTML_H
#define SM_REPORT_COMPARE_HTML_H

#include "metrics/compare.h"
#include "metrics/trend.h"

/* Each appends one HTML file, like sm_report_html(). */
void sm_compare_html(struct sm_buffer *out, const struct sm_comparison *comparison,
                     enum sm_language language);
void sm_trends_html(struct sm_buffer *out, const struct sm_trends *trends,
                    enum sm_language language);

#endif
