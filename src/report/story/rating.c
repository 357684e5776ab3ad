#include <math.h>

#include "report/story/gaps.h"
#include "report/story/headline.h"

/* Film, at 24 fps, is the slowest rate that passes for motion. */
static const double SLOW_FPS = 23;
static const double LEAST_ACTIVE_S = 0.4;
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
    if (isnan(motion.fps))
        return motion.dropped_pct > 0 ? say(SM_TONE_PLAIN, "No frames", "无帧")
                                      : say(SM_TONE_PLAIN, "Idle", "空闲");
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
    double dropped = sm_figures_value(figures, "dropped_pct");
    struct sm_brief active = sm_length((int64_t)(sm_figures_value(figures, "active_s") * 1e9));
    struct sm_phrase phrase =
        janks > 0
            ? sm_phrase(janks == 1 ? "%s jank in %s of drawing." : "%s janks in %s of drawing.",
                        "%s 次卡顿，共绘制 %s。", sm_amount("", janks).text, active.text)
            : sm_phrase("No jank in %s of drawing.", "绘制 %s，没有卡顿。", active.text);
    if (dropped >= SOME_DROPPED_PCT)
        sm_phrase_append(&phrase, "",
                         sm_phrase(" %.0f%% of frames were dropped.", "丢帧 %.0f%%。", dropped));
    sm_phrase_append(
        &phrase, "",
        sm_phrase(" The slowest frame took %s.", "最慢的一帧用了 %s。",
                  sm_amount("ms", sm_figures_value(figures, "frame_time_max_ms")).text));
    return phrase;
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
        if (sm_figure_tells(figure))
            return true;
    return false;
}

/* For a run with too few frame times to judge by, or none. */
static struct sm_rating rate_still_run(const struct sm_figures *figures)
{
    const struct sm_figure *fps = sm_figures_find(figures, "fps");
    double paint = sm_figures_value(figures, "lcp_ms");
    struct sm_rating rating = {SM_TONE_PLAIN};
    if (!isnan(paint)) {
        rating.title =
            sm_phrase("Main content after %s", "%s 后显示主要内容", sm_amount("ms", paint).text);
        rating.detail = sm_phrase("Too little moved to judge how smooth it is.",
                                  "画面变化太少，无法判断是否流畅。");
    } else if (sm_figures_value(figures, "active_s") > 0 &&
               !isnan(sm_figures_value(figures, "jank"))) {
        rating = say(SM_TONE_PLAIN, "Too little moved to judge", "画面变化太少，无法判断");
        rating.detail = describe_frames(figures);
    } else if (fps && !fps->missing) {
        rating.title = sm_phrase("%s on average", "平均 %s", sm_amount("fps", fps->value).text);
    } else if (fps) {
        rating = has_any_value(figures)
                     ? say(SM_TONE_PLAIN, "No frames were timed", "没有可计时的帧")
                     : say(SM_TONE_PLAIN, "Nothing could be measured", "未能测得任何数据");
        rating.detail = sm_describe_reason(fps->missing);
    } else if (!has_any_value(figures)) {
        rating = say(SM_TONE_PLAIN, "Nothing could be measured", "未能测得任何数据");
    }
    return rating;
}

static bool moved_enough(const struct sm_figures *figures)
{
    double janks = sm_figures_value(figures, "jank");
    return janks > 0 || (janks == 0 && sm_figures_value(figures, "active_s") >= LEAST_ACTIVE_S);
}

struct sm_rating sm_rating_of(const char *run_kind, const struct sm_figures *figures)
{
    double launch = sm_figures_value(figures, "launch_ms");
    double first = sm_figures_value(figures, "first_change_ms");
    double frozen = sm_figures_value(figures, "frozen_at_end_ms");
    bool about_frames =
        !strcmp(run_kind, "app") || !strcmp(run_kind, "page") || (isnan(launch) && isnan(first));
    struct sm_rating rating = {SM_TONE_PLAIN};
    if (frozen > 0) {
        rating = say(SM_TONE_POOR, "Frozen at the end", "结束时画面冻结");
        rating.detail =
            sm_phrase("No frame came in the last %s, which the frame figures do not count.",
                      "最后 %s 没有出现新的帧，这段时间未计入帧指标。",
                      sm_length((int64_t)(frozen * 1e6)).text);
    } else if (about_frames && moved_enough(figures)) {
        rating = sm_rating_of_motion(sm_motion_of(figures));
        rating.detail = describe_frames(figures);
    } else if (!isnan(launch)) {
        rating.title = sm_phrase("Starts in %s", "启动耗时 %s", sm_amount("ms", launch).text);
        rating.detail = describe_changes(figures, true);
    } else if (!isnan(first) && !about_frames) {
        rating.title =
            sm_phrase("First change after %s", "%s 后首次变化", sm_amount("ms", first).text);
        rating.detail = describe_changes(figures, false);
    } else {
        rating = rate_still_run(figures);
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
