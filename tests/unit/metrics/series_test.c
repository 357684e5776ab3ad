#include <math.h>

#include "made_run.h"
#include "metrics/summary.h"

#define AT(seconds) ((int64_t)((seconds)*1e9))
#define COUNT(seconds, of, ...) \
    ADD(SM_RECORD_COUNTERS, AT(seconds), .sample = {of, SM_VALUES(__VA_ARGS__)})
#define SAMPLE(seconds, of, ...) \
    ADD(SM_RECORD_SAMPLE, AT(seconds), .sample = {of, SM_VALUES(__VA_ARGS__)})
#define SCENE(seconds, name, edge) \
    ADD(SM_RECORD_SCENE, AT(seconds), .scene = {name, SM_SCENE_##edge})

TEST(cpu_is_right_across_processes_and_a_restart)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    for (int second = 0; second <= 4; second++) {
        COUNT(second, NULL, {"total_ticks", 9000 + 800 * second}, {"busy_ticks", 400 * second});
        SAMPLE(second, NULL, {"clock_khz:cpu0", 500}, {"clock_khz:cpu1", 1000},
               {"max_clock_khz:cpu0", 1000}, {"max_clock_khz:cpu1", 2000});
        COUNT(second, "helper (7)", {"cpu_ticks", 50 + 40 * second});
        if (second == 3)
            COUNT(second, "app (9)", {"cpu_ticks", 0});
        if (second <= 2)
            COUNT(second, "app (5)", {"cpu_ticks", 70000 + 80 * second});
        else
            COUNT(second, "app (9)", {"cpu_ticks", 160 * (second - 2)});
    }
    assert_figure("cpu_pct", 20);
    assert_figure("cpu_pct_max", 25);
    assert_figure("cpu_normalized_pct", 10);
    assert_figure("system_cpu_pct", 50);
    assert_near(figure_between("cpu_pct", AT(1.5), AT(2.5)), 20, 0.01);
}

TEST(a_thread_that_was_left_out_stood_still)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    for (int second = 0; second <= 3; second++) {
        COUNT(second, NULL, {"total_ticks", 100 * second});
        if (second == 0)
            ADD(SM_RECORD_THREAD, 0, .thread = {"app (5)", 6, "worker", 1000});
    }
    ADD(SM_RECORD_THREADS, AT(3), .threads = {{(int64_t[]){6}, 1}, {(int64_t[]){1030}, 1}});
    const struct sm_series *thread = sm_vector_last(&made->series.all);
    assert_near(sm_series_increase(thread, (struct sm_range){0, AT(2)}).top, 0, 0);
    assert_near(sm_tally_value(SM_MERGE_RATIO, sm_series_cpu_pct(&made->series, thread,
                                                                 (struct sm_range){AT(2), AT(3)})),
                30, 0);
}

TEST(memory_is_summed_over_the_processes_that_live)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    SAMPLE(0, "a", {"pss_kb", 100});
    SAMPLE(0, "b", {"pss_kb", 50});
    ADD(SM_RECORD_EXIT, AT(2), .sample = {"b"});
    ADD(SM_RECORD_EXIT, AT(4), .sample = {"a"});
    SAMPLE(9, "c", {"pss_kb", 400});
    ADD(.type = SM_RECORD_END, .t = AT(10));
    assert_figure("pss_kb", (2 * 150 + 2 * 100 + 400) / 5.0);
    assert_figure("pss_kb_max", 400);
    assert_true(isnan(figure_between("pss_kb", AT(5), AT(8))));
    assert_true(isnan(figure("uss_kb")));
}

