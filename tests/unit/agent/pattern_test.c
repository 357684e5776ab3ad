#include "agent/logs/pattern.h"

#include "support.h"

/* `expected` is NULL for no match. */
static void assert_finds(const char *source, const char *line, const char *expected)
{
    struct sm_pattern pattern;
    struct sm_error err;
    struct sm_text found;
    char text[128] = "(none)";
    if (!sm_pattern_init(&pattern, source, &err))
        fail_msg("%s", err.text);
    if (sm_pattern_find(&pattern, sm_text_of(line), &found))
        sm_text_copy(found, text, sizeof text);
    sm_pattern_destroy(&pattern);
    assert_string_equal(text, expected ? expected : "(none)");
}

TEST(it_gives_the_first_group_or_else_the_match)
{
    assert_finds("took (\\d+) (ms)", "load took 125 ms", "125");
    assert_finds("\\d+\\.\\d*", "v 12.50 s", "12.50");
    assert_finds("(?:a|b)=([\\d.-]+)", "c=1 b=-2.5", "-2.5");
    assert_finds("took (\\d+)", "took long", NULL);
    assert_finds("x(y)?", "x", NULL);
}

TEST(repeats_are_greedy_or_lazy_as_in_java)
{
    assert_finds("took.*(\\d+)ms", "took about 125ms", "5");
    assert_finds("took.*?(\\d+)ms", "took about 125ms", "125");
    assert_finds("a{2,3}", "aaaa", "aaa");
    assert_finds("a{2,3}?", "aaaa", "aa");
    assert_finds("(?:ab){2}", "ab ababab", "abab");
    assert_finds("a{2,}b", "ab aaaab", "aaaab");
    assert_finds("a|ab|abc", "abc", "a");
    assert_finds("{\"ms\":(\\d+)}", "{\"ms\":7}", "7");
}

TEST(sets_anchors_and_case)
{
    assert_finds("\\[([^\\]]+)\\]", "scene [boss fight] begins", "boss fight");
    assert_finds("\\S+\\s\\W\\D", " ab +c", "ab +c");
    assert_finds("^b", "ab", NULL);
    assert_finds("\\w$", "a b", "b");
    assert_finds("\\bms=(\\d)", "items=1 ms=2", "2");
    assert_finds("(?i)LEVEL ([a-c]+)", "Level ABd", "AB");
}

TEST(characters_are_utf8)
{
    assert_finds("进入(.{2})", "进入战斗场景", "战斗");
    assert_finds("[一-龥]+", "a加载b", "加载");
}

TEST(a_pattern_that_backtracks_without_end_elsewhere_finishes)
{
    char line[4001] = "";
    memset(line, 'a', sizeof line - 1);
    assert_finds("(a*)*b", line, NULL);
    assert_finds("(?:a|aa)+(?:|a)*b", line, NULL);
}

TEST(what_it_cannot_do_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"(a", "')' is missing"},
        {"a)", "'(' is missing"},
        {"[a", "ends too soon"},
        {"a\\", "ends too soon"},
        {"*a", "follows nothing"},
        {"(?<=a)b", "look-around"},
        {"(a)\\1", "the escapes"},
        {"a{3,2}", "out of range"},
        {"(?:a{900}){900}", "too long"},
        {"[[:digit:]]", "a class"},
        {"", "empty"},
    };
    for (size_t i = 0; i < SM_COUNT(cases); i++) {
        struct sm_pattern pattern;
        struct sm_error err;
        assert_false(sm_pattern_init(&pattern, cases[i][0], &err));
        assert_int_equal(err.code, SM_EXIT_INPUT);
        assert_contains(err.text, cases[i][1]);
    }
}

TEST(any_pattern_is_refused_or_finds_a_part_of_the_line)
{
    static const char symbols[] = "ab1()[]{}|*+?.^$\\d,-:";
    const struct sm_text line = sm_text_of("ab1 ba-11,b");
    uint64_t seed = 5;
    for (int round = 0; round < 20000; round++) {
        char source[12] = "";
        for (int64_t i = random_between(&seed, 0, sizeof source - 2); i >= 0; i--)
            source[i] = symbols[random_between(&seed, 0, sizeof symbols - 2)];
        struct sm_pattern pattern;
        struct sm_error err;
        struct sm_text found;
        if (!sm_pattern_init(&pattern, source, &err))
            continue;
        if (sm_pattern_find(&pattern, line, &found))
            assert_true(found.len <= line.len && found.data + found.len <= line.data + line.len);
        sm_pattern_destroy(&pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_first_group_or_else_the_match),
        cmocka_unit_test(repeats_are_greedy_or_lazy_as_in_java),
        cmocka_unit_test(sets_anchors_and_case),
        cmocka_unit_test(characters_are_utf8),
        cmocka_unit_test(a_pattern_that_backtracks_without_end_elsewhere_finishes),
        cmocka_unit_test(what_it_cannot_do_is_refused_with_the_cause),
        cmocka_unit_test(any_pattern_is_refused_or_finds_a_part_of_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
