#include "android/input.h"

#include "../support.h"

static const struct sm_screen_size screen = {1080, 2400};

static void assert_commands(struct sm_step step, const char *expected)
{
    struct sm_buffer out = {0};
    struct sm_error err;
    assert_true(sm_input_commands(&out, &step, screen, &err));
    assert_string_equal(sm_buffer_str(&out), expected);
    sm_buffer_destroy(&out);
}

static void assert_refused(struct sm_step step, const char *reason)
{
    struct sm_buffer out = {0};
    struct sm_error err;
    assert_false(sm_input_commands(&out, &step, screen, &err));
    assert_contains(err.text, reason);
    sm_buffer_destroy(&out);
}

TEST(percentages_stay_on_the_screen)
{
    assert_commands((struct sm_step){SM_STEP_CLICK, .at = {50, 100, true, true}},
                    "input tap 540 2399\n");
    assert_commands((struct sm_step){SM_STEP_DRAG, .at = {10, 75, false, true}, .to = {10, 20},
                                     .duration = SM_SECOND},
                    "input swipe 10 1800 10 20 1000\n");
}

TEST(keys_go_by_name_or_number_in_any_case)
{
    assert_commands((struct sm_step){SM_STEP_KEY, .text = "Back"}, "input keyevent 4\n");
    assert_commands((struct sm_step){SM_STEP_KEY, .text = "26"}, "input keyevent 26\n");
    assert_commands((struct sm_step){SM_STEP_KEY, .text = "KEYCODE_1"},
                    "input keyevent KEYCODE_1\n");
    assert_commands((struct sm_step){SM_STEP_KEY, .text = "volume_up"},
                    "input keyevent KEYCODE_VOLUME_UP\n");
    assert_refused((struct sm_step){SM_STEP_KEY, .text = "BACK; id"}, "not an Android key");
}

TEST(typed_text_stays_text)
{
    assert_commands((struct sm_step){SM_STEP_TYPE, .text = "it's $(id) 5%s\nx"},
                    "input text 'it'\\''s%s$(id)%s5%'\n"
                    "input text 's'\n"
                    "input keyevent 66\n"
                    "input text 'x'\n");
    assert_refused((struct sm_step){SM_STEP_TYPE, .text = "caf\xc3\xa9"}, "ASCII only");
}

static void assert_size(const char *text, int width, int height)
{
    struct sm_screen_size size = {0};
    assert_int_equal(sm_screen_size_parse(sm_text_of(text), &size), width > 0);
    assert_int_equal(size.width, width);
    assert_int_equal(size.height, height);
}

TEST(screen_size_is_that_of_the_built_in_display_as_it_is_turned)
{
    assert_size("  Display: mDisplayId=2\n    init=720x480 cur=720x480\n"
                "  Display: mDisplayId=0 rootTasks=3\n    init=1080x2400 420dpi cur=2400x1080 app=",
                2400, 1080);
    assert_size("Physical size: 1440x3040\nOverride size: 1080x2280\n", 1080, 2280);
    assert_size("Physical size: 0x0", 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentages_stay_on_the_screen),
        cmocka_unit_test(keys_go_by_name_or_number_in_any_case),
        cmocka_unit_test(typed_text_stays_text),
        cmocka_unit_test(screen_size_is_that_of_the_built_in_display_as_it_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
