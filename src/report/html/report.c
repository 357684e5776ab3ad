#include "report/html.h"

#include "report/html/sections.h"
#include "report/story/janks.h"

static void write_subject(struct sm_page *page, const struct sm_subject *subject,
                          const struct sm_subjects *all)
{
    struct sm_ranking janks = sm_worst_janks(subject, SM_WORST_JANKS);
    sm_html(page, "<article id=\"s%zu\">\n", subject->number);
    sm_html_title(page, subject);
    sm_html_alerts(page, subject);
    sm_html_glance(page, subject);
    sm_html_filmstrips(page, subject);
    sm_html_facts(page, subject, &janks);
    sm_html_timeline(page, subject, all);
    sm_html_janks(page, subject, &janks);
    sm_html_scenes(page, subject);
    sm_html_runs(page, subject);
    sm_html_breakdown(page, subject);
    sm_html_metrics(page, subject);
    sm_html(page, "</article>\n");
}

static void write_damage(struct sm_page *page, const struct sm_recordings *recordings)
{
    SM_EACH (recording, recordings) {
        if (!recording->reader.damaged_lines)
            continue;
        sm_html(page, "<p class=\"alert fair\"><b>{Damaged recording|录制文件有损坏}</b> ");
        sm_html_phrase(page, sm_phrase("Lines left out of %s: %zu.", "%s 中有 %zu 行被跳过。",
                                       recording->reader.path, recording->reader.damaged_lines));
        sm_html(page, "</p>\n");
    }
}

void sm_report_html(struct sm_buffer *out, const struct sm_recordings *recordings,
                    const struct sm_summary *summary, enum sm_language language)
{
    struct sm_page page = {out, language};
    struct sm_subjects subjects = sm_subjects_of(recordings, summary);
    sm_page_begin(&page, subjects.count == 1      ? subjects.items[0].group->title
                         : language == SM_CHINESE ? "性能报告"
                                                  : "Performance report");
    write_damage(&page, recordings);
    if (!subjects.count)
        sm_html(&page, "<header class=\"title\"><h1>{Nothing was recorded|没有录到任何数据}</h1>"
                       "</header>\n");
    if (subjects.count > 1)
        sm_html_overview(&page, &subjects);
    SM_EACH (subject, &subjects)
        write_subject(&page, subject, &subjects);
    sm_page_end(&page);
    sm_subjects_destroy(&subjects);
}
