#include <math.h>

#include "os/files.h"
#include "report/html/sections.h"
#include "report/story/gaps.h"

/* The rest of the first screen: where it was not smooth, on what, and what is not known. */

enum { ROUGH_SPOTS_SHOWN = 4, GAPS_UNFOLDED = 4 };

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
    /* The worst frame of all follows the scenes; without scenes, the worst few. */
    size_t moments = scenes.count ? scenes.count < ROUGH_SPOTS_SHOWN : ROUGH_SPOTS_SHOWN;
    for (size_t i = 0; i < SM_MIN(janks->count, moments); i++) {
        sm_html(page, scenes.count ? "<li><span>{Worst jank|最严重的卡顿} " : "<li><span>");
        sm_html_link_jank(page, subject, &janks->items[i]);
        sm_html(page, "</span> <span>");
        sm_html_value(page, "ms", janks->items[i].score);
        sm_html(page, "</span></li>\n");
    }
    sm_html(page, "</ol></section>\n");
}

/* The keys of the info that tell what was measured. The rest tell how, and are folded away. */
static const char *const main_keys[] = {"package", "url",    "file",    "app_version",
                                        "label",   "device", "android", "browser"};

static bool is_told_elsewhere(const struct sm_group *group, const struct sm_pair *pair)
{
    for (size_t i = 0; i < SM_COUNT(main_keys); i++)
        if (!strcmp(pair->key, main_keys[i]))
            return true;
    return !strcmp(pair->key, "error") || !strcmp(pair->key, "mode") ||
           !strcmp(pair->value, group->title) || sm_text_starts(sm_text_of(pair->key), "note");
}

static void write_pair(struct sm_page *page, const char *key, const char *value)
{
    sm_html(page, "<tr><th scope=\"row\">");
    sm_html_phrase(page, sm_name_of_info(key));
    sm_html(page, "</th><td>%s</td></tr>\n", value);
}

static void write_own_cost(struct sm_page *page, const struct sm_figures *figures)
{
    double cpu = sm_figures_value(figures, "overhead_cpu_pct");
    double memory = sm_figures_value(figures, "overhead_rss_kb");
    if (isnan(cpu) && isnan(memory))
        return;
    sm_html(page, "<tr><th scope=\"row\">{Meter's cost|测量开销}</th><td>");
    sm_html_phrase(page, sm_phrase("%s CPU, %s memory", "CPU %s，内存 %s", sm_amount("%", cpu).text,
                                   sm_amount("KB", memory).text));
    sm_html(page, "</td></tr>");
}

static void write_details(struct sm_page *page, const struct sm_group *group)
{
    sm_html(page, "<details class=\"fold\"><summary>{Details|详细信息}</summary>");
    sm_html_table(page, "pairs");
    SM_EACH (pair, &group->median.info)
        if (!is_told_elsewhere(group, pair))
            write_pair(page, pair->key, pair->value);
    SM_EACH (sheet, &group->runs)
        if (sheet == group->runs.items || strcmp(sheet->path, sheet[-1].path) != 0)
            write_pair(page, "recording", sm_path_name(sheet->path));
    sm_html_table_end(page);
    sm_html(page, "</details>");
}

static void write_setting(struct sm_page *page, const struct sm_group *group)
{
    const struct sm_sheet *sheet = &group->median;
    sm_html(page, "<section class=\"card\"><h3>{What was measured|测量对象}</h3>");
    sm_html_table(page, "pairs");
    for (size_t i = 0; i < SM_COUNT(main_keys); i++) {
        const char *value = sm_pairs_get(&sheet->info, main_keys[i]);
        /* On a computer the device is the browser, less its version. */
        bool repeats = value && !strcmp(main_keys[i], "device") &&
                       sm_text_starts(sm_text_of(sm_pairs_get(&sheet->info, "browser")), value);
        if (value && !repeats)
            write_pair(page, main_keys[i], value);
    }
    double refresh = sm_figures_value(&sheet->figures, "refresh_hz");
    if (!isnan(refresh))
        write_pair(page, "display", sm_amount("Hz", refresh).text);
    write_own_cost(page, &sheet->figures);
    sm_html_table_end(page);
    write_details(page, group);
    sm_html(page, "</section>\n");
}

static void write_gaps(struct sm_page *page, const struct sm_figures *figures)
{
    struct sm_gaps gaps = sm_gaps_of(figures);
    if (!gaps.count)
        return;
    sm_html(page, "<section class=\"card\"><h3>{Not measured|未能测量}</h3><dl class=\"gaps\">");
    SM_EACH (gap, &gaps) {
        if (gap == gaps.items + GAPS_UNFOLDED)
            sm_html(
                page,
                "</dl><details class=\"fold\"><summary>{More|更多}</summary><dl class=\"gaps\">");
        sm_html(page, "<dt>");
        sm_html_phrase(page, gap->what);
        sm_html(page, "</dt><dd>");
        sm_html_phrase(page, sm_describe_reason(gap->reason));
        sm_html(page, "</dd>\n");
    }
    sm_html(page, gaps.count > GAPS_UNFOLDED ? "</dl></details></section>\n" : "</dl></section>\n");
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