TEST(traffic_survives_a_reset_and_a_reboot)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    COUNT(0, NULL, {"device_net_rx_bytes:wlan0", 5e12});
    COUNT(1, NULL, {"device_net_rx_bytes:wlan0", 5e12 + 7});
    COUNT(2, NULL, {"device_net_rx_bytes:wlan0", 0}, {"device_net_rx_bytes:rmnet0", 900});
    COUNT(3, NULL, {"device_net_rx_bytes:wlan0", 20}, {"device_net_rx_bytes:rmnet0", 1000});
    ADD(SM_RECORD_PAUSE, AT(3.5), .pause = {SM_PAUSE_OFFLINE, AT(8)});
    COUNT(8, NULL, {"device_net_rx_bytes:wlan0", 70000});
    COUNT(9, NULL, {"device_net_rx_bytes:wlan0", 73000});
    assert_figure("device_net_rx_bytes", 3127);
    assert_true(isnan(figure("net_rx_bytes")));
}

TEST(no_events_means_zero_only_where_they_were_watched)
{
    begin_run("page", SM_DRAWING_REPORTED);
    assert_true(isnan(figure("long_tasks")));
    ADD(SM_RECORD_WATCHING, 0, .info = {"long_task"});
    assert_figure("long_tasks", 0);
}

TEST(cls_is_the_largest_burst)
{
    begin_run("page", SM_DRAWING_REPORTED);
    static const double times[] = {1, 1.5, 4, 4.9, 5.8, 9};
    for (size_t i = 0; i < SM_COUNT(times); i++)
        ADD(SM_RECORD_EVENT, AT(times[i]), .event = {"layout_shift", .value = 0.1});
    assert_figure("cls", 0.3);
}

static double seconds_of(const struct sm_sheet *sheet, const char *scene)
{
    return sm_figures_find(sm_sheet_figures(sheet, scene), "duration_s")->value;
}

TEST(scenes_switch_nest_and_recur_and_app_values_become_metrics)
{
    begin_run("app", SM_DRAWING_CONTINUOUS);
    SCENE(1, "menu", SWITCH);
    SCENE(3, "play", SWITCH);
    SCENE(4, "load", BEGIN);
    SCENE(6, "menu", SWITCH);
    SCENE(7, "", END);
    SCENE(2, "never begun", END);
    ADD(SM_RECORD_APP_VALUES, AT(1), .sample.values = SM_VALUES({"decode_ms", 10}, {"fps", 5}));
    ADD(SM_RECORD_APP_VALUES, AT(5), .sample.values = SM_VALUES({"decode_ms", 30}));
    ADD(.type = SM_RECORD_END, .t = AT(10));
    sm_run_settle(made);

    struct sm_summary summary = {0};
    sm_summary_add(&summary, &(struct sm_recording){.runs = {&made, 1, 1}}, NULL);
    sm_summary_finish(&summary);
    const struct sm_sheet *sheet = &summary.groups.items[0].median;
    assert_int_equal(sheet->scenes.count, 3);
    assert_near(seconds_of(sheet, "menu"), 3, 0);
    assert_near(seconds_of(sheet, "play"), 3, 0);
    assert_near(seconds_of(sheet, "load"), 6, 0);
    assert_near(sm_figures_find(&sheet->figures, "decode_ms")->value, 20, 0);
    assert_near(sm_figures_find(sm_sheet_figures(sheet, "play"), "decode_ms_max")->value, 30, 0);
    assert_near(sm_figures_find(&sheet->figures, "app_fps")->value, 5, 0);
    assert_contains(sm_figures_find(&sheet->figures, "fps")->missing, "No frames");
    sm_summary_destroy(&summary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cpu_is_right_across_processes_and_a_restart),
        cmocka_unit_test(a_thread_that_was_left_out_stood_still),
        cmocka_unit_test(memory_is_summed_over_the_processes_that_live),
        cmocka_unit_test(traffic_survives_a_reset_and_a_reboot),
        cmocka_unit_test(no_events_means_zero_only_where_they_were_watched),
        cmocka_unit_test(cls_is_the_largest_burst),
        cmocka_unit_test(scenes_switch_nest_and_recur_and_app_values_become_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
