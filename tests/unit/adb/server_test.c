#include "adb/server.h"

#include "../support.h"
#include "adb/choose.h"

static void assert_located(const char *given, const char *expected)
{
    struct sm_adb_server server;
    struct sm_error err;
    assert_true(sm_adb_server_locate(&server, given, &err));
    char *address = sm_adb_server_address(&server);
    assert_string_equal(address, expected);
    free(address);
}

TEST(address_is_read_in_every_form_that_adb_takes)
{
    assert_located("tcp:5038", "tcp:5038");
    assert_located("5038", "tcp:5038");
    assert_located("tcp:localhost:5038", "tcp:5038");
    assert_located("lab.example", "tcp:lab.example:5037");
    assert_located("lab.example:7000", "tcp:lab.example:7000");
    assert_located("tcp:[::1]:7000", "tcp:[::1]:7000");
    assert_located("[::1]", "tcp:[::1]:5037");
    assert_located("localfilesystem:/run/adb", "localfilesystem:/run/adb");
}

TEST(bad_address_is_a_usage_error)
{
    static const char *const bad[] = {"tcp:0", "host:65536", "host:", "vsock:x",
                                      "localfilesystem:"};
    for (size_t i = 0; i < SM_COUNT(bad); i++) {
        struct sm_adb_server server;
        struct sm_error err;
        assert_false(sm_adb_server_locate(&server, bad[i], &err));
        assert_int_equal(err.code, SM_EXIT_INPUT);
        assert_contains(err.text, bad[i]);
    }
}

TEST(socket_variable_comes_before_host_and_port)
{
    uv_os_setenv("ADB_SERVER_SOCKET", "tcp:7001");
    uv_os_setenv("ANDROID_ADB_SERVER_ADDRESS", "lab.example");
    uv_os_setenv("ANDROID_ADB_SERVER_PORT", "7002");
    assert_located(NULL, "tcp:7001");
    uv_os_unsetenv("ADB_SERVER_SOCKET");
    assert_located(NULL, "tcp:lab.example:7002");
    assert_located("7003", "tcp:7003");
}

static void assert_refused(const char *list, const char *serial, const char *advice)
{
    struct sm_adb_listings phones = {0};
    sm_adb_listings_parse(sm_text_of(list), &phones);
    struct sm_error err;
    assert_null(sm_adb_choose(&phones, serial, &err));
    assert_contains(err.text, advice);
    sm_vector_destroy(&phones);
}

TEST(each_reason_not_to_choose_has_its_next_step)
{
    assert_refused("", "A", "USB debugging");
    assert_refused("A device model:P_7\nB offline", NULL,
                   "-s SERIAL or ANDROID_SERIAL: A (P 7), B (offline)");
    assert_refused("A device", "B", "No phone has the serial B");
    assert_refused("A unauthorized", NULL, "Allow USB debugging?");
    assert_refused("A device\nB offline", "B", "adb reconnect");
    assert_refused("A no permissions (missing udev rules?)", NULL, "udev rules");
    assert_refused("A recovery", NULL, "Start Android");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(address_is_read_in_every_form_that_adb_takes),
        cmocka_unit_test(bad_address_is_a_usage_error),
        cmocka_unit_test(socket_variable_comes_before_host_and_port),
        cmocka_unit_test(each_reason_not_to_choose_has_its_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
