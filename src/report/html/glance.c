#include <math.h>

#include "base/time.h"
#include "report/charts/charts.h"
#include "report/html/sections.h"
#include "report/story/gaps.h"

/* The top of the first screen: what was measured, what went wrong, the rating, a few figures. */

enum { GRAVE_EVENTS_SHOWN = 4, LONG_TITLE = 50 };

void sm_html_title(struct sm_page *page, const struct sm_subject *subject)
{
    const char *title = subject->group->title;
    sm_html(page, "<header class=\"title\"><h1 class=\"%s\">%s</h1><p>",
            strlen(title) > LONG_TITLE ? "long" : "", title);
    sm_html_phrase(page, sm_subject_setting(subject));
    if (subject->runs.items[0]->unix_ms) {
        sm_html(page, " · ");
        sm_html_date(page, subject->runs.items[0]->unix_ms);
    }
    sm_html(page, "</p></header>\n");
}

static void open_alert(struct sm_page *page, const struct sm_subject *subject, size_t run,
                       const char *tone)
{
    sm_html(page, "<p class=\"alert %s\">", tone);
    if (subject->runs.count > 1) {
        sm_html_phrase(page, sm_phrase("Run %zu", "第 %zu 次", run + 1));
        sm_html(page, " · ");
    }
}

static void write_grave_events(struct sm_page *page, const struct sm_subject *subject)
{
    size_t seen = 0;
    for (size_t i = 0; i < subject->runs.count; i++) {
        const struct sm_run *run = subject->runs.items[i];
        SM_EACH (event, &run->events) {
            if (!sm_event_is_grave(event) || ++seen > GRAVE_EVENTS_SHOWN)
                continue;
            open_alert(page, subject, i, strcmp(event->kind, "restart") ? "poor" : "fair");
            sm_html_link_range(
                page, subject, i,
                (struct sm_range){event->at - 10 * SM_SECOND, event->at + 10 * SM_SECOND});
            sm_html(page, "%s</a> <b>", sm_moment(event->at - run->range.from).text);
            sm_html_phrase(page, sm_name_of_event(event->kind));
            sm_html(page, "</b> %s</p>\n", event->text);
        }
    }
    if (seen > GRAVE_EVENTS_SHOWN) {
        sm_html(page, "<p class=\"alert poor\">");
        sm_html_phrase(page, sm_phrase("More crashes, ANRs or restarts, marked in the charts: %zu",
                                       "另有 %zu 次崩溃、ANR 或重启，已在图表中标出",
                                       seen - GRAVE_EVENTS_SHOWN));
        sm_html(page, "</p>\n");
    }
}

static void write_note(struct sm_page *page, const char *note)
{
    sm_html(page, "<p class=\"alert plain\"><b>{Note|注意}</b> ");
    sm_html_phrase(page, sm_describe_reason(note));
    sm_html(page, "</p>\n");
}

void sm_html_alerts(struct sm_page *page, const struct sm_subject *subject)
{
    for (size_t i = 0; i < subject->runs.count; i++) {
        const struct sm_run *run = subject->runs.items[i];
        const char *error = sm_pairs_get(&run->info, "error");
        if (error) {
            open_alert(page, subject, i, "poor");
            sm_html(page, "<b>{Ended early|提前结束}</b> %s</p>\n", error);
        }
    }
    write_grave_events(page, subject);
    SM_EACH (pair, &subject->group->median.info)
        if (sm_text_starts(sm_text_of(pair->key), "note"))
            write_note(page, pair->value);
}

/* One dot for each run's value, around their median. */
static void write_spread(struct sm_page *page, const struct sm_group *group,
                         const struct sm_figure *median)
{
    /* At least a tenth each way, so that runs which agree also look alike. */
    double reach = fmax(fmax(median->high - median->value, median->value - median->low),
                        fmax(fabs(median->value) / 10, 1e-9));
    sm_html(page, "<svg class=\"spread\" width=\"120\" height=\"14\" aria-hidden=\"true\">"
                  "<line x1=\"0\" x2=\"100%%\" y1=\"7\" y2=\"7\"/>"
                  "<line x1=\"50%%\" x2=\"50%%\" y1=\"0\" y2=\"14\"/>");
    SM_EACH (sheet, &group->runs) {
        double value = sm_figures_value(&sheet->figures, median->metric->key);
        if (!isnan(value))
            sm_html(page, "<circle cx=\"%.1f%%\" cy=\"7\" r=\"3.5\"/>",
                    50 + 46 * (value - median->value) / reach);
    }
    sm_html(page, "</svg>");
}

static void write_tile(struct sm_page *page, const struct sm_subject *subject,
                       const struct sm_figure *figure)
{
    const struct sm_metric *metric = figure->metric;
    sm_html(page, "<div><dt><a href=\"#s%zu-%s\" data-metric=\"%s\">", subject->number, metric->key,
            metric->key);
    sm_html_label(page, metric->label);
    sm_html(page, "</a></dt><dd>");
    sm_html_value(page, metric->unit, figure->value);
    sm_html(page, "</dd>");
    if (subject->runs.count > 1) {
        sm_html(page, "<dd class=\"range\">");
        write_spread(page, subject->group, figure);
        sm_html(page, "%s</dd>", sm_spread_of(figure).text);
    }
    sm_html(page, "</div>\n");
}

void sm_html_glance(struct sm_page *page, const struct sm_subject *subject)
{
    const struct sm_group *group = subject->group;
    struct sm_rating rating = sm_rating_of(group->kind, &group->median.figures);
    struct sm_headline headline = sm_headline_of(group->kind, &group->median.figures);
    sm_html(page, "<section class=\"card glance\">");
    if (*rating.title.text[SM_ENGLISH])
        sm_html_rating(page, rating);
    if (sm_figures_value(&group->median.figures, "active_s") > 0)
        sm_html_ribbon(page, subject);
    if (headline.count) {
        sm_html(page, "<dl class=\"tiles\">");
        for (size_t i = 0; i < headline.count; i++)
            write_tile(page, subject, headline.items[i]);
        sm_html(page, "</dl>");
    }
    sm_html(page, "</section>\n");
}
