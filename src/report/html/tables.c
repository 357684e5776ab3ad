#include <math.h>

#include "os/files.h"
#include "report/charts/charts.h"
#include "report/html/sections.h"
#include "report/story/gaps.h"

/* Figures by scene, by run, and all of them with their definitions. */

void sm_html_column_heads(struct sm_page *page, const struct sm_headline *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        sm_html(page, "<th scope=\"col\" data-metric=\"%s\">", columns->items[i]->metric->key);
        sm_html_label(page, columns->items[i]->metric->label);
        sm_html(page, "</th>");
    }
}

void sm_html_column_cells(struct sm_page *page, const struct sm_headline *columns,
                          const struct sm_figures *figures)
{
    for (size_t i = 0; i < columns->count; i++) {
        const struct sm_metric *metric = columns->items[i]->metric;
        const struct sm_figure *figure = sm_figures_find(figures, metric->key);
        if (figure && figure->missing)
            sm_html(page, "<td title=\"%s\">", figure->missing);
        else
            sm_html(page, "<td>");
        sm_html_value(page, metric->unit, figure ? figure->value : NAN);
        sm_html(page, "</td>");
    }
}

static void write_scene(struct sm_page *page, const struct sm_subject *subject,
                        const struct sm_scene_figures *scene, const struct sm_headline *columns)
{
    const struct sm_run *run = subject->runs.items[subject->typical];
    sm_html(page, "<tr><th scope=\"row\">");
    sm_html_link_scene(page, subject, scene->name);
    sm_html(page, "%s</a> <small>", scene->name);
    SM_EACH (own, &run->scenes)
        if (!strcmp(own->name, scene->name))
            sm_html(page, "%s", sm_length(sm_scene_length(own)).text);
    sm_html(page, "</small></th><td class=\"words\">");
    if (run->timeline.observed)
        sm_html_badge(page, sm_rating_of_motion(sm_motion_of(&scene->figures)));
    sm_html(page, "</td>");
    sm_html_column_cells(page, columns, &scene->figures);
    sm_html(page, "</tr>\n");
}

void sm_html_scenes(struct sm_page *page, const struct sm_subject *subject)
{
    const struct sm_sheet *sheet = &subject->group->median;
    if (!sheet->scenes.count)
        return;
    struct sm_headline columns = sm_columns_of(subject->group->kind, &sheet->figures);
    sm_html(page, "<section><h2>{Scenes|场景}</h2>");
    if (sheet->scenes.count > SM_SCENES_SHOWN) {
        sm_html(page, "<p class=\"lead\">");
        sm_html_phrase(page, sm_phrase("The first %d of %zu. The CSV export has them all.",
                                       "仅显示前 %d 个，共 %zu 个。导出的 CSV 包含全部场景。",
                                       SM_SCENES_SHOWN, sheet->scenes.count));
        sm_html(page, "</p>");
    }
    sm_html(page, "<div class=\"card\">");
    sm_html_table(page, "figures");
    sm_html(page, "<thead><tr><th scope=\"col\">{Scene|场景}</th>"
                  "<th scope=\"col\" class=\"words\">{Verdict|结论}</th>");
    sm_html_column_heads(page, &columns);
    sm_html(page, "</tr></thead>\n");
    for (size_t i = 0; i < SM_MIN(sheet->scenes.count, SM_SCENES_SHOWN); i++)
        write_scene(page, subject, &sheet->scenes.items[i], &columns);
    sm_html(page, "<tfoot><tr><th scope=\"row\">{Whole run|全程}</th><td></td>");
    sm_html_column_cells(page, &columns, &sheet->figures);
    sm_html(page, "</tr></tfoot>");
    sm_html_table_end(page);
    sm_html(page, "</div></section>\n");
}

