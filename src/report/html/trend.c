#include <math.h>

#include "report/compare_html.h"
#include "report/html/page.h"

/* Recordings stand at equal distances, so that a night that is missing leaves no hole and a busy
 * day no clump. ui/trend.js adds the reading under the pointer. */

enum { WIDTH = 1000, HEIGHT = 100, DOTS_MAX = 60, STEPS_LISTED = 40 };

struct axes {
    size_t count;
    double least, most;
};

static double x_of(const struct axes *axes, double index)
{
    return WIDTH * (index + 0.5) / (double)axes->count;
}

static double y_of(const struct axes *axes, double value)
{
    return HEIGHT * (0.92 - 0.84 * (value - axes->least) / (axes->most - axes->least));
}

/* They span at least a fifth of the value, so that noise looks as small as it is. */
static struct axes axes_of(const struct sm_trend_line *line, size_t count)
{
    double least = NAN, most = NAN;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, line->values[i]);
        most = fmax(most, line->values[i]);
    }
    double span = fmax(fmax(most - least, fabs(most) / 5), fmax(line->metric->negligible, 1e-3));
    double bottom = fmax((least + most - span) / 2, fmin(least, 0));
    return (struct axes){count, bottom, bottom + span};
}

static void write_curve(struct sm_page *page, const struct sm_trend_line *line,
                        const struct axes *axes)
{
    sm_html(page, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">", WIDTH, HEIGHT);
    sm_html(page, "<path class=\"grid\" d=\"M0 8H%dM0 92H%d\"/>", WIDTH, WIDTH);
    sm_html(page, "<path class=\"curve\" fill=\"none\" stroke=\"#4263eb\" d=\"");
    for (size_t i = 0; i < axes->count; i++) {
        bool joins = i && !isnan(line->values[i - 1]);
        if (!isnan(line->values[i]))
            sm_html(page, joins ? "L%.1f %.1f" : "M%.1f %.1fh0", x_of(axes, (double)i),
                    y_of(axes, line->values[i]));
    }
    sm_html(page, "\"/>");
    SM_EACH (step, &line->steps) {
        size_t from = step > line->steps.items ? step[-1].first : 0;
        size_t to = step < &sm_vector_last(&line->steps) ? step[1].first : axes->count;
        double x = x_of(axes, (double)step->first - 0.5);
        sm_html(page, "<path class=\"level\" d=\"M%.1f %.1fH%.1fm0 %.1fH%.1f\"/>",
                x_of(axes, (double)from - 0.5), y_of(axes, step->before), x,
                y_of(axes, step->after) - y_of(axes, step->before), x_of(axes, (double)to - 0.5));
        sm_html(page, "<path class=\"step %s\" stroke=\"%s\" d=\"M%.1f 0V%d\"/>",
                step->worse ? "poor" : "good", step->worse ? "#e0464c" : "#2fa774", x, HEIGHT);
    }
    sm_html(page, "</svg>");
    for (size_t i = 0; axes->count <= DOTS_MAX && i < axes->count; i++)
        if (!isnan(line->values[i]))
            sm_html(page, "<circle cx=\"%.2f%%\" cy=\"%.1f%%\" r=\"2\"/>",
                    x_of(axes, (double)i) * 100 / WIDTH, y_of(axes, line->values[i]));
}

static struct sm_brief day_of(const struct sm_sheet *point)
{
    return sm_date(point->unix_ms, "%Y-%m-%d");
}

static void write_chart(struct sm_page *page, const struct sm_trend *trend,
                        const struct sm_trend_line *line)
{
    const struct sm_metric *metric = line->metric;
    struct axes axes = axes_of(line, trend->points.count);
    sm_html(page, "<figure class=\"card trend\" data-unit=\"%s\" data-values=\"", metric->unit);
    for (size_t i = 0; i < axes.count; i++)
        sm_html(page, isnan(line->values[i]) ? "x " : "%.3f ", line->values[i]);
    sm_html(page, "\"><figcaption><details><summary>");
    sm_html_label(page, metric->label);
    sm_html(page, "</summary>");
    sm_html_definition(page, metric);
    sm_html(page, "</details> <output>%s</output></figcaption>",
            sm_amount(metric->unit, line->values[axes.count - 1]).text);
    sm_html(page, "<p class=\"scale\"><span>%s</span> <span>%s</span></p>",
            sm_amount(metric->unit, axes.most).text, sm_amount(metric->unit, axes.least).text);
    sm_html(page, "<svg width=\"100%%\" height=\"110\" aria-hidden=\"true\">");
    write_curve(page, line, &axes);
    sm_html(page, "</svg><p class=\"days\"><span>%s</span> <span>%s</span></p></figure>\n",
            day_of(&trend->points.items[0]).text, day_of(&sm_vector_last(&trend->points)).text);
}

