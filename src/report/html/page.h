#ifndef SM_REPORT_HTML_PAGE_H
#define SM_REPORT_HTML_PAGE_H

#include "report/story/headline.h"

/* Writes HTML in two languages. One shows; the other waits in a `data-alt` attribute for the
 * script to swap in, so a page reads properly where neither scripts nor styles are allowed. */
struct sm_page {
    struct sm_buffer *out;
    enum sm_language language;
};

/* Like printf(), for %s, %d, %zu and %f. Each %s is escaped, so it is safe for any text, in
 * content and in quoted attributes. In content, "{English|中文}" is a phrase. */
void sm_html(struct sm_page *page, const char *format, ...) SM_PRINTF(2, 3);

void sm_html_phrase(struct sm_page *page, struct sm_phrase phrase);
void sm_html_label(struct sm_page *page, const char *const label[SM_LANGUAGES]);

/* A number with its unit set smaller; a dash for NaN. */
void sm_html_value(struct sm_page *page, const char *unit, double value);
/* A date that the script shows in the reader's time zone. */
void sm_html_date(struct sm_page *page, int64_t unix_ms);
/* A rating's title beside a coloured sign; and the whole of it, set large. */
void sm_html_badge(struct sm_page *page, struct sm_rating rating);
void sm_html_rating(struct sm_page *page, struct sm_rating rating);
/* Paragraphs with the metric's definition, its key and its better direction. */
void sm_html_definition(struct sm_page *page, const struct sm_metric *metric);

/* Opens a table that scrolls sideways where it is too wide. */
void sm_html_table(struct sm_page *page, const char *class);
void sm_html_table_end(struct sm_page *page);

/* Everything up to the content, and everything after it. */
void sm_page_begin(struct sm_page *page, const char *title);
void sm_page_end(struct sm_page *page);

#endif
