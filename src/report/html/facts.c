#include <math.h>

#include "os/files.h"
#include "report/html/sections.h"
#include "report/story/gaps.h"

/* The rest of the first screen: where it was not smooth, on what, and what is not known. */

enum { ROUGH_SPOTS_SHOWN = 4 };

static void write_rough_scene(struct sm_page *page, const struct sm_subject *subject,
                              const struct sm_scene_figures *scene)
{
    struct sm_motion motion = sm_motion_of(&scene->figures);
    sm_html(page, "<li>");
    sm_html_link_scene(page, subject, scene->name);
    sm_html(page, "%s</a> ", scene->name);
    sm_html_badge(page, sm_rating_of_motion(motion));
    sm_html(page, " <small>");
    sm_html_phrase(
        page,
        sm_phrase("%s · stutter %s · slowest frame %s", "%s · 卡顿率 %s · 最慢一帧 %s",
                  sm_amount("fps", motion.fps).text, sm_amount("%", motion.stutter_pct).text,
                  sm_amount("ms", sm_figures_value(&scene->figures, "frame_time_max_ms")).text));
    sm_html(page, "</small></li>\n");
}

static void write_rough_spots(struct sm_page *page, const struct sm_subject *subject,
                              const struct sm_ranking *janks)
{
    struct sm_ranking scenes = sm_worst_scenes(&subject->group->median, ROUGH_SPOTS_SHOWN);
    if (!scenes.count && !janks->count)
        return;
    sm_html(page, "<section class=\"card\"><h3>");
    sm_html(page, scenes.count ? "{Worst scenes|最差的场景}" : "{Worst moments|最差的时刻}");
    sm_html(page, "</h3><ol class=\"spots\">");
    SM_EACH (scene, &scenes)
        write_rough_scene(page, subject, scene->item);
    for (size_t i = 0; !scenes.count && i < SM_MIN(janks->count, ROUGH_SPOTS_SHOWN); i++) {
        sm_html(page, "<li>");
        sm_html_link_jank(page, subject, &janks->items[i]);
        sm_html(page, " <span>");
        sm_html_value(page, "ms", janks->items[i].score);
        sm_html(page, "</span></li>\n");
    }
    sm_html(page, "</ol></section>\n");
}

static bool is_told_elsewhere(const struct sm_group *group, const struct sm_pair *pair)
{
    return !strcmp(pair->key, "error") || !strcmp(pair->key, "mode") ||
           !strcmp(pair->value, group->title) || sm_text_starts(sm_text_of(pair->key), "note");
}

static void write_own_cost(struct sm_page *page, const struct sm_figures *figures)
{
    double cpu = sm_figures_value(figures, "overhead_cpu_pct");
    double memory = sm_figures_value(figures, "overhead_rss_kb");
    if (isnan(cpu) && isnan(memory))
        return;
    sm_html(page, "<tr><th scope=\"row\">{Cost of measuring|测量开销}</th><td>");
    sm_html_phrase(page, sm_phrase("%s CPU, %s memory", "CPU %s，内存 %s", sm_amount("%", cpu).text,
                                   sm_amount("KB", memory).text));
    sm_html(page, "</td></tr>");
}

static void write_setting(struct sm_page *page, const struct sm_group *group)
{
    const struct sm_sheet *sheet = &group->median;
    sm_html(page, "<section class=\"card\"><h3>{What was measured|测量对象}</h3>");
    sm_html_table(page, "pairs");
    SM_EACH (pair, &sheet->info) {
        if (is_told_elsewhere(group, pair))
            continue;
        sm_html(page, "<tr><th scope=\"row\">");
        sm_html_phrase(page, sm_name_of_info(pair->key));
        sm_html(page, "</th><td>%s</td></tr>\n", pair->value);
    }
    double refresh = sm_figures_value(&sheet->figures, "refresh_hz");
    if (!isnan(refresh))
        sm_html(page, "<tr><th scope=\"row\">{Display|屏幕}</th><td>%s</td></tr>",
                sm_amount("Hz", refresh).text);
    if (group->runs.count == 1)
        sm_html(page, "<tr><th scope=\"row\">{Recording|录制文件}</th><td>%s</td></tr>",
                sm_path_name(sheet->path));
    write_own_cost(page, &sheet->figures);
    sm_html_table_end(page);
    sm_html(page, "</section>\n");
}

static void write_gaps(struct sm_page *page, const struct sm_figures *figures)
{
    struct sm_gaps gaps = sm_gaps_of(figures);
    if (!gaps.count)
        return;
    sm_html(page, "<section class=\"card\"><h3>{Not measured|未能测量}</h3><dl class=\"gaps\">");
    SM_EACH (gap, &gaps) {
        sm_html(page, "<dt>");
        sm_html_phrase(page, gap->what);
        sm_html(page, "</dt><dd>%s</dd>\n", gap->reason);
    }
    sm_html(page, "</dl></section>\n");
    sm_vector_destroy(&gaps);
}

void sm_html_facts(struct sm_page *page, const struct sm_subject *subject,
                   const struct sm_ranking *janks)
{
    sm_html(page, "<div class=\"row\">");
    write_rough_spots(page, subject, janks);
    write_setting(page, subject->group);
    write_gaps(page, &subject->group->median.figures);
    sm_html(page, "</div>\n");
}
