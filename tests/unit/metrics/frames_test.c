#include <math.h>

#include "base/sorted.h"
#include "made_run.h"

TEST(janks_are_graded_and_each_grade_includes_the_graver)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    static const int stalls[] = {2, 3, 6, 12};
    for (size_t i = 0; i < SM_COUNT(stalls); i++) {
        show(60, 1);
        show(1, stalls[i]);
    }
    show(60, 1);
    assert_figure("frames", 304);
    assert_figure("small_jank", 3);
    assert_figure("jank", 2);
    assert_figure("big_jank", 1);
    assert_figure("chromium_jank", 4);
    assert_figure("dropped_frames", 1 + 2 + 5 + 11);
    assert_figure("fps", 303 * 60.0 / 322);
    assert_figure("stutter_pct", 100 * 18.0 / 322);
    assert_figure("frame_time_max_ms", 200);
    assert_figure("fps_1pct_low", 4 * 60.0 / 23);
}

TEST(a_slow_stretch_is_one_jank_not_many)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(10, 1);
    show(20, 6);
    assert_figure("jank", 2); /* until the mean of three has caught up */
}

TEST(a_steady_cadence_drops_nothing)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(100, 2);
    assert_figure("dropped_frames", 0);
    show(1, 6);
    show(100, 2);
    assert_figure("dropped_frames", 2);

    begin_run("app", SM_DRAWING_CONTINUOUS);
    for (int i = 0; i < 101; i++)
        show(1, 3 - i % 2);
    assert_figure("fps", 24);
    assert_figure("dropped_frames", 0);
}

TEST(a_pause_is_no_frame_time_and_a_hole_no_jank)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(30, 1);
    ADD(SM_RECORD_PAUSE, shown_at + SM_SECOND, .pause = {SM_PAUSE_RESTART});
    show(1, 200);
    show(30, 1);
    ADD(SM_RECORD_PAUSE, shown_at, .pause = {SM_PAUSE_LOST, shown_at + 20 * VSYNC});
    show(1, 20);
    show(30, 1);
    assert_figure("fps", 60);
    assert_figure("jank", 0);
    assert_figure("frames_lost", 19);
    assert_figure("active_s", 89 / 60.0);
}

TEST(a_freeze_that_outlasts_the_run_shows)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(60, 1);
    ADD(.type = SM_RECORD_END, .t = shown_at + 5 * SM_SECOND);
    assert_figure("frozen_at_end_ms", 5000);
    ADD(SM_RECORD_PAUSE, shown_at, .pause = {SM_PAUSE_BACKGROUND});
    assert_figure("frozen_at_end_ms", 0);
}

/* The next frame is wanted after `idle` vsyncs, and takes `busy` of them to make. */
static void show_window_frame(int idle, int busy)
{
    int64_t intended = shown_at + (idle - 1) * VSYNC;
    int64_t delay = (busy - 1) * VSYNC + SM_MS;
    ADD(SM_RECORD_RENDERS, intended, .renders = {{&intended, 1}, {{&delay, 1}}});
    show(1, idle + busy);
}

TEST(a_window_is_idle_or_stalled_as_gfxinfo_says)
{
    begin_run("app", SM_DRAWING_ON_DEMAND);
    show(30, 1);
    show_window_frame(20, 1); /* idle, although under 700 ms */
    show(30, 1);
    assert_figure("jank", 0);
    assert_figure("fps", 60);
    show_window_frame(0, 90); /* stalled, although over 700 ms */
    show(30, 1);
    assert_figure("frame_time_max_ms", 1500);
    int64_t before = shown_at;
    show_window_frame(300, 12); /* idle, then stalled */
    assert_near(figure_between("frame_time_max_ms", before + 1, INT64_MAX), 200, 0.01);
    assert_figure("jank", 2);
    assert_figure("main_thread_fps", 60.0 * (191 - 100) / 191);
}

