#include <math.h>

#include "base/time.h"
#include "report/html/sections.h"
#include "report/story/scene_walk.h"

/* The whole run at a glance: a row of bars, as high as the frame rate and coloured by rating.
 * It is plain SVG, so it also shows where scripts and styles are blocked. */

enum { BARS_MAX = 120, HEIGHT = 56, STUB = 4, SCENE_ROW = 24, STRETCHES_MAX = 30 };
#define SHORTEST_BAR (100 * SM_MS)

struct bar {
    struct sm_range range;
    double fps;
    enum sm_tone tone;
};

static struct bar measure_bar(const struct sm_run *run, struct sm_range range)
{
    struct sm_scope scope = sm_scope_of(run, &range, 1);
    struct sm_motion motion = {sm_metric_value(sm_metric_find("fps"), &scope),
                               sm_metric_value(sm_metric_find("stutter_pct"), &scope),
                               sm_metric_value(sm_metric_find("dropped_pct"), &scope)};
    if (isnan(motion.fps))
        motion.fps = sm_timeline_pace(&run->timeline, range).fps; /* 0 inside a stall */
    /* A few frames in a row can come faster than the display's rate, and would dwarf the rest. */
    int64_t period = sm_timeline_period(&run->timeline, range.to);
    if (period && motion.fps * sm_to_seconds(period) > 1)
        motion.fps = 1 / sm_to_seconds(period);
    return (struct bar){range, motion.fps, sm_rating_of_motion(motion).tone};
}

static double percent_of(const struct sm_run *run, int64_t duration)
{
    return 100.0 * (double)duration / (double)(run->range.to - run->range.from);
}

static void write_bar(struct sm_page *page, const struct sm_subject *subject, const struct bar *bar,
                      double top_fps)
{
    static const char *const fills[] = {"#d5d9e0", "#2fa774", "#e9a21b", "#e0464c"};
    const struct sm_run *run = subject->runs.items[subject->typical];
    double width = percent_of(run, bar->range.to - bar->range.from);
    double height = isnan(bar->fps) ? STUB : fmax(HEIGHT * bar->fps / top_fps, 2 * STUB);
    sm_html(page,
            "<rect class=\"%s\" fill=\"%s\" x=\"%.2f%%\" y=\"%.1f\" width=\"%.2f%%\" "
            "height=\"%.1f\" rx=\"1.5\" data-from=\"%.1f\" data-to=\"%.1f\"><title>%s · %s</title>"
            "</rect>",
            sm_tone_name(bar->tone), fills[bar->tone],
            percent_of(run, bar->range.from - run->range.from) + fmin(width * 0.14, 0.2),
            HEIGHT - height, width - fmin(width * 0.28, 0.4), height,
            sm_to_seconds(bar->range.from - run->range.from) - 2,
            sm_to_seconds(bar->range.to - run->range.from) + 2,
            sm_moment(bar->range.from - run->range.from).text, sm_amount("fps", bar->fps).text);
}

/* Names each stretch of bars that lie in one scene. */
static void write_scene_row(struct sm_page *page, const struct sm_run *run, const struct bar *bars,
                            size_t count)
{
    const char *scenes[BARS_MAX];
    struct sm_scene_walk walk = sm_scene_walk_of(run);
    for (size_t i = 0; i < count; i++)
        scenes[i] = sm_scene_walk_to(&walk, sm_range_middle(bars[i].range));
    sm_scene_walk_destroy(&walk);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && scenes[end] == scenes[first])
            end++;
        double width = 100.0 * (double)(end - first) / (double)count;
        if (*scenes[first] && width > 2)
            sm_html(page,
                    "<foreignObject x=\"%.2f%%\" y=\"%d\" width=\"%.2f%%\" height=\"%d\">"
                    "<div><span>%s</span></div></foreignObject>",
                    100.0 * (double)first / (double)count + 0.1, HEIGHT, width - 0.3, SCENE_ROW,
                    scenes[first]);
    }
}

void sm_html_ribbon(struct sm_page *page, const struct sm_subject *subject)
{
    const struct sm_run *run = subject->runs.items[subject->typical];
    int64_t length = run->range.to - run->range.from;
    size_t count = (size_t)SM_MIN(length / SHORTEST_BAR, BARS_MAX);
    if (count < 2 || !run->timeline.at.count)
        return;
    struct bar bars[BARS_MAX];
    double top_fps = 1;
    for (size_t i = 0; i < count; i++) {
        int64_t from = run->range.from + length / (int64_t)count * (int64_t)i;
        int64_t to = i + 1 < count ? from + length / (int64_t)count : run->range.to;
        bars[i] = measure_bar(run, (struct sm_range){from, to});
        top_fps = fmax(top_fps, bars[i].fps);
    }

    size_t stretches = 0;
    SM_EACH (scene, &run->scenes)
        stretches += scene->ranges.count;
    bool names_scenes = stretches && stretches <= STRETCHES_MAX;
    sm_html(page,
            "<figure class=\"ribbon\" data-run=\"s%zu-run%zu\"><svg width=\"100%%\" height=\"%d\" "
            "aria-hidden=\"true\">",
            subject->number, subject->typical, HEIGHT + (names_scenes ? SCENE_ROW : 0));
    for (size_t i = 0; i < count; i++)
        write_bar(page, subject, &bars[i], top_fps);
    if (names_scenes)
        write_scene_row(page, run, bars, count);
    sm_html(page, "</svg><figcaption><span>");
    sm_html_phrase(page, sm_phrase("Frame rate over %s", "%s 内的帧率", sm_length(length).text));
    if (subject->runs.count > 1)
        sm_html_phrase(page, sm_phrase(" of run %zu", "（第 %zu 次）", subject->typical + 1));
    sm_html(page, "</span> <span class=\"badge good\">{smooth|流畅}</span> "
                  "<span class=\"badge fair\">{uneven|不稳}</span> "
                  "<span class=\"badge poor\">{poor|较差}</span> "
                  "<span class=\"badge plain\">{idle|空闲}</span></figcaption></figure>\n");
}
