#include <math.h>

#include "report/story/headline.h"

/* Film, at 24 fps, is the slowest rate that passes for motion. */
static const double SLOW_FPS = 23;
static const double SOME_STUTTER_PCT = 1, MUCH_STUTTER_PCT = 5;
static const double SOME_DROPPED_PCT = 5, MUCH_DROPPED_PCT = 20;

const char *sm_tone_name(enum sm_tone tone)
{
    static const char *const names[] = {"plain", "good", "fair", "poor"};
    return names[tone];
}

static struct sm_rating say(enum sm_tone tone, const char *english, const char *chinese)
{
    return (struct sm_rating){tone, sm_phrase_of((const char *const[]){english, chinese})};
}

struct sm_rating sm_rating_of_motion(struct sm_motion motion)
{
    if (motion.stutter_pct >= MUCH_STUTTER_PCT)
        return say(SM_TONE_POOR, "Janky", "卡顿严重");
    if (motion.fps < SLOW_FPS)
        return say(SM_TONE_POOR, "Low frame rate", "帧率过低");
    if (motion.dropped_pct >= MUCH_DROPPED_PCT)
        return say(SM_TONE_POOR, "Many dropped frames", "丢帧严重");
    if (motion.stutter_pct >= SOME_STUTTER_PCT)
        return say(SM_TONE_FAIR, "Some stutter", "有卡顿");
    if (motion.dropped_pct >= SOME_DROPPED_PCT)
        return say(SM_TONE_FAIR, "Some dropped frames", "有丢帧");
    if (motion.stutter_pct > 0)
        return say(SM_TONE_GOOD, "Mostly smooth", "基本流畅");
    if (isnan(motion.fps))
        return say(SM_TONE_PLAIN, "Idle", "空闲");
    return say(SM_TONE_GOOD, "Smooth", "流畅");
}

struct sm_motion sm_motion_of(const struct sm_figures *figures)
{
    return (struct sm_motion){sm_figures_value(figures, "fps"),
                              sm_figures_value(figures, "stutter_pct"),
                              sm_figures_value(figures, "dropped_pct")};
}

static struct sm_phrase describe_frames(const struct sm_figures *figures)
{
    double janks = sm_figures_value(figures, "jank");
    struct sm_brief active = sm_length((int64_t)(sm_figures_value(figures, "active_s") * 1e9));
    struct sm_brief longest = sm_amount("ms", sm_figures_value(figures, "frame_time_max_ms"));
    if (!(janks > 0))
        return sm_phrase("No jank in %s of drawing. The slowest frame took %s.",
                         "绘制 %s，没有卡顿。最慢的一帧时间 %s。", active.text, longest.text);
    return sm_phrase(janks == 1 ? "%s jank in %s of drawing. The slowest frame took %s."
                                : "%s janks in %s of drawing. The slowest frame took %s.",
                     "%s 次卡顿，共绘制 %s。最慢的一帧时间 %s。", sm_amount("", janks).text,
                     active.text, longest.text);
}

static struct sm_phrase describe_changes(const struct sm_figures *figures, bool with_first)
{
    double last = sm_figures_value(figures, "last_change_ms");
    struct sm_brief first = sm_amount("ms", sm_figures_value(figures, "first_change_ms"));
    if (isnan(last))
        return sm_phrase_verbatim("");
    if (with_first)
        return sm_phrase("The screen first changed after %s and came to rest after %s.",
                         "画面在 %s 后首次变化，%s 后静止。", first.text,
                         sm_amount("ms", last).text);
    return sm_phrase("The screen came to rest after %s.", "画面在 %s 后静止。",
                     sm_amount("ms", last).text);
}

static bool has_any_value(const struct sm_figures *figures)
{
    SM_EACH (figure, figures)
        if (!isnan(figure->value))
            return true;
    return false;
}

struct sm_rating sm_rating_of(const char *run_kind, const struct sm_figures *figures)
{
    double launch = sm_figures_value(figures, "launch_ms");
    double first = sm_figures_value(figures, "first_change_ms");
    bool about_frames =
        !strcmp(run_kind, "app") || !strcmp(run_kind, "page") || (isnan(launch) && isnan(first));
    struct sm_rating rating = {SM_TONE_PLAIN};
    double frozen = sm_figures_value(figures, "frozen_at_end_ms");
    if (frozen > 0) {
        rating = say(SM_TONE_POOR, "Frozen at the end", "结束时画面冻结");
        rating.detail =
            sm_phrase("No frame came in the last %s, which the frame figures do not count.",
                      "最后 %s 没有出现新的帧，这段时间未计入帧指标。",
                      sm_length((int64_t)(frozen * 1e6)).text);
    } else if (about_frames && sm_figures_value(figures, "active_s") > 0) {
        rating = sm_rating_of_motion(sm_motion_of(figures));
        rating.detail = describe_frames(figures);
    } else if (!isnan(launch)) {
        rating.title = sm_phrase("Starts in %s", "启动耗时 %s", sm_amount("ms", launch).text);
        rating.detail = describe_changes(figures, true);
    } else if (!isnan(first)) {
        rating.title =
            sm_phrase("First change after %s", "%s 后首次变化", sm_amount("ms", first).text);
        rating.detail = describe_changes(figures, false);
    } else if (!has_any_value(figures)) {
        rating = say(SM_TONE_PLAIN, "Nothing could be measured", "未能测得任何数据");
    } else if (sm_figures_find(figures, "fps")) {
        rating = say(SM_TONE_PLAIN, "No frames were timed", "没有可计时的帧");
        rating.detail = sm_phrase_verbatim(sm_figures_find(figures, "fps")->missing);
    }
    return rating;
}

/* 0 for a scene that was smooth. */
static double roughness(const struct sm_scene_figures *scene)
{
    struct sm_motion motion = sm_motion_of(&scene->figures);
    enum sm_tone tone = sm_rating_of_motion(motion).tone;
    if (tone <= SM_TONE_GOOD && !(motion.stutter_pct > 0))
        return 0;
    return 1000.0 * tone + fmax(motion.stutter_pct, 0) + fmax(motion.dropped_pct, 0) / 100;
}

struct sm_ranking sm_worst_scenes(const struct sm_sheet *sheet, size_t limit)
{
    struct sm_ranking worst = {.limit = limit};
    SM_EACH (scene, &sheet->scenes)
        sm_ranking_offer(&worst, (struct sm_ranked){roughness(scene), scene});
    return worst;
}