/* Real 120 Hz phones take 10 to 15 ms over a frame that meets its deadline. */
TEST(a_fast_display_allows_a_frame_more_than_one_period)
{
    begin_run("app", SM_DRAWING_ON_DEMAND);
    int64_t period = SM_SECOND / 120;
    for (int i = 1; i <= 10; i++) {
        int64_t at = i * SM_SECOND / 2; /* a caret */
        int64_t intended = at - 4 * period;
        int64_t spent = (i < 10 ? 12 : 24) * SM_MS;
        assert_true(isnan(figure("fps")));
        ADD(SM_RECORD_RENDERS, intended, .renders = {{&intended, 1}, {{&spent, 1}}});
        ADD(SM_RECORD_FRAMES, at, .frames = {"window", .period = period, .at = {&at, 1}});
    }
    assert_figure("active_s", 0.025);
    assert_figure("dropped_frames", 2);
}

TEST(a_flutter_surface_may_idle)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(30, 1);
    show(1, 120);
    show(30, 1);
    show(1, 12);
    show(30, 1);
    show(4, 30); /* a caret */
    ADD(.type = SM_RECORD_END, .t = shown_at + 5 * SM_SECOND);
    ADD(SM_RECORD_THREAD, 0, .thread = {"app (1)", 2, "tile.raster"});
    assert_figure("frame_time_max_ms", 2000);
    ADD(SM_RECORD_THREAD, 0, .thread = {"app (1)", 3, "1.raster"});
    assert_figure("frame_time_max_ms", 200);
    assert_figure("jank", 1);
    assert_true(isnan(figure("frozen_at_end_ms")));
    assert_non_null(sm_pairs_get(&made->info, "note_flutter"));
}

TEST(without_evidence_a_window_is_idle_after_700_ms)
{
    begin_run("app", SM_DRAWING_ON_DEMAND);
    show(10, 1);
    show(1, 41);
    show(10, 1);
    show(1, 43);
    assert_figure("jank", 1);
    assert_figure("frame_time_max_ms", 41 * 1000 / 60.0);
}

static void show_page_frame(int idle, int dropped)
{
    for (int i = 0; i < dropped; i++) {
        int64_t at = shown_at + (idle + i) * VSYNC;
        ADD(SM_RECORD_SLOTS, at, .slots = {SM_SLOT_DROPPED, {&at, 1}});
    }
    show(1, idle + dropped + 1);
}

TEST(a_page_is_stalled_only_where_it_dropped)
{
    begin_run("page", SM_DRAWING_REPORTED);
    show(30, 1);
    show_page_frame(10, 0);
    show(30, 1);
    assert_figure("fps", 60);
    show_page_frame(100, 11);
    assert_figure("frame_time_max_ms", 200);
    assert_figure("dropped_frames", 11);
    assert_figure("big_jank", 1);
}

TEST(a_page_that_is_slow_by_choice_has_frame_times_and_no_jank)
{
    begin_run("page", SM_DRAWING_REPORTED);
    show(50, 6);
    assert_figure("fps", 10);
    assert_figure("small_jank", 0);
    assert_figure("dropped_frames", 0);

    begin_run("page", SM_DRAWING_REPORTED);
    show(10, 30); /* a caret */
    assert_true(isnan(figure("fps")));
    assert_true(isnan(figure("jank")));
    assert_figure("frames", 10);
}

TEST(seconds_give_drops_and_variance)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(120, 1);
    show(60, 2);
    show(10, 1);
    assert_figure("fps_drops", 1);
    assert_near(figure("fps_variance"), 225, 1);
}

TEST(stale_repeated_and_interleaved_frames_count_once)
{
    begin_run("app", SM_DRAWING_ON_DEMAND);
    int64_t window[] = {-VSYNC, VSYNC, 3 * VSYNC, 4 * VSYNC};
    int64_t dialog[] = {2 * VSYNC, 3 * VSYNC, 5 * VSYNC};
    ADD(SM_RECORD_FRAMES, 0, .frames = {"window", .period = VSYNC, .at = {window, 4}});
    ADD(SM_RECORD_FRAMES, 0, .frames = {"dialog", .at = {dialog, 3}});
    ADD(SM_RECORD_FRAMES, 0, .frames = {"window", .at = {window, 4}});
    assert_figure("frames", 5);
    assert_figure("fps", 60);
}

