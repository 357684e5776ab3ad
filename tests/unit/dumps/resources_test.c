#include <inttypes.h>

#include "dumps/gpu.h"
#include "dumps/proc.h"
#include "dumps/records.h"
#include "dumps/traffic.h"
#include "readings.h"
#include "support.h"

TEST(meminfo_of_android_4_0_has_no_word_above_pss)
{
    assert_reads("meminfo",
                 "** MEMINFO in pid 890 [a.b] **\n"
                 "                         Shared  Private     Heap     Heap     Heap\n"
                 "                   Pss    Dirty    Dirty     Size    Alloc     Free\n"
                 "                ------   ------   ------   ------   ------   ------\n"
                 "       Native      100       20       90     5000     4000      100\n"
                 "       Dalvik      200       30      150     9000     8000     1000\n"
                 "        TOTAL      700       80      400    14000    12000     1100\n",
                 "total_pss_kb=700; uss_kb=400; rss_kb=none; native_pss_kb=100; dalvik_pss_kb=200");
}

TEST(meminfo_finds_uss_and_rss_in_every_real_layout)
{
    static const char *const files[][2] = {
        {"device-output/meminfo/oppo-rss-crlf.txt", "uss_kb=208836; rss_kb=392776"},
        {"device-output/meminfo/a10-pixel-systemui-wide.txt", "uss_kb=103716; rss_kb=none"},
        {"device-output/meminfo/a4.4-no-app-summary.txt", "uss_kb=41768"},
        {"device-output/meminfo/a8-pixel-checkin.txt", "uss_kb=93464"},
    };
    for (size_t i = 0; i < SM_COUNT(files); i++) {
        char *text = sm_text_dup(data_file(files[i][0]));
        assert_reads("meminfo", text, files[i][1]);
        free(text);
    }
}

TEST(meminfo_may_be_the_summary_alone_or_the_oldest_checkin)
{
    assert_reads("meminfo", " App Summary\n Java Heap: 10 20\n TOTAL PSS: 50  TOTAL RSS: 70\n",
                 "pid=none; java_heap_kb=10; total_pss_kb=50; rss_kb=70; uss_kb=none");
    assert_reads("meminfo",
                 "1,77,a.b,1,1,N/A,2,1,1,N/A,2,1,1,N/A,2,10,20,30,60,1,1,1,3,5,6,7,18,0\n",
                 "pid=77; process=a.b; total_pss_kb=60; uss_kb=18");
}

TEST(meminfo_keeps_processes_apart_and_skips_one_that_died)
{
    struct sm_text text = sm_text_of("** MEMINFO in pid 1 [a] **\n TOTAL 10 1\n Graphics: 4\n"
                                     "** MEMINFO in pid 2 [a:gone] **\nGot RemoteException!\n"
                                     "** MEMINFO in pid 3 [a:remote] **\n TOTAL 30 1\n");
    struct sm_meminfo memory;
    assert_true(sm_meminfo_next(&text, &memory) && memory.pid == 1 && memory.graphics_kb == 4);
    assert_true(sm_meminfo_next(&text, &memory) && memory.pid == 3 && memory.pss_kb == 30);
    assert_int_equal(memory.graphics_kb, SM_ABSENT);
    assert_false(sm_meminfo_next(&text, &memory));
}

TEST(battery_has_a_scale_and_may_be_below_freezing)
{
    assert_reads("battery", "  level: 128\n  scale: 256\n  voltage:3700\n  temperature: -55\n",
                 "level=50; voltage_mv=3700; temperature_c=-5.5; plugged=0");
}

TEST(a_frozen_battery_gives_a_reason_and_no_sample)
{
    struct sm_text text = sm_text_of("Current Battery Service state:\n"
                                     "  (UPDATES STOPPED -- use 'reset' to restart)\n  level: 5\n");
    struct sm_battery battery;
    struct sm_buffer lines = {0};
    assert_true(sm_battery_next(&text, &battery));
    sm_records_battery(&lines, 1, &battery);
    assert_contains(sm_buffer_str(&lines), "battery reset");
    assert_null(strstr(sm_buffer_str(&lines), "sample"));
    sm_buffer_destroy(&lines);
}

TEST(thermalservice_without_its_hal_has_no_status_and_cached_values_never_count)
{
    assert_reads("thermal",
                 "Thermal Status: 0\nCached temperatures:\n"
                 "\tTemperature{mValue=37.0, mType=0, mName=cpu, mStatus=0}\nHAL Ready: false\n",
                 "status=none; cpu_max_c=none");
}

TEST(thermal_zones_come_in_three_units_and_some_hold_no_temperature)
{
    static const char *const same[] = {"45\n", "450\n", "45000\n"};
    double celsius = 0;
    for (size_t i = 0; i < SM_COUNT(same); i++)
        assert_true(sm_thermal_zone_parse(sm_text_of(same[i]), &celsius) && celsius == 45);
    assert_false(sm_thermal_zone_parse(sm_text_of("-273000"), &celsius));
    assert_int_equal(sm_thermal_zone_sensor(sm_text_of("mtktscpu\n")), SM_SENSOR_CPU);
    assert_int_equal(sm_thermal_zone_sensor(sm_text_of("G3D")), SM_SENSOR_GPU);
    assert_int_equal(sm_thermal_zone_sensor(sm_text_of("pm8150b-ibat-lvl0")), SM_SENSORS);
}

