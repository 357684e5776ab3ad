#include "agent/processes/identity.h"

#include "support.h"

static enum sm_kinship judge(const struct sm_identity *app, int64_t uid, const char *name)
{
    return sm_identity_judge(app, uid, sm_text_of(name));
}

TEST(an_app_has_private_renamed_isolated_and_sandbox_processes)
{
    struct sm_identity app = {"com.example", 10100, .user = 0};
    assert_int_equal(judge(&app, 10100, "com.example"), SM_BY_NAME);
    assert_int_equal(judge(&app, 10100, "com.example:remote"), SM_BY_NAME);
    assert_int_equal(judge(&app, 10100, "org.engine.player"), SM_BY_UID);
    assert_int_equal(judge(&app, 99003, "com.example:sandbox0:Service"), SM_ISOLATED);
    assert_int_equal(judge(&app, 20100, "com.example_sdk_sandbox"), SM_BY_UID);
}

TEST(a_like_name_is_not_enough)
{
    struct sm_identity app = {"com.example", 10100, .user = 0};
    assert_int_equal(judge(&app, 10101, "com.example"), SM_STRANGER);
    assert_int_equal(judge(&app, 99003, "com.example.other:sandbox0"), SM_STRANGER);
}

TEST(a_webview_renderer_belongs_to_the_app_that_the_activity_manager_names)
{
    struct sm_identity app = {"com.example", 10212, .user = 0};
    assert_int_equal(judge(&app, 99001, "com.android.webview:sandboxed_process0"), SM_GUEST);
    struct sm_text dump = sm_text_of(
        "  *APP* UID 10212 ProcessRecord{1a2b 400:com.example/u0a212}\n"
        "  *APP* UID 99002 ProcessRecord{3c4d 500:com.android.webview:sandboxed_process0/u0a21i2}\n"
        "  *APP* UID 99001 ProcessRecord{5e6f "
        "600:com.android.webview:sandboxed_process0/u0a212i1}\n");
    int pid = 0;
    assert_true(sm_identity_next_guest(&app, &dump, &pid));
    assert_int_equal(pid, 600);
    assert_false(sm_identity_next_guest(&app, &dump, &pid));
}

TEST(a_work_profile_is_another_app)
{
    struct sm_identity app = {"com.example", 10100, .user = 10};
    assert_int_equal(judge(&app, 1010100, "com.example"), SM_BY_NAME);
    assert_int_equal(judge(&app, 10100, "com.example"), SM_STRANGER);
}

TEST(under_a_shared_uid_only_the_name_counts)
{
    struct sm_identity app = {"com.android.settings", 1000, true, 0};
    assert_int_equal(judge(&app, 1000, "com.android.settings"), SM_BY_NAME);
    assert_int_equal(judge(&app, 1000, "system_server"), SM_STRANGER);
}

TEST(a_child_of_the_zygote_is_undecided_until_it_has_its_name)
{
    struct sm_identity app = {"com.example", 10100, .user = 0};
    assert_int_equal(judge(&app, 0, "usap64"), SM_UNNAMED);
    assert_int_equal(judge(&app, 10100, "zygote64"), SM_UNNAMED);
    assert_int_equal(judge(&app, 10100, "<pre-initialized>"), SM_UNNAMED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_app_has_private_renamed_isolated_and_sandbox_processes),
        cmocka_unit_test(a_like_name_is_not_enough),
        cmocka_unit_test(a_webview_renderer_belongs_to_the_app_that_the_activity_manager_names),
        cmocka_unit_test(a_work_profile_is_another_app),
        cmocka_unit_test(under_a_shared_uid_only_the_name_counts),
        cmocka_unit_test(a_child_of_the_zygote_is_undecided_until_it_has_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
