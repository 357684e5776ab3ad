#include <math.h>

#include "base/time.h"
#include "report/html/sections.h"
#include "report/story/janks.h"
#include "report/story/load.h"

/* Where the time went: the histogram of frame times, the stages of a frame, the busiest threads.
 * Each is a table with bars in it, so that it reads as numbers too. */

/* Edges in ms. They lie between the usual refresh periods, and on the thresholds of the janks. */
static const double edges[] = {0,  7.5,         10,  14,  20,  29,  1000.0 / 24,
                               58, 2000.0 / 24, 125, 250, 500, 1000};
enum { BINS = SM_COUNT(edges), THREADS_LISTED = 8 };

struct histogram {
    size_t frames[BINS];
    size_t small_janks[BINS], janks[BINS];
    size_t total;
};

static void count_frames(struct histogram *histogram, const struct sm_run *run)
{
    struct sm_frame_span span = sm_frames_in(&run->timeline, run->range);
    int64_t tops[BINS] = {[BINS - 1] = INT64_MAX};
    for (size_t bin = 0; bin + 1 < BINS; bin++)
        tops[bin] = (int64_t)(edges[bin + 1] * SM_MS);
    for (size_t i = span.first; i < span.end; i++) {
        int64_t time = sm_frame_time(&run->timeline, i);
        if (!time)
            continue;
        size_t bin = 0;
        while (time > tops[bin])
            bin++;
        histogram->frames[bin]++;
        histogram->total++;
        if (run->timeline.flags.items[i] & SM_FRAME_SMALL_JANK) {
            histogram->small_janks[bin]++;
            histogram->janks[bin] += sm_grade_of(&run->timeline, i) >= SM_GRADE_JANK;
        }
    }
}

static void write_bar(struct sm_page *page, const char *tone, double share)
{
    sm_html(page, "<td class=\"track\">");
    if (share > 0)
        sm_html(page, "<i class=\"bar %s\" style=\"width:%.1f%%\"></i>", tone, 100 * share);
    sm_html(page, "</td>");
}

static void write_bin(struct sm_page *page, const struct histogram *histogram, size_t bin)
{
    size_t frames = histogram->frames[bin];
    char range[32];
    if (bin + 1 < BINS)
        snprintf(range, sizeof range, "%g–%g", round(10 * edges[bin]) / 10,
                 round(10 * edges[bin + 1]) / 10);
    else
        snprintf(range, sizeof range, "> %g", edges[bin]);
    sm_html(page, "<tr><th scope=\"row\">%s<small> ms</small></th>", range);
    write_bar(page,
              2 * histogram->janks[bin] >= frames         ? "poor"
              : 2 * histogram->small_janks[bin] >= frames ? "fair"
                                                          : "accent",
              log1p((double)frames) / log1p((double)histogram->total));
    double share = 100.0 * (double)frames / (double)histogram->total;
    sm_html(page, "<td>%s</td><td class=\"range\">", sm_amount("", (double)frames).text);
    if (frames)
        sm_html(page, share < 0.1 ? "&lt; %.1f%%" : "%.1f%%", fmax(share, 0.1));
    sm_html(page, "</td></tr>\n");
}

static void write_histogram(struct sm_page *page, const struct histogram *histogram)
{
    size_t first = 0, last = BINS - 1;
    while (!histogram->frames[first])
        first++;
    while (!histogram->frames[last])
        last--;
    sm_html(page, "<div class=\"card\"><h3>{Frames by frame time|帧时间分布} "
                  "<small>{logarithmic scale|对数刻度}</small></h3>");
    sm_html_table(page, "bars histogram");
    for (size_t bin = first; bin <= last; bin++)
        write_bin(page, histogram, bin);
    sm_html_table_end(page);
    sm_html(page, "</div>\n");
}

static double stage_ms(const struct sm_figures *figures, enum sm_stage stage)
{
    char key[48];
    snprintf(key, sizeof key, "render_%s_ms", sm_stage_name(stage));
    return sm_figures_value(figures, key);
}

static void write_stages(struct sm_page *page, const struct sm_figures *figures, double longest_ms)
{
    sm_html(page, "<div class=\"card\"><h3>{Stages of a frame|一帧的各个阶段} "
                  "<small>{mean of the frames examined|所查各帧的平均值}</small></h3>");
    sm_html_table(page, "bars");
    for (enum sm_stage stage = SM_STAGE_DELAY; stage < SM_STAGES; stage++) {
        sm_html(page, "<tr><th scope=\"row\">");
        sm_html_phrase(page, sm_name_of_stage(stage));
        sm_html(page, "</th>");
        write_bar(page, "accent", stage_ms(figures, stage) / longest_ms);
        sm_html(page, "<td>");
        sm_html_value(page, "ms", stage_ms(figures, stage));
        sm_html(page, "</td></tr>\n");
    }
    sm_html_table_end(page);
    sm_html(page, "</div>\n");
}

static void write_threads(struct sm_page *page, const struct sm_ranking *threads)
{
    sm_html(page, "<div class=\"card\"><h3>{Busiest threads|最忙的线程} "
                  "<small>{share of one core|占单个核心}</small></h3>");
    sm_html_table(page, "bars");
    SM_EACH (ranked, threads) {
        const struct sm_series *thread = ranked->item;
        sm_html(page, "<tr><th scope=\"row\" title=\"%s\">%s</th>", thread->process, thread->of);
        write_bar(page, "accent", ranked->score / threads->items[0].score);
        sm_html(page, "<td>");
        sm_html_value(page, "%", ranked->score);
        sm_html(page, "</td></tr>\n");
    }
    sm_html_table_end(page);
    sm_html(page, "</div>\n");
}

void sm_html_breakdown(struct sm_page *page, const struct sm_subject *subject)
{
    struct histogram histogram = {0};
    SM_EACH (run, &subject->runs)
        count_frames(&histogram, *run);
    const struct sm_figures *figures = &subject->group->median.figures;
    double longest_stage_ms = 0;
    for (enum sm_stage stage = SM_STAGE_DELAY; stage < SM_STAGES; stage++)
        longest_stage_ms = fmax(longest_stage_ms, stage_ms(figures, stage));
    const struct sm_run *typical = subject->runs.items[subject->typical];
    struct sm_ranking threads = sm_busiest_threads(typical, typical->range, THREADS_LISTED);
    if (!histogram.total && longest_stage_ms == 0 && !threads.count)
        return;
    sm_html(page, "<section><h2>{Where the time went|时间花在哪里}</h2><div class=\"row\">");
    if (histogram.total)
        write_histogram(page, &histogram);
    if (longest_stage_ms > 0)
        write_stages(page, figures, longest_stage_ms);
    if (threads.count)
        write_threads(page, &threads);
    sm_html(page, "</div></section>\n");
}
