#include "agent/logs/reader.h"
#include "agent/logs/rules.h"
#include "support.h"

#define SCENE(rest) "{\"type\":\"scene\",\"t\":7," rest "}\n"
#define VALUE(pair) "{\"type\":\"app_values\",\"t\":7,\"values\":{" pair "}}\n"

static void assert_records(const char *metric, const char *scene, const char *tag,
                           const char *message, const char *expected)
{
    struct sm_agent_options options = {.log_metrics = {&metric, metric != NULL},
                                       .log_scenes = {&scene, scene != NULL}};
    struct sm_log_line line = {.time = 7, .tag = sm_text_of(tag), .message = sm_text_of(message)};
    struct sm_log_rules rules;
    struct sm_error err;
    struct sm_buffer out = {0};
    assert_true(sm_log_rules_init(&rules, &options, &err));
    assert_int_equal(sm_log_rules_apply(&rules, &line, &out), strstr(expected, "edge") != NULL);
    assert_string_equal(sm_buffer_str(&out), expected);
    sm_buffer_destroy(&out);
    sm_log_rules_destroy(&rules);
}

static void assert_marker(const char *message, const char *expected)
{
    assert_records(NULL, NULL, "silkmeter", message, expected);
}

TEST(markers_begin_end_and_switch_scenes)
{
    assert_marker("begin boss fight", SCENE("\"name\":\"boss fight\",\"edge\":\"begin\""));
    assert_marker("End", SCENE("\"edge\":\"end\""));
    assert_marker("scene 菜单", SCENE("\"name\":\"菜单\",\"edge\":\"switch\""));
    assert_marker("begin", "");
    assert_records(NULL, NULL, "Unity", "begin boss", "");
}

TEST(markers_give_values_and_nothing_else_is_kept)
{
    assert_marker("detect_ms=12.5ms faces=3", VALUE("\"detect_ms\":12.5") VALUE("\"faces\":3"));
    assert_marker("value init_ms -4", VALUE("\"init_ms\":-4"));
    assert_marker("user=alice token=a1b2 =3", "");
}

TEST(a_rule_matches_the_message_with_or_without_its_tag)
{
    assert_records("load=^took (\\d+)", NULL, "Net", "took 80 ms", VALUE("\"load\":80"));
    assert_records("load=^Net: ms=(\\d+)", NULL, "Net", "ms=80", VALUE("\"load\":80"));
    assert_records("load=^Disk: ms=(\\d+)", NULL, "Net", "ms=80", "");
}

TEST(a_scene_is_named_by_its_group_or_before_the_pattern)
{
    assert_records(NULL, "level=(\\w+)", "Game", "level=cave",
                   SCENE("\"name\":\"cave\",\"edge\":\"switch\""));
    assert_records(NULL, "boss=fight \\d", "Game", "fight 2 begins",
                   SCENE("\"name\":\"boss\",\"edge\":\"switch\""));
}

TEST(entries_of_the_kernel_and_of_logd_are_read)
{
    static const char payload[] = "\4Tag\0text\n";
    const size_t sizes[] = {20, 24, 28};
    for (size_t i = 0; i < SM_COUNT(sizes); i++) {
        uint32_t packet[16] = {sizeof payload | (i ? sizes[i] << 16 : 0), 41, 42, 3, 5, 0, 10100};
        memcpy((char *)packet + sizes[i], payload, sizeof payload);
        struct sm_text bytes = {(const char *)packet, sizes[i] + sizeof payload};
        struct sm_log_entry entry;
        assert_true(sm_log_entry_parse(bytes, &entry));
        assert_int_equal(entry.line.time, 3 * SM_SECOND + 5);
        assert_int_equal(entry.line.pid, 41);
        assert_int_equal(entry.uid, sizes[i] == 28 ? 10100 : SM_ABSENT);
        assert_true(sm_text_is(entry.line.tag, "Tag") && sm_text_is(entry.line.message, "text"));
        bytes.len = 19;
        assert_false(sm_log_entry_parse(bytes, &entry));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_begin_end_and_switch_scenes),
        cmocka_unit_test(markers_give_values_and_nothing_else_is_kept),
        cmocka_unit_test(a_rule_matches_the_message_with_or_without_its_tag),
        cmocka_unit_test(a_scene_is_named_by_its_group_or_before_the_pattern),
        cmocka_unit_test(entries_of_the_kernel_and_of_logd_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
