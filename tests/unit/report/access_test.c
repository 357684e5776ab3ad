#include "report/live/access.h"

#include "support.h"

#define TOKEN "0123456789abcdef0123456789abcdef"

static const struct sm_access access = {TOKEN};

TEST(each_token_is_new)
{
    struct sm_access one, other;
    assert_true(sm_access_init(&one) && sm_access_init(&other));
    assert_int_equal(strspn(one.token, "0123456789abcdef"), 32);
    assert_string_not_equal(one.token, other.token);
}

TEST(the_own_page_passes_also_through_a_tunnel)
{
    assert_string_equal(sm_access_check(&access, "127.0.0.1:4000", NULL, "/" TOKEN "/"), "");
    assert_string_equal(
        sm_access_check(&access, "localhost:9", "http://localhost:9", "/" TOKEN "/stop"), "stop");
}

TEST(another_host_is_refused)
{
    const char *hosts[] = {NULL, "", "site.example:4000", "127.0.0.1.site.example:4000",
                           "localhost:4000@site.example"};
    for (size_t i = 0; i < SM_COUNT(hosts); i++)
        assert_null(sm_access_check(&access, hosts[i], NULL, "/" TOKEN "/"));
}

TEST(another_origin_is_refused)
{
    const char *origins[] = {"", "null", "http://site.example", "http://127.0.0.1:4001",
                             "https://127.0.0.1:4000"};
    for (size_t i = 0; i < SM_COUNT(origins); i++)
        assert_null(sm_access_check(&access, "127.0.0.1:4000", origins[i], "/" TOKEN "/"));
}

TEST(another_token_is_refused)
{
    const char *paths[] = {
        NULL, "/", "/" TOKEN, "/" TOKEN "0/", "/x" TOKEN "/", "/0123456789abcdef0123456789abcdee/"};
    for (size_t i = 0; i < SM_COUNT(paths); i++)
        assert_null(sm_access_check(&access, "127.0.0.1:4000", NULL, paths[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_token_is_new),
        cmocka_unit_test(the_own_page_passes_also_through_a_tunnel),
        cmocka_unit_test(another_host_is_refused),
        cmocka_unit_test(another_origin_is_refused),
        cmocka_unit_test(another_token_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
