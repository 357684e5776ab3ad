#include "../support.h"
#include "android/visual/images.h"
#include "android/visual/injection.h"
#include "android/visual/start.h"
#include "dumps/scan.h"

#define BYTES(literal) ((struct sm_text){literal, sizeof(literal) - 1})
#define BANNER "\1\x18pid.\x38\4\0\0\x60\x09\0\0\x1c\2\0\0\xb0\4\0\0\0\0"

TEST(minicap_frames_may_arrive_in_any_pieces)
{
    struct sm_text stream = BYTES(BANNER "\3\0\0\0\xff\xd8.\5\0\0\0\xff\xd8...");
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        struct sm_minicap minicap = {0};
        struct sm_text rest = {stream.data, 0}, jpeg;
        size_t frames = 0;
        for (size_t given = 0, more; given < stream.len; given += more) {
            more = (size_t)random_between(&seed, 1, (int64_t)(stream.len - given));
            rest = (struct sm_text){stream.data + given - rest.len, rest.len + more};
            while (sm_minicap_next(&minicap, &rest, &jpeg) == SM_PARSED)
                assert_int_equal(jpeg.len, 3 + 2 * frames++);
        }
        assert_int_equal(frames, 2);
        assert_int_equal(minicap.real_height, 2400);
    }
}

TEST(another_protocol_is_not_minicap)
{
    struct sm_text jpeg, texts[] = {BYTES("HTTP/1.1 400"), BYTES(BANNER "\xff\xff\xff\xff")};
    for (size_t i = 0; i < SM_COUNT(texts); i++)
        assert_int_equal(sm_minicap_next(&(struct sm_minicap){0}, &texts[i], &jpeg),
                         SM_PARSE_DAMAGE);
}

TEST(screencap_has_two_sizes_of_header)
{
    struct sm_screencap image;
    assert_true(sm_screencap_parse(BYTES("\1\0\0\0\1\0\0\0\1\0\0\0rgba"), &image));
    assert_memory_equal(image.pixels, "rgba", 4);
    assert_true(sm_screencap_parse(BYTES("\1\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0rgba"), &image));
    assert_memory_equal(image.pixels, "rgba", 4);
    assert_false(sm_screencap_parse(BYTES("\1\0\0\0\1\0\0\0\1\0\0\0rgb"), &image));
}

TEST(packed_pixels_repeat_only_what_came_before)
{
    struct sm_buffer out = {0};
    assert_true(sm_unpack(BYTES("\4\0\6\0rgba\1\0\0\0!"), &out));
    assert_string_equal(sm_buffer_str(&out), "rgbargbarg!");
    assert_false(sm_unpack(BYTES("\3\0\1\0rgb"), &out));
    assert_false(sm_unpack(BYTES("\5\0\0\0rgba"), &out));
    sm_buffer_destroy(&out);
}

TEST(a_tap_is_the_first_event_since_its_command_began)
{
    struct sm_injection tap;
    sm_injection_init(&tap, 1000 * SM_MS, 1500 * SM_MS, 0, false);
    struct sm_text queue =
        sm_text_of("length=4\n MotionEvent, age=2900ms\n FocusEvent, age=1700ms\n"
                   " MotionEvent, age=1600ms\n MotionEvent, age=1590ms\n");
    sm_injection_narrow(&tap, queue, 3000 * SM_MS, 3004 * SM_MS);
    assert_int_equal(tap.earliest, 1399 * SM_MS);
    assert_int_equal(tap.latest, 1405 * SM_MS);
}

TEST(the_log_is_read_in_any_time_zone)
{
    struct sm_start start;
    sm_start_init(&start, "com.app", 100 * SM_SECOND, 1700000100 * SM_SECOND);
    const char *lines[] = {
        "11-15 04:01:39.000  9  9 I ActivityManager: Fully drawn com.app/.Main: +9s0ms",
        "11-15 04:01:40.100  9  9 I ActivityManager: START u0 {cmp=com.app.other/.Main}",
        "11-15 04:01:40.250  9  9 I ActivityManager: START u0 {cmp=com.app/.Main}",
        "11-15 04:01:40.260  9  9 I ActivityManager: Start proc 7:com.app/u0a1 for activity x",
        "11-15 04:01:40.752  9  9 I ActivityManager: Displayed com.app/.Main: +504ms",
    };
    for (size_t i = 0; i < SM_COUNT(lines); i++)
        sm_start_read_log(&start, sm_text_of(lines[i]), 101 * SM_SECOND);
    assert_int_equal(sm_start_moment(&start).t, 100248 * SM_MS);
    assert_int_equal(sm_start_duration(&start), 504 * SM_MS);
    assert_int_equal(start.fully_drawn, SM_ABSENT);
    assert_string_equal(sm_start_other_kind(&start, SM_LAUNCH_HOT), "a cold start");
}

TEST(the_system_has_the_last_word_on_the_kind_of_start)
{
    struct sm_start start;
    sm_start_init(&start, "com.app", SM_SECOND, 0);
    sm_start_read_answer(&start, sm_text_of("Status: ok\nLaunchState: WARM\nTotalTime: 80\n"),
                         2 * SM_SECOND);
    assert_null(sm_start_other_kind(&start, SM_LAUNCH_WARM));
    assert_string_equal(sm_start_other_kind(&start, SM_LAUNCH_COLD), "a warm start");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minicap_frames_may_arrive_in_any_pieces),
        cmocka_unit_test(another_protocol_is_not_minicap),
        cmocka_unit_test(screencap_has_two_sizes_of_header),
        cmocka_unit_test(packed_pixels_repeat_only_what_came_before),
        cmocka_unit_test(a_tap_is_the_first_event_since_its_command_began),
        cmocka_unit_test(the_log_is_read_in_any_time_zone),
        cmocka_unit_test(the_system_has_the_last_word_on_the_kind_of_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
