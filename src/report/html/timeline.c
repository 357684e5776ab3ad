#include "base/time.h"
#include "report/charts/charts.h"
#include "report/html/sections.h"

/* The place for the charts, their data, and links into them. ui/timeline.js does the rest. */

static bool has_charts(const struct sm_run *run)
{
    if (run->timeline.at.count > 1)
        return true;
    SM_EACH (series, &run->series.all)
        if ((*series)->kind != SM_SERIES_RESULT && (*series)->points.count > 1 &&
            strcmp((*series)->name, "visual_progress_pct") != 0)
            return sm_run_seconds(run) > 1;
    return false;
}

static void open_charts(struct sm_page *page)
{
    sm_html(page,
            "<p class=\"no-script\">{The charts need scripts. Where those are blocked, as "
            "on Jenkins, download this file and open it.|图表需要运行脚本。如果脚本被禁用"
            "（例如在 Jenkins 中），请下载本文件后再打开。}</p>\n<div class=\"chips\" hidden>");
}

static void write_data(struct sm_page *page, const struct sm_subject *subject,
                       const struct sm_subjects *all)
{
    size_t longest_s = 0, run_count = 0;
    SM_EACH (other, all) {
        SM_EACH (run, &other->runs)
            longest_s = SM_MAX(longest_s, sm_run_seconds(*run));
        run_count += other->runs.count;
    }
    for (size_t i = 0; i < subject->runs.count; i++) {
        if (!has_charts(subject->runs.items[i]))
            continue;
        struct sm_charted charted = sm_charted_whole(subject->runs.items[i], longest_s, run_count);
        sm_html(page, "<script type=\"application/json\" id=\"s%zu-run%zu\">\n", subject->number,
                i);
        sm_charts_json(page->out, NULL, &charted);
        sm_html(page, "</script>\n");
    }
}

void sm_html_timeline(struct sm_page *page, const struct sm_subject *subject,
                      const struct sm_subjects *all)
{
    bool any = false;
    SM_EACH (run, &subject->runs)
        any |= has_charts(*run);
    if (!any)
        return;
    sm_html(page, "<section class=\"timeline\" id=\"s%zu-charts\"><h2>{Timeline|时间线}</h2>",
            subject->number);
    open_charts(page);
    for (size_t i = 0; i < subject->runs.count; i++) {
        const char *label = sm_pairs_get(&subject->runs.items[i]->info, "label");
        struct sm_phrase name = sm_phrase("Run %zu", "第 %zu 次", i + 1);
        if (!has_charts(subject->runs.items[i]))
            continue;
        if (label)
            sm_phrase_append(&name, " · ", sm_phrase_verbatim(label));
        sm_html(page, "<button data-run=\"s%zu-run%zu\">", subject->number, i);
        sm_html_phrase(page, name);
        sm_html(page, "</button>");
    }
    sm_html(page, "</div>\n");
    write_data(page, subject, all);
    sm_html(page, "</section>\n");
}

void sm_html_overlay(struct sm_page *page, const struct sm_subjects *subjects)
{
    size_t count = 0;
    SM_EACH (subject, subjects)
        count += has_charts(subject->runs.items[subject->typical]);
    if (count < 2)
        return;
    sm_html(page, "<section class=\"timeline\"><h2>{Laid over each other|叠加对比}</h2>"
                  "<p class=\"lead\">{One typical run of each, from its own start."
                  "|各取一次有代表性的运行，从各自的起点对齐。}</p>");
    open_charts(page);
    SM_EACH (subject, subjects) {
        if (!has_charts(subject->runs.items[subject->typical]))
            continue;
        sm_html(page, "<button data-run=\"s%zu-run%zu\">", subject->number, subject->typical);
        sm_html_group_name(page, subjects, subject);
        sm_html(page, "</button>");
    }
    sm_html(page, "</div></section>\n");
}

void sm_html_link_range(struct sm_page *page, const struct sm_subject *subject, size_t run,
                        struct sm_range range)
{
    int64_t start = subject->runs.items[run]->range.from;
    sm_html(page,
            "<a href=\"#s%zu-charts\" data-run=\"s%zu-run%zu\" data-from=\"%.3f\" "
            "data-to=\"%.3f\">",
            subject->number, subject->number, run, sm_to_seconds(range.from - start),
            sm_to_seconds(range.to - start));
}

void sm_html_link_scene(struct sm_page *page, const struct sm_subject *subject, const char *name)
{
    for (size_t tried = 0; tried < subject->runs.count; tried++) {
        size_t run = (subject->typical + tried) % subject->runs.count;
        SM_EACH (scene, &subject->runs.items[run]->scenes) {
            if (!scene->ranges.count || strcmp(scene->name, name) != 0)
                continue;
            struct sm_range all = {scene->ranges.items[0].from, sm_vector_last(&scene->ranges).to};
            sm_html_link_range(page, subject, run, all);
            return;
        }
    }
    sm_html(page, "<a>");
}

void sm_html_link_jank(struct sm_page *page, const struct sm_subject *subject,
                       const struct sm_ranked *jank)
{
    const struct sm_run *run = jank->item;
    size_t number = 0;
    while (subject->runs.items[number] != run)
        number++;
    int64_t shown = run->timeline.at.items[jank->index] - run->range.from;
    double at = sm_to_seconds(shown);
    sm_html(page,
            "<a href=\"#s%zu-charts\" data-run=\"s%zu-run%zu\" data-from=\"%.3f\" data-to=\"%.3f\" "
            "data-at=\"%.4f\">",
            subject->number, subject->number, number, at - jank->score / 1000 - 2, at + 2,
            at - jank->score / 2000);
    if (subject->runs.count > 1)
        sm_html_phrase(page, sm_phrase("Run %zu · ", "第 %zu 次 · ", number + 1));
    sm_html(page, "%s</a>", sm_moment(shown).text);
}
