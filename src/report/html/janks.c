#include "report/story/janks.h"

#include "report/html/sections.h"
#include "report/story/scene_walk.h"

static void write_evidence(struct sm_page *page, const struct sm_run *run, size_t frame)
{
    struct sm_evidence evidence;
    sm_evidence_find(&evidence, run, frame);
    if (!evidence.count) {
        sm_html(page, "<span class=\"none\">{Nothing else stood out|未发现其他异常}</span>");
        return;
    }
    sm_html(page, "<ul class=\"evidence\">");
    SM_EACH (clue, &evidence) {
        sm_html(page, "<li><b>");
        sm_html_phrase(page, sm_name_of_clue(clue->kind));
        sm_html(page, "</b> <span>");
        sm_html_phrase(page, clue->phrase);
        sm_html(page, "</span></li>");
    }
    sm_html(page, "</ul>");
}

static void write_jank(struct sm_page *page, const struct sm_subject *subject,
                       const struct sm_ranked *jank, double longest_ms)
{
    const struct sm_run *run = jank->item;
    enum sm_grade grade = sm_grade_of(&run->timeline, jank->index);
    sm_html(page, "<tr><th scope=\"row\">");
    sm_html_link_jank(page, subject, jank);
    sm_html(page, " <small>%s</small></th><td class=\"time\"><b>",
            sm_scene_at(run, run->timeline.at.items[jank->index]));
    sm_html_value(page, "ms", jank->score);
    sm_html(page, "</b><i class=\"bar %s\" style=\"width:%.1f%%\"></i></td><td class=\"words\">",
            grade == SM_GRADE_SMALL_JANK ? "fair" : "poor", 100 * jank->score / longest_ms);
    write_evidence(page, run, jank->index);
    sm_html(page, "</td></tr>\n");
}

void sm_html_janks(struct sm_page *page, const struct sm_subject *subject,
                   const struct sm_ranking *janks)
{
    if (!janks->count)
        return;
    sm_html(page, "<section><h2>{Worst janks|最严重的卡顿}</h2><p class=\"lead\">{Each with what "
                  "else was going on at that moment. This is evidence, not proof of a cause."
                  "|并列出同一时刻发生的其他情况。这些是线索，并不能证明就是原因。}</p>"
                  "<div class=\"card\">");
    sm_html_table(page, "janks");
    sm_html(page, "<thead><tr><th scope=\"col\">{When|时刻}</th><th scope=\"col\" class=\"words\">"
                  "{Frame time|帧时间}</th><th scope=\"col\" class=\"words\">{Evidence|线索}</th>"
                  "</tr></thead>\n");
    SM_EACH (jank, janks)
        write_jank(page, subject, jank, janks->items[0].score);
    sm_html_table_end(page);
    sm_html(page, "</div></section>\n");
}