void sm_html_runs(struct sm_page *page, const struct sm_subject *subject)
{
    const struct sm_group *group = subject->group;
    if (group->runs.count < 2)
        return;
    struct sm_headline columns = sm_columns_of(group->kind, &group->median.figures);
    sm_html(page, "<section><h2>{Every run|每次运行}</h2><div class=\"card\">");
    sm_html_table(page, "figures runs");
    sm_html(page, "<thead><tr><th scope=\"col\">{Run|运行}</th>");
    sm_html_column_heads(page, &columns);
    sm_html(page, "</tr></thead>\n");
    bool one_file = !strcmp(group->runs.items[0].path, sm_vector_last(&group->runs).path);
    for (size_t i = 0; i < group->runs.count; i++) {
        const struct sm_sheet *sheet = &group->runs.items[i];
        sm_html(page, "<tr><th scope=\"row\">");
        sm_html_phrase(page, sm_phrase("Run %zu", "第 %zu 次", i + 1));
        sm_html(page, " <small>%s %s</small></th>",
                sm_text_of(sm_pairs_get(&sheet->info, "label")).data,
                one_file ? "" : sm_path_name(sheet->path));
        sm_html_column_cells(page, &columns, &sheet->figures);
        sm_html(page, "</tr>\n");
    }
    sm_html(page, "<tfoot><tr><th scope=\"row\">{Median|中位数}</th>");
    sm_html_column_cells(page, &columns, &group->median.figures);
    sm_html(page, "</tr><tr class=\"quiet\"><th scope=\"row\">{Spread|极差}</th>");
    for (size_t i = 0; i < columns.count; i++) {
        const struct sm_figure *figure = columns.items[i];
        sm_html(page, "<td>");
        sm_html_value(page, figure->metric->unit, figure->high - figure->low);
        sm_html(page, "</td>");
    }
    sm_html(page, "</tr></tfoot>");
    sm_html_table_end(page);
    sm_html(page, "</div></section>\n");
}

static void write_metric(struct sm_page *page, const struct sm_subject *subject,
                         const struct sm_figure *figure)
{
    const struct sm_metric *metric = figure->metric;
    sm_html(page, "<tr id=\"s%zu-%s\"><th scope=\"row\"><details><summary>", subject->number,
            metric->key);
    sm_html_label(page, metric->label);
    sm_html(page, "</summary>");
    sm_html_definition(page, metric);
    if (figure->missing) {
        sm_html(page, "<p>{Not measured:|未能测量：} ");
        sm_html_phrase(page, sm_describe_reason(figure->missing));
        sm_html(page, "</p>");
    }
    sm_html(page, "</details></th>");
    if (subject->runs.count > 1) {
        sm_html(page, "<td class=\"range\">");
        if (figure->high > figure->low)
            sm_html(page, "%s", sm_spread_of(figure).text);
        sm_html(page, "</td>");
    }
    sm_html(page, "<td>");
    sm_html_value(page, metric->unit, figure->value);
    sm_html(page, "</td></tr>\n");
}

static void write_metric_group(struct sm_page *page, const struct sm_subject *subject,
                               const struct sm_figure *first, const struct sm_figure *end)
{
    bool any_value = false;
    for (const struct sm_figure *figure = first; figure < end; figure++)
        any_value |= sm_figure_tells(figure);
    if (!any_value)
        return; /* "Not measured" has told of it */
    sm_html(page, "<div class=\"card\"><h3>");
    sm_html_phrase(page, sm_name_of_group(first->metric->group));
    sm_html(page, "</h3>");
    sm_html_table(page, "defined");
    for (const struct sm_figure *figure = first; figure < end; figure++)
        write_metric(page, subject, figure);
    sm_html_table_end(page);
    sm_html(page, "</div>\n");
}

void sm_html_metrics(struct sm_page *page, const struct sm_subject *subject)
{
    const struct sm_figures *figures = &subject->group->median.figures;
    if (!sm_headline_of(subject->group->kind, figures).count)
        return;
    sm_html(page,
            "<section><h2>{All metrics|全部指标}</h2><p class=\"lead\">{Open a metric for its "
            "definition.|点开指标可查看定义。} <button class=\"link unfold\" hidden>{Open or "
            "close all|全部展开或收起}</button></p><div class=\"columns\">");
    for (size_t first = 0, end = 0; first < figures->count; first = end) {
        const char *group = figures->items[first].metric->group;
        while (end < figures->count && !strcmp(figures->items[end].metric->group, group))
            end++;
        write_metric_group(page, subject, figures->items + first, figures->items + end);
    }
    sm_html(page, "</div></section>\n");
}
