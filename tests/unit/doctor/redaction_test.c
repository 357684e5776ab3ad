#include "doctor/filters.h"
#include "dumps/focus.h"
#include "dumps/layers.h"
#include "dumps/records.h"
#include "dumps/traffic.h"
#include "support.h"

static struct sm_redactor redactor;
static struct sm_buffer result;

static int set_up(void **state)
{
    (void)state;
    redactor = (struct sm_redactor){"com.mine.app", 10084};
    sm_redactor_learn_apps(&redactor, sm_text_of("package:android\npackage:com.mine\n"
                                                 "package:com.mine.app\npackage:com.mine.app.beta\n"
                                                 "package:org.dating\n"));
    sm_redactor_learn_properties(&redactor, sm_text_of("[ro.boot.serialno]: [R58M12ABCDE]\n"));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    sm_redactor_destroy(&redactor);
    sm_buffer_destroy(&result);
    return 0;
}

/* As a file is saved. The result lasts until the next call. */
static const char *saved(sm_filter *filter, struct sm_text text)
{
    struct sm_buffer kept = {0};
    filter(&kept, &redactor, text);
    result.len = 0;
    sm_redact(&result, &redactor, sm_buffer_text(&kept));
    sm_buffer_destroy(&kept);
    return sm_buffer_str(&result);
}

static struct sm_text saved_file(sm_filter *filter, const char *name)
{
    return sm_text_of(saved(filter, data_file(name)));
}

TEST(serials_addresses_and_other_apps_go_from_any_text)
{
    assert_string_equal(
        saved(sm_filter_nothing,
              sm_text_of("sn=xR58M12ABCDE jo.e+1@mail.example View@1f org.dating/.Chat$1 "
                         "org.dating.Service com.mine.app.beta com.mine.app/com.mine.app.Main")),
        "sn=xREDACTED REDACTED View@1f other.app other.app other.app "
        "com.mine.app/com.mine.app.Main");
}

TEST(a_foreign_layer_keeps_only_its_form)
{
    assert_string_equal(
        saved(sm_filter_layers,
              sm_text_of("RequestedLayerState{ca66 SurfaceView[not.listed/a.B]@0(BLAST)#15 z=-2}\n"
                         "Chat with 张三 +4915112345678#3\n"
                         "com.mine.app/org.engine.Player$View Anna#4\n")),
        "RequestedLayerState{ca66 SurfaceView[x/x]@0(BLAST)#15 z=-2}\n"
        "x x x +x#3\n"
        "com.mine.app/org.engine.Player$View x#4\n");
}

TEST(a_real_list_of_layers_still_gives_the_apps_layer_and_no_other_name)
{
    redactor.package = "com.tencent.ig";
    struct sm_text list = saved_file(sm_filter_layers, "device-output/layers/transsion-pubg.txt");
    struct sm_text layer;
    sm_layers_best(list, redactor.package, &layer);
    assert_true(sm_text_is(layer, "SurfaceView[com.tencent.ig/com.epicgames.ue4.GameActivity]"
                                  "(BLAST)#17189"));
    while (sm_text_cut(list, "com.", NULL, &list))
        assert_true(sm_text_starts(list, "tencent.ig") || sm_text_starts(list, "epicgames."));
}

TEST(a_real_window_dump_still_gives_the_focus)
{
    redactor.package = "com.bbk.launcher2";
    struct sm_text lines =
        saved_file(sm_filter_focus, "device-output/focus/a7-vivo-x9-window-full.txt");
    struct sm_focus focus;
    assert_true(sm_focus_parse(lines, &focus) && sm_text_is(focus.package, redactor.package));
    assert_true(lines.len < 500);
}

TEST(real_meminfo_keeps_its_figures_and_loses_its_databases)
{
    struct sm_text text = saved_file(sm_filter_meminfo, "device-output/meminfo/qq-swappss.txt");
    struct sm_meminfo memory;
    assert_false(sm_text_has(text, ".db"));
    assert_true(sm_meminfo_next(&text, &memory));
    assert_true(memory.pss_kb == 204731 && memory.graphics_kb == 8216 && memory.uss_kb > 0);
}

TEST(real_gfxinfo_keeps_its_frames_and_loses_its_window_titles)
{
    struct sm_text text =
        saved_file(sm_filter_gfxinfo, "device-output/gfxinfo/a10-pixel-systemui-framestats.txt");
    struct sm_gfxinfo info = {0};
    assert_false(sm_text_has(text, "AssistPreviewPanel"));
    assert_true(sm_gfxinfo_next(&text, &info));
    assert_true(info.total_frames == 877 && info.p90_ms == 6 && info.rows == 122);
    sm_gfxinfo_destroy(&info);
}

TEST(a_real_battery_dump_loses_its_history)
{
    struct sm_text text =
        saved_file(sm_filter_fields, "device-output/battery/samsung-with-history-log.txt");
    struct sm_battery battery;
    assert_true(text.len < 400);
    assert_true(sm_battery_next(&text, &battery) && battery.voltage_mv == 4378 && battery.plugged);
}

TEST(real_traffic_tables_keep_only_the_apps_rows)
{
    struct sm_traffic traffic;
    struct sm_text text = saved_file(sm_filter_traffic,
                                     "device-output/netstats/a14-tv-emulator-dumpsys-bpf-maps.txt");
    assert_false(sm_text_has(text, "wifiNetworkKey") || sm_text_has(text, "vending"));
    assert_true(sm_netstats_bpf_parse(text, 10084, &traffic) && traffic.rx_bytes == 44874261);
    assert_true(sm_netstats_bpf_parse(text, 10081, &traffic) && traffic.rx_bytes == 0);
    redactor.app_id = 10035;
    text = saved_file(sm_filter_traffic, "device-output/netstats/a8-pixel-xt-qtaguid.txt");
    assert_true(sm_qtaguid_parse(text, 10035, &traffic) && traffic.rx_bytes == 61037483);
    assert_true(sm_qtaguid_parse(text, 0, &traffic) && traffic.rx_bytes == 0);
}

TEST(traffic_history_loses_the_names_of_networks)
{
    assert_string_equal(
        saved(sm_filter_traffic,
              sm_text_of("UID stats:\n ident=[{networkId=\"Home\"}] uid=10084 set=DEFAULT tag=0x0\n"
                         " st=1 rb=2\n ident=[{subscriberId=3}] uid=10001 tag=0x0\n st=1 rb=9\n")),
        "UID stats:\nident=[] uid=10084 set=DEFAULT tag=0x0\nst=1 rb=2\n");
}

TEST(real_properties_shrink_to_what_describes_the_model)
{
    const char *text =
        saved_file(sm_filter_properties, "device-output/getprop/a11-oneplus-n10.txt").data;
    assert_contains(text, "[ro.product.model]: [BE2028]\n");
    assert_true(strlen(text) < 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(serials_addresses_and_other_apps_go_from_any_text, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_foreign_layer_keeps_only_its_form, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_real_list_of_layers_still_gives_the_apps_layer_and_no_other_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_real_window_dump_still_gives_the_focus, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(real_meminfo_keeps_its_figures_and_loses_its_databases,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(real_gfxinfo_keeps_its_frames_and_loses_its_window_titles,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_real_battery_dump_loses_its_history, set_up, tear_down),
        cmocka_unit_test_setup_teardown(real_traffic_tables_keep_only_the_apps_rows, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(traffic_history_loses_the_names_of_networks, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(real_properties_shrink_to_what_describes_the_model, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
