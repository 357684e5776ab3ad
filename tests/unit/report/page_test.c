#include "report/html/page.h"

#include <stdlib.h>

#include "report/export/sink.h"
#include "support.h"

TEST(arguments_are_escaped_and_never_read_as_phrases)
{
    struct sm_buffer out = {0};
    struct sm_page page = {&out, SM_ENGLISH};
    sm_html(&page, "<b title=\"%s\">%d %zu %.2f%% %s</b>", "\"><i>", -4, (size_t)7, 0.126,
            "{a|b} %s");
    assert_string_equal(sm_buffer_str(&out),
                        "<b title=\"&#34;&#62;&#60;i&#62;\">-4 7 0.13% {a|b} %s</b>");
    sm_buffer_destroy(&out);
}

TEST(the_other_language_waits_in_an_attribute)
{
    struct sm_buffer out = {0};
    struct sm_page page = {&out, SM_CHINESE};
    sm_html(&page, "{Scene|场景} {GPU|GPU}");
    assert_string_equal(sm_buffer_str(&out), "<span data-alt=\"Scene\">场景</span> GPU");
    sm_buffer_destroy(&out);
}

TEST(times_carry_at_their_edges)
{
    assert_string_equal(sm_length(59600 * INT64_C(1000000)).text, "1 min");
    assert_string_equal(sm_length(INT64_C(3900) * 1000000000).text, "1 h 5 min");
    assert_string_equal(sm_moment(59990 * INT64_C(1000000)).text, "0:59.9");
    assert_string_equal(sm_moment(INT64_C(3600) * 1000000000).text, "1:00:00.0");
}

TEST(fixed_point_numbers_read_back_as_they_were)
{
    uint64_t seed = 1;
    struct sm_buffer out = {0};
    for (int i = 0; i < 2000; i++) {
        int64_t reach = INT64_C(1) << random_between(&seed, 0, 40);
        int64_t count = random_between(&seed, -reach, reach);
        out.len = 0;
        sm_export_fixed(&out, count, 3);
        const char *text = sm_buffer_str(&out);
        assert_true(strtod(text, NULL) == (double)count / 1000);
        assert_false(strchr(text, '.') && strchr(".0", text[out.len - 1]));
    }
    sm_buffer_destroy(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_escaped_and_never_read_as_phrases),
        cmocka_unit_test(the_other_language_waits_in_an_attribute),
        cmocka_unit_test(times_carry_at_their_edges),
        cmocka_unit_test(fixed_point_numbers_read_back_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