static void write_step(struct sm_page *page, const struct sm_trend *trend,
                       const struct sm_trend_line *line, const struct sm_trend_step *step)
{
    const struct sm_sheet *point = &trend->points.items[step->first];
    const char *unit = line->metric->unit;
    sm_html(page, "<tr><th scope=\"row\">%s <small>", day_of(point).text);
    sm_html_phrase(page, sm_name_of_build(&point->info));
    sm_html(page, "</small></th><td class=\"words\">");
    sm_html_label(page, line->metric->label);
    sm_html(page, "</td><td class=\"words\">");
    sm_html(page, step->worse ? "<span class=\"badge poor\">{worse|变差}</span></td><td>"
                              : "<span class=\"badge good\">{better|变好}</span></td><td>");
    sm_html_value(page, unit, step->before);
    sm_html(page, "</td><td>");
    sm_html_value(page, unit, step->after);
    sm_html(page, "</td><td><b>%s</b></td></tr>\n",
            sm_shift(unit, step->before, step->after - step->before).text);
}

static void write_steps(struct sm_page *page, const struct sm_trend *trend)
{
    size_t listed = 0;
    for (size_t point = trend->points.count; point-- > 0 && listed < STEPS_LISTED;) {
        SM_EACH (line, &trend->lines) {
            SM_EACH (step, &line->steps) {
                if (step->first != point)
                    continue;
                if (!listed++) {
                    sm_html(page, "<div class=\"card\">");
                    sm_html_table(page, "figures steps");
                    sm_html(page,
                            "<thead><tr><th>{Latest steps, first seen on|最近的变化，首次出现于}"
                            "</th><th class=\"words\">{Metric|指标}</th><td></td>"
                            "<th>{Before|之前}</th><th>{After|之后}</th><th>{Change|变化}</th>"
                            "</tr></thead>\n");
                }
                write_step(page, trend, line, step);
            }
        }
    }
    if (listed) {
        sm_html_table_end(page);
        sm_html(page, "</div>\n");
    }
}

static void write_charts(struct sm_page *page, const struct sm_trend *trend, bool telling)
{
    sm_html(page, "<div class=\"row charts\">");
    SM_EACH (line, &trend->lines)
        if ((line->steps.count || sm_is_headline(line->metric->key)) == telling)
            write_chart(page, trend, line);
    sm_html(page, "</div>\n");
}

static void write_trend(struct sm_page *page, const struct sm_trend *trend)
{
    size_t count = trend->points.count;
    sm_html(page, "<section class=\"history\"><h2>%s</h2><p class=\"lead\">", trend->title);
    struct sm_phrase about = sm_phrase_verbatim(trend->device);
    sm_phrase_append(
        &about, " · ",
        sm_phrase(count == 1 ? "%zu recording" : "%zu recordings", "%zu 份录制", count));
    sm_html_phrase(page, about);
    sm_html(page, "</p>\n<template>");
    SM_EACH (point, &trend->points) {
        struct sm_phrase name = sm_phrase_verbatim(day_of(point).text);
        sm_phrase_append(&name, " · ", sm_name_of_build(&point->info));
        sm_html(page, "<i>%s</i>", name.text[SM_ENGLISH]);
    }
    sm_html(page, "</template>\n");
    write_steps(page, trend);
    write_charts(page, trend, true);
    sm_html(page, "<details class=\"more\"><summary>{Other metrics|其他指标}</summary>");
    write_charts(page, trend, false);
    sm_html(page, "</details></section>\n");
}

static struct sm_rating rate(const struct sm_trends *trends)
{
    size_t worse = 0, better = 0;
    SM_EACH (trend, trends) {
        SM_EACH (line, &trend->lines) {
            worse += line->steps.count && sm_vector_last(&line->steps).worse;
            better += line->steps.count && !sm_vector_last(&line->steps).worse;
        }
    }
    struct sm_phrase rule =
        sm_phrase("A step is a lasting change of level, beyond the usual noise.",
                  "这里只标出超出正常波动且持续存在的变化。");
    if (worse)
        return (struct sm_rating){SM_TONE_POOR,
                                  sm_phrase(worse == 1 ? "%zu metric last stepped for the worse"
                                                       : "%zu metrics last stepped for the worse",
                                            "%zu 项指标最近一次变化是变差", worse),
                                  rule};
    return (struct sm_rating){
        SM_TONE_GOOD,
        better ? sm_phrase("The latest steps were for the better", "最近的变化都是变好")
               : sm_phrase("No step found", "未发现变化"),
        rule};
}

void sm_trends_html(struct sm_buffer *out, const struct sm_trends *trends,
                    enum sm_language language)
{
    struct sm_page page = {out, language};
    sm_page_begin(&page, language == SM_CHINESE ? "趋势" : "Trend");
    sm_html(&page, "<header class=\"title\"><h1>{Trend|趋势}</h1></header>\n"
                   "<section class=\"card glance\">");
    sm_html_rating(&page, rate(trends));
    sm_html(&page, "</section>\n");
    SM_EACH (trend, trends)
        if (trend->points.count)
            write_trend(&page, trend);
    sm_page_end(&page);
}
