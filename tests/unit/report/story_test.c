#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "report/story/gaps.h"
#include "report/story/headline.h"
#include "report/story/janks.h"
#include "report/story/scene_walk.h"
#include "support.h"

#define PERIOD (10 * SM_MS)
#define STALL_ENDS (6 * SM_SECOND + 200 * SM_MS)

/* Ten seconds of steady frames, but for one stall of 200 ms. */
static struct sm_run *run_with_stall(void)
{
    struct sm_run *run = sm_run_new(&(struct sm_record){SM_RECORD_RUN, 0, .run = {"app", ""}});
    for (int64_t at = 0; at < 10 * SM_SECOND; at = at == 6 * SM_SECOND ? STALL_ENDS : at + PERIOD)
        sm_run_add(run,
                   &(struct sm_record){SM_RECORD_FRAMES, at,
                                       .frames = {"", SM_DRAWING_CONTINUOUS, PERIOD, {&at, 1}}});
    return run;
}

static void add_sample(struct sm_run *run, int64_t t, const char *name, double value)
{
    sm_run_add(run,
               &(struct sm_record){SM_RECORD_SAMPLE, t, .sample = {"", SM_VALUES({name, value})}});
}

static void add_event(struct sm_run *run, int64_t t, const char *text, int64_t duration)
{
    sm_run_add(run,
               &(struct sm_record){SM_RECORD_EVENT, t, .event = {"long_task", text, duration}});
}

static void add_scene(struct sm_run *run, int64_t second, const char *name, enum sm_scene_edge edge)
{
    sm_run_add(run,
               &(struct sm_record){SM_RECORD_SCENE, second * SM_SECOND, .scene = {name, edge}});
}

static void find_evidence(struct sm_evidence *evidence, struct sm_run *run)
{
    sm_run_settle(run);
    struct sm_ranking janks = {.limit = SM_WORST_JANKS};
    sm_rank_janks(&janks, run, run->range);
    assert_int_equal(janks.count, 1);
    assert_near(janks.items[0].score, 200, 0);
    sm_evidence_find(evidence, run, janks.items[0].index);
    sm_run_free(run);
}

TEST(what_coincided_is_evidence)
{
    struct sm_run *run = run_with_stall();
    add_sample(run, 0, "clock_khz:cpu7", 2400000);
    add_sample(run, 0, "thermal_status", 0);
    add_sample(run, 6 * SM_SECOND, "clock_khz:cpu7", 1200000);
    add_sample(run, 6 * SM_SECOND, "thermal_status", 2);
    add_event(run, 5 * SM_SECOND, "feed.js", 1150 * SM_MS);
    struct sm_evidence evidence;
    find_evidence(&evidence, run);
    assert_int_equal(evidence.count, 3);
    assert_string_equal(evidence.items[0].phrase.text[SM_ENGLISH], "Long task · 1150 ms · feed.js");
    assert_string_equal(evidence.items[1].phrase.text[SM_ENGLISH],
                        "cpu7 fell from 2400 to 1200 MHz");
    assert_string_equal(evidence.items[2].phrase.text[SM_ENGLISH],
                        "Thermal status rose from 0 to 2");
}

TEST(what_was_steady_or_elsewhere_is_no_evidence)
{
    struct sm_run *run = run_with_stall();
    add_sample(run, 0, "clock_khz:cpu7", 2400000);
    add_sample(run, 0, "thermal_status", 2);
    add_sample(run, 6 * SM_SECOND, "clock_khz:cpu7", 2200000);
    add_event(run, 5 * SM_SECOND, "before.js", 800 * SM_MS);
    add_event(run, 7 * SM_SECOND, "after.js", 800 * SM_MS);
    struct sm_evidence evidence;
    find_evidence(&evidence, run);
    assert_int_equal(evidence.count, 0);
}

TEST(a_time_belongs_to_its_innermost_scene)
{
    struct sm_run *run = run_with_stall();
    add_scene(run, 1, "inner", SM_SCENE_BEGIN);
    add_scene(run, 1, "outer", SM_SCENE_BEGIN);
    add_scene(run, 2, "inner", SM_SCENE_END);
    add_scene(run, 4, "outer", SM_SCENE_END);
    sm_run_settle(run);
    const char *expected[] = {"", "inner", "outer", "outer", ""};
    struct sm_scene_walk walk = sm_scene_walk_of(run);
    for (size_t second = 0; second < SM_COUNT(expected); second++)
        assert_string_equal(sm_scene_walk_to(&walk, (int64_t)second * SM_SECOND), expected[second]);
    sm_scene_walk_destroy(&walk);
    sm_run_free(run);
}

TEST(a_steady_crawl_is_not_smooth_but_film_is)
{
    static const struct {
        struct sm_motion motion;
        const char *title;
    } cases[] = {
        {{24, 0, 0}, "Smooth"},          {{12, 0, 0}, "Low frame rate"},
        {{60, 0.5, 1}, "Mostly smooth"}, {{60, 1, 1}, "Some stutter"},
        {{60, 5, 1}, "Janky"},           {{50, 0, 16}, "Some dropped frames"},
        {{NAN, NAN, NAN}, "Idle"},
    };
    for (size_t i = 0; i < SM_COUNT(cases); i++)
        assert_string_equal(sm_rating_of_motion(cases[i].motion).title.text[SM_ENGLISH],
                            cases[i].title);
}

TEST(a_ranking_is_the_top_of_a_sort)
{
    enum { OFFERS = 40, LIMIT = 5 };
    for (uint64_t round = 1; round < 100; round++) {
        uint64_t seed = round;
        double scores[OFFERS];
        struct sm_ranking ranking = {.limit = LIMIT};
        for (size_t i = 0; i < OFFERS; i++) {
            scores[i] = (double)random_between(&seed, 1, 30);
            sm_ranking_offer(&ranking, (struct sm_ranked){scores[i]});
        }
        sm_sort_doubles(scores, OFFERS);
        for (size_t i = 0; i < LIMIT; i++)
            assert_near(ranking.items[i].score, scores[OFFERS - 1 - i], 0);
    }
}

TEST(the_metric_tables_reasons_are_in_chinese_too)
{
    for (size_t i = 0; i < sm_metric_count; i++)
        if (sm_metrics[i].absent)
            assert_string_not_equal(sm_describe_reason(sm_metrics[i].absent).text[SM_CHINESE],
                                    sm_metrics[i].absent);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_coincided_is_evidence),
        cmocka_unit_test(what_was_steady_or_elsewhere_is_no_evidence),
        cmocka_unit_test(a_time_belongs_to_its_innermost_scene),
        cmocka_unit_test(a_steady_crawl_is_not_smooth_but_film_is),
        cmocka_unit_test(a_ranking_is_the_top_of_a_sort),
        cmocka_unit_test(the_metric_tables_reasons_are_in_chinese_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
