#ifndef SM_REPORT_HTML_SECTIONS_H
#define SM_REPORT_HTML_SECTIONS_H

#include "report/html/page.h"
#include "report/story/subject.h"

/* The parts of a report, in the order of the page. One with nothing to say writes nothing. */

void sm_html_overview(struct sm_page *page, const struct sm_subjects *subjects);

void sm_html_title(struct sm_page *page, const struct sm_subject *subject);
void sm_html_alerts(struct sm_page *page, const struct sm_subject *subject);
void sm_html_glance(struct sm_page *page, const struct sm_subject *subject);
void sm_html_ribbon(struct sm_page *page, const struct sm_subject *subject);
void sm_html_filmstrips(struct sm_page *page, const struct sm_subject *subject);
/* `janks` are the subject's worst, from sm_worst_janks(). */
void sm_html_facts(struct sm_page *page, const struct sm_subject *subject,
                   const struct sm_ranking *janks);
void sm_html_timeline(struct sm_page *page, const struct sm_subject *subject,
                      const struct sm_subjects *all);
void sm_html_janks(struct sm_page *page, const struct sm_subject *subject,
                   const struct sm_ranking *janks);
void sm_html_scenes(struct sm_page *page, const struct sm_subject *subject);
void sm_html_runs(struct sm_page *page, const struct sm_subject *subject);
void sm_html_breakdown(struct sm_page *page, const struct sm_subject *subject);
void sm_html_metrics(struct sm_page *page, const struct sm_subject *subject);

/* Pieces that several of them use. */

/* The group's title, and its device if that is all that tells it from another. */
void sm_html_group_name(struct sm_page *page, const struct sm_subjects *all,
                        const struct sm_subject *subject);
/* Lays the typical runs of several subjects over each other. */
void sm_html_overlay(struct sm_page *page, const struct sm_subjects *subjects);

/* Opens a link that shows a range, or one jank, in the charts. */
void sm_html_link_range(struct sm_page *page, const struct sm_subject *subject, size_t run,
                        struct sm_range range);
void sm_html_link_scene(struct sm_page *page, const struct sm_subject *subject, const char *name);
void sm_html_link_jank(struct sm_page *page, const struct sm_subject *subject,
                       const struct sm_ranked *jank);

/* The header cells, and one row's cells, for a choice of metrics. */
void sm_html_column_heads(struct sm_page *page, const struct sm_headline *columns);
void sm_html_column_cells(struct sm_page *page, const struct sm_headline *columns,
                          const struct sm_figures *figures);

#endif