/* Returns the frame times, in ms. */
static size_t show_random_frames(uint64_t *seed, bool settling, double times[400])
{
    size_t count = (size_t)random_between(seed, 1, 400);
    begin_run("app", SM_DRAWING_CONTINUOUS);
    show(1, 1);
    for (size_t i = 0; i < count; i++) {
        int vsyncs = random_unit(seed) < 0.9 ? 1 : (int)random_between(seed, 2, 90);
        times[i] = sm_to_ms(vsyncs * VSYNC);
        show(1, vsyncs);
        if (settling)
            sm_run_settle(made);
    }
    return count;
}

TEST(percentiles_match_a_sort)
{
    uint64_t seed = 1;
    double times[400];
    for (int round = 0; round < 100; round++) {
        size_t count = show_random_frames(&seed, false, times);
        sm_sort_doubles(times, count);
        assert_figure("frame_time_p50_ms", times[(count * 50 + 99) / 100 - 1]);
        assert_figure("frame_time_p99_ms", times[(count * 99 + 99) / 100 - 1]);
    }
}

TEST(following_a_run_gives_the_same_as_loading_it)
{
    double times[400];
    for (uint64_t round = 0; round < 30; round++) {
        show_random_frames(&(uint64_t){round}, false, times);
        double janks = figure("small_jank");
        double fps = figure("fps");
        show_random_frames(&(uint64_t){round}, true, times);
        assert_figure("small_jank", janks);
        assert_figure("fps", fps);
    }
}

TEST(the_tallies_of_seconds_add_up_to_the_whole)
{
    uint64_t seed = 3;
    double times[400];
    for (int round = 0; round < 10; round++) {
        show_random_frames(&seed, true, times);
        for (const struct sm_metric *metric = sm_metrics; metric < sm_metrics + sm_metric_count;
             metric++) {
            double whole = figure(metric->key);
            struct sm_tally sum = {0};
            for (int64_t from = 0; metric->merge != SM_MERGE_NONE && from < made->range.to;
                 from += SM_SECOND) {
                struct sm_range second = {from, SM_MIN(from + SM_SECOND, made->range.to)};
                struct sm_scope scope = sm_scope_of(made, &second, 1);
                sum = sm_tally_merge(metric->merge, sum, metric->tally(&scope, metric));
            }
            if (metric->merge != SM_MERGE_NONE && !isnan(whole))
                assert_near(sm_tally_value(metric->merge, sum), whole, 1e-6);
        }
    }
}

TEST(forgetting_keeps_memory_flat_and_the_count_of_janks)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    for (int i = 0; i < 300; i++) {
        show(50, 1);
        show(1, 10);
        sm_run_settle(made);
        sm_run_forget(made);
    }
    assert_in_range(made->timeline.at.count, 3000, 3100);
    assert_near(figure("jank") + (double)made->forgotten_janks, 300, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(janks_are_graded_and_each_grade_includes_the_graver),
        cmocka_unit_test(a_slow_stretch_is_one_jank_not_many),
        cmocka_unit_test(a_steady_cadence_drops_nothing),
        cmocka_unit_test(a_pause_is_no_frame_time_and_a_hole_no_jank),
        cmocka_unit_test(a_freeze_that_outlasts_the_run_shows),
        cmocka_unit_test(a_window_is_idle_or_stalled_as_gfxinfo_says),
        cmocka_unit_test(a_fast_display_allows_a_frame_more_than_one_period),
        cmocka_unit_test(a_flutter_surface_may_idle),
        cmocka_unit_test(without_evidence_a_window_is_idle_after_700_ms),
        cmocka_unit_test(a_page_is_stalled_only_where_it_dropped),
        cmocka_unit_test(a_page_that_is_slow_by_choice_has_frame_times_and_no_jank),
        cmocka_unit_test(seconds_give_drops_and_variance),
        cmocka_unit_test(stale_repeated_and_interleaved_frames_count_once),
        cmocka_unit_test(percentiles_match_a_sort),
        cmocka_unit_test(following_a_run_gives_the_same_as_loading_it),
        cmocka_unit_test(the_tallies_of_seconds_add_up_to_the_whole),
        cmocka_unit_test(forgetting_keeps_memory_flat_and_the_count_of_janks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