TEST(gpu_load_is_a_percentage_or_a_share_of_a_window)
{
    double pct = -1;
    assert_true(sm_gpu_busy_parse(sm_text_of(" 250 1000\n"), SM_GPU_BUSY_TOTAL, &pct) && pct == 25);
    assert_true(sm_gpu_busy_parse(sm_text_of("0 0\n"), SM_GPU_BUSY_TOTAL, &pct) && pct == 0);
    assert_true(sm_gpu_busy_parse(sm_text_of("37 %\n"), SM_GPU_PERCENT, &pct) && pct == 37);
    assert_false(sm_gpu_busy_parse(sm_text_of("256\n"), SM_GPU_PERCENT, &pct));
    assert_false(sm_gpu_busy_parse(sm_text_of("0"), SM_GPU_BUSY_TOTAL, &pct));
}

TEST(netstats_history_counts_only_the_untagged_buckets_of_the_uid)
{
    assert_reads("netstats",
                 "UID stats:\n"
                 "  ident=[{type=1}] uid=10100 set=DEFAULT tag=0x0\n    st=1 rb=5 rp=1 tb=7 tp=1\n"
                 "  ident=[{type=1}] uid=10100 set=FOREGROUND tag=0x0\n    st=1 rb=10 rp=1 tb=20\n"
                 "  ident=[{type=1}] uid=10100 set=DBG_VPN_IN tag=0x0\n    st=1 rb=99 rp=1 tb=99\n"
                 "  ident=[{type=1}] uid=101000 set=DEFAULT tag=0x0\n    st=1 rb=99 rp=1 tb=99\n"
                 "UID tag stats:\n"
                 "  ident=[{type=1}] uid=10100 set=DEFAULT tag=0x0\n    st=1 rb=99 rp=1 tb=99\n",
                 "uid=10100; rx_bytes=15; tx_bytes=27");
    assert_reads("netstats",
                 "Detailed UID stats:\n  ident=[[type=WIFI]] uid=10100 set=DEFAULT tag=0x0\n"
                 "    bucketStart=1 activeTime=2 rxBytes=3 rxPackets=1 txBytes=4\n",
                 "uid=10100; rx_bytes=3; tx_bytes=4");
}

TEST(a_qtaguid_file_that_nothing_fills_gives_no_false_zero)
{
    struct sm_text text = data_file("device-output/netstats/a5-mediatek-xt-qtaguid.txt");
    assert_false(sm_qtaguid_parse(text, 10100, &(struct sm_traffic){0}));
}

TEST(old_kernels_print_no_space_after_an_interface)
{
    assert_reads("proc", " wlan0:1234567890 1 0 0 0 0 0 0 42 1 0 0 0 0 0 0\n",
                 "wlan0_rx_bytes=1234567890; wlan0_tx_bytes=42");
}

TEST(cores_that_are_offline_are_not_listed)
{
    struct sm_cpu_stat cpu;
    assert_true(sm_cpu_stat_parse(
        sm_text_of("cpu  1 2 3 4 5 6 7 8 900 900\ncpu0 1 1 1 1\ncpu2 1 1 1 1\nintr 5\n"), &cpu));
    assert_int_equal(cpu.total_ticks, 36);
    assert_int_equal(cpu.busy_ticks, 27);
    assert_int_equal(cpu.online_cores, 5);
}

TEST(a_task_may_have_any_name)
{
    static const char alphabet[] = "() \n:S1";
    uint64_t seed = 11;
    for (int round = 0; round < 2000; round++) {
        char name[16] = {0};
        for (int64_t i = random_between(&seed, 0, 15); i-- > 0;)
            name[i] = alphabet[random_between(&seed, 0, sizeof alphabet - 2)];
        int64_t ticks = random_between(&seed, 0, INT64_C(1) << 40);
        char line[256];
        snprintf(line, sizeof line,
                 "7 (%s) R 1 1 0 0 -1 4194624 1 0 1 0 %" PRId64 " 3 0 0 10 -10 9 0 55 1 66 0\n",
                 name, ticks);
        struct sm_task_stat task;
        assert_true(sm_task_stat_parse(sm_text_of(line), &task));
        assert_true(sm_text_is(task.name, name) && task.user_ticks == ticks);
        assert_true(task.threads == 9 && task.start_ticks == 55 && task.rss_pages == 66);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meminfo_of_android_4_0_has_no_word_above_pss),
        cmocka_unit_test(meminfo_finds_uss_and_rss_in_every_real_layout),
        cmocka_unit_test(meminfo_may_be_the_summary_alone_or_the_oldest_checkin),
        cmocka_unit_test(meminfo_keeps_processes_apart_and_skips_one_that_died),
        cmocka_unit_test(battery_has_a_scale_and_may_be_below_freezing),
        cmocka_unit_test(a_frozen_battery_gives_a_reason_and_no_sample),
        cmocka_unit_test(
            thermalservice_without_its_hal_has_no_status_and_cached_values_never_count),
        cmocka_unit_test(thermal_zones_come_in_three_units_and_some_hold_no_temperature),
        cmocka_unit_test(gpu_load_is_a_percentage_or_a_share_of_a_window),
        cmocka_unit_test(netstats_history_counts_only_the_untagged_buckets_of_the_uid),
        cmocka_unit_test(a_qtaguid_file_that_nothing_fills_gives_no_false_zero),
        cmocka_unit_test(old_kernels_print_no_space_after_an_interface),
        cmocka_unit_test(cores_that_are_offline_are_not_listed),
        cmocka_unit_test(a_task_may_have_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
