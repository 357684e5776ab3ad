#include <math.h>
#include <yajl/yajl_tree.h>

#include "base/base64.h"
#include "base/escape.h"
#include "base/json_writer.h"
#include "base/map.h"
#include "base/nearest.h"
#include "base/time.h"
#include "support.h"

TEST(lines_lose_any_number_of_carriage_returns)
{
    struct sm_text rest = sm_text_of("a\r\r\n\nb");
    struct sm_text line;
    assert_true(sm_text_next_line(&rest, &line) && sm_text_is(line, "a"));
    assert_true(sm_text_next_line(&rest, &line) && sm_text_is(line, ""));
    assert_true(sm_text_next_line(&rest, &line) && sm_text_is(line, "b"));
    assert_false(sm_text_next_line(&rest, &line));
}

TEST(integers_round_trip_and_never_overflow)
{
    uint64_t seed = 1;
    struct sm_buffer out = {0};
    int64_t read;
    for (int i = 0; i < 5000; i++) {
        int64_t value = (int64_t)random_next(&seed) / (INT64_C(1) << (i % 63));
        out.len = 0;
        sm_buffer_int(&out, value);
        assert_true(sm_text_to_int(sm_buffer_text(&out), &read));
        assert_int_equal(read, value);
    }
    sm_buffer_destroy(&out);
    assert_true(sm_text_to_int(sm_text_of("9223372036854775807"), &read));
    assert_false(sm_text_to_int(sm_text_of("9223372036854775808"), &read));
    assert_false(sm_text_to_int(sm_text_of("18446744073709551617"), &read));
    assert_false(sm_text_to_int(sm_text_of("12ms"), &read));
}

TEST(durations_take_units)
{
    static const struct {
        const char *text;
        int64_t ms;
    } good[] = {{"250ms", 250}, {"1.5s", 1500}, {"2", 2000}, {"1h30m", 5400000}, {"3 S", 3000}};
    static const char *const bad[] = {"", "s", "-1s", "5x", "1m30", "nan", "200h"};
    int64_t read;
    for (size_t i = 0; i < SM_COUNT(good); i++) {
        assert_true(sm_duration_parse(sm_text_of(good[i].text), &read));
        assert_int_equal(read, good[i].ms * SM_MS);
    }
    for (size_t i = 0; i < SM_COUNT(bad); i++)
        assert_false(sm_duration_parse(sm_text_of(bad[i]), &read));
}

static struct sm_text random_bytes(uint64_t *seed, char bytes[40])
{
    size_t len = (size_t)random_between(seed, 0, 40);
    for (size_t i = 0; i < len; i++)
        bytes[i] = (char)random_next(seed);
    return (struct sm_text){bytes, len};
}

TEST(any_bytes_become_valid_json_and_harmless_markup)
{
    uint64_t seed = 2;
    char bytes[40];
    for (int i = 0; i < 3000; i++) {
        struct sm_text text = random_bytes(&seed, bytes);
        struct sm_buffer out = {0};
        sm_json_open(&out, NULL, '[');
        sm_json_text(&out, NULL, text);
        sm_json_number(&out, NULL, i % 2 ? NAN : 0.1);
        sm_json_close(&out, ']');
        yajl_val tree = yajl_tree_parse(sm_buffer_str(&out), NULL, 0);
        assert_true(YAJL_IS_ARRAY(tree) && tree->u.array.len == 2);
        assert_null(strchr(out.data, '<'));
        yajl_tree_free(tree);

        out.len = 0;
        sm_escape_markup(&out, text);
        assert_null(strpbrk(sm_buffer_str(&out), "<>\"'\033\n"));
        out.len = 0;
        sm_escape_terminal(&out, text);
        assert_null(strpbrk(sm_buffer_str(&out), "\033\r\n\a"));
        sm_buffer_destroy(&out);
    }
}

TEST(escapes_keep_chinese_and_quote_for_the_shell)
{
    struct sm_buffer out = {0};
    sm_escape_markdown(&out, sm_text_of("滚动|<b>"));
    sm_escape_shell(&out, sm_text_of("it's $HOME"));
    assert_string_equal(sm_buffer_str(&out), "滚动\\|\\<b\\>'it'\\''s $HOME'");
    sm_buffer_destroy(&out);
}

TEST(base64_round_trips)
{
    uint64_t seed = 3;
    char bytes[40];
    struct sm_buffer encoded = {0};
    struct sm_buffer decoded = {0};
    sm_base64_encode(&encoded, sm_text_of("silk"));
    assert_string_equal(sm_buffer_str(&encoded), "c2lsaw==");
    for (int i = 0; i < 500; i++) {
        struct sm_text text = random_bytes(&seed, bytes);
        encoded.len = decoded.len = 0;
        sm_base64_encode(&encoded, text);
        assert_true(sm_base64_decode(&decoded, sm_buffer_text(&encoded)));
        assert_int_equal(decoded.len, text.len);
        assert_memory_equal(sm_buffer_str(&decoded), text.data, text.len);
    }
    assert_false(sm_base64_decode(&decoded, sm_text_of("a b")));
    sm_buffer_destroy(&encoded);
    sm_buffer_destroy(&decoded);
}

TEST(a_map_keeps_every_key_as_it_grows)
{
    struct sm_map map = {0};
    char places[1000];
    for (int i = 0; i < 1000; i++)
        sm_map_set(&map, SM_MAP_KEY(i), places + i);
    for (int i = 0; i < 1100; i++)
        assert_ptr_equal(sm_map_get(&map, SM_MAP_KEY(i)), i < 1000 ? places + i : NULL);
    sm_map_destroy(&map);
}

static const char *nearest_to(const char *typed)
{
    static const char *const words[] = {"fps", "fps_drops", "jank", "big_jank",
                                        "frame_time_p90_ms"};
    struct sm_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < SM_COUNT(words); i++)
        sm_nearest_offer(&nearest, words[i]);
    return nearest.best;
}

TEST(the_nearest_word_is_the_one_meant)
{
    assert_string_equal(nearest_to("fsp"), "fps");
    assert_string_equal(nearest_to("janks"), "jank");
    assert_string_equal(nearest_to("BigJank"), "big_jank");
    assert_string_equal(nearest_to("time_p90"), "frame_time_p90_ms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_lose_any_number_of_carriage_returns),
        cmocka_unit_test(integers_round_trip_and_never_overflow),
        cmocka_unit_test(durations_take_units),
        cmocka_unit_test(any_bytes_become_valid_json_and_harmless_markup),
        cmocka_unit_test(escapes_keep_chinese_and_quote_for_the_shell),
        cmocka_unit_test(base64_round_trips),
        cmocka_unit_test(a_map_keeps_every_key_as_it_grows),
        cmocka_unit_test(the_nearest_word_is_the_one_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
