#include "adb/replies.h"

#include "../support.h"

#define BYTES(literal) ((struct sm_text){literal, sizeof(literal) - 1})

TEST(length_is_four_hex_digits)
{
    size_t len = 0;
    assert_true(sm_adb_length_parse(sm_text_of("00fF"), &len));
    assert_int_equal(len, 255);
    static const char *const bad[] = {"", "029", "00029", "0x1f", " 029", "-001", "HTTP"};
    for (size_t i = 0; i < SM_COUNT(bad); i++)
        assert_false(sm_adb_length_parse(sm_text_of(bad[i]), &len));
}

TEST(listing_survives_chatter_spaces_and_long_states)
{
    struct sm_adb_listings phones = {0};
    sm_adb_listings_parse(
        sm_text_of("* daemon started successfully\r\n"
                   "\r\n"
                   "0123456789abcdef       device usb:2-1 product:p model:Pixel_7_Pro device:d\r\n"
                   "adb-X1 (2)._adb-tls-connect._tcp offline transport_id:4\n"
                   "R58M\tunauthorized\n"
                   "ZY22  no permissions (user in plugdev group; are your udev rules wrong?); see "
                   "[http://developer.android.com/tools/device.html] usb:1-4\n"
                   "device   recovery"),
        &phones);
    static const char *const expected[][3] = {
        {"0123456789abcdef", "device", "Pixel 7 Pro"},
        {"adb-X1 (2)._adb-tls-connect._tcp", "offline", ""},
        {"R58M", "unauthorized", ""},
        {"ZY22", "no permissions", ""},
        {"device", "recovery", ""},
    };
    assert_int_equal(phones.count, SM_COUNT(expected));
    for (size_t i = 0; i < SM_MIN(phones.count, SM_COUNT(expected)); i++) {
        assert_string_equal(phones.items[i].serial, expected[i][0]);
        assert_string_equal(phones.items[i].state, expected[i][1]);
        assert_string_equal(phones.items[i].model, expected[i][2]);
    }
    sm_vector_destroy(&phones);
}

TEST(feature_is_matched_whole)
{
    assert_true(sm_adb_features_have(sm_text_of("cmd,shell_v2"), "shell_v2"));
    assert_false(sm_adb_features_have(sm_text_of("shell_v22,cmd"), "shell_v2"));
}

TEST(shell_v2_is_whole_only_with_its_status)
{
    struct sm_text packets = BYTES("\1\3\0\0\0a\r\n\2\1\0\0\0b\3\1\0\0\0\xff");
    for (size_t len = 0; len <= packets.len; len++) {
        struct sm_shell_result result = {0};
        bool whole = sm_adb_shell_v2_parse((struct sm_text){packets.data, len}, &result);
        assert_int_equal(whole, len == packets.len);
        if (whole) {
            assert_string_equal(sm_buffer_str(&result.output), "a\r\nb");
            assert_int_equal(result.status, 255);
        }
        sm_buffer_destroy(&result.output);
    }
}

TEST(old_shell_gives_the_last_status_and_bare_line_feeds)
{
    struct sm_text output =
        BYTES("one\r\n" SM_ADB_STATUS_MARK "x\r\ntwo" SM_ADB_STATUS_MARK "127\r\n");
    for (size_t len = 0; len <= output.len; len++) {
        struct sm_shell_result result = {0};
        bool whole = sm_adb_shell_v1_parse((struct sm_text){output.data, len}, &result);
        assert_int_equal(whole, len == output.len);
        if (whole) {
            assert_string_equal(sm_buffer_str(&result.output), "one\n" SM_ADB_STATUS_MARK "x\ntwo");
            assert_int_equal(result.status, 127);
        }
        sm_buffer_destroy(&result.output);
    }
}

TEST(any_bytes_come_back_from_a_terminal)
{
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        struct sm_buffer sent = {0}, cooked = {0};
        for (int64_t left = random_between(&seed, 1, 12); left; left--) {
            char c = "\r\n\0x"[random_between(&seed, 0, 3)];
            sm_buffer_char(&sent, c);
            if (c == '\n')
                sm_buffer_char(&cooked, '\r');
            sm_buffer_char(&cooked, c);
        }
        sm_adb_undo_terminal(&cooked);
        assert_int_equal(cooked.len, sent.len);
        assert_memory_equal(cooked.data, sent.data, sent.len);
        sm_buffer_destroy(&sent);
        sm_buffer_destroy(&cooked);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(length_is_four_hex_digits),
        cmocka_unit_test(listing_survives_chatter_spaces_and_long_states),
        cmocka_unit_test(feature_is_matched_whole),
        cmocka_unit_test(shell_v2_is_whole_only_with_its_status),
        cmocka_unit_test(old_shell_gives_the_last_status_and_bare_line_feeds),
        cmocka_unit_test(any_bytes_come_back_from_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
