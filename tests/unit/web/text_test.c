#include "../support.h"
#include "web/json.h"
#include "web/link/phone.h"
#include "web/link/websocket.h"
#include "web/url.h"

static void assert_taken(char *actual, const char *expected)
{
    assert_string_equal(actual ? actual : "(none)", expected);
    free(actual);
}

TEST(what_users_type_becomes_a_url)
{
    assert_taken(sm_url_of_page("example.com/shop?q=http://a"),
                 "https://example.com/shop?q=http://a");
    assert_taken(sm_url_of_page("localhost:3000"), "http://localhost:3000");
    assert_taken(sm_url_of_page("10.0.0.2/a.html"), "http://10.0.0.2/a.html");
    assert_taken(sm_url_of_page("about:blank"), "about:blank");
    assert_taken(sm_url_of_page("absent.html"), "(none)");
    assert_taken(sm_url_of_page("site/absent"), "(none)");
    char *typed = sm_format("%s?mode=1", scratch_file("a page.html", ""));
    char *url = sm_url_of_page(typed);
    assert_contains(url, "file:///");
    assert_contains(url, "/a%20page.html?mode=1");
    free(url);
    free(typed);
}

TEST(credentials_end_at_the_last_at_sign)
{
    assert_taken(sm_url_without_credentials("https://me@a.test:key@grid.test:8/wd@hub"),
                 "https://grid.test:8/wd@hub");
    assert_taken(sm_url_origin("HTTPS://me:key@Shop.Test:443/a"), "https://shop.test");
    assert_taken(sm_url_origin("http://[::1]:8080?a"), "http://[::1]:8080");
    assert_taken(sm_url_origin("http://a.test:99999/"), "(none)");
    assert_taken(sm_url_origin("file:///a"), "(none)");
}

TEST(secrets_are_blanked_however_a_url_spells_them)
{
    struct sm_secrets secrets = {0};
    sm_secrets_add(&secrets, sm_text_of("a b/c"));
    sm_secrets_add(&secrets, sm_text_of("a b/c%41"));
    sm_secrets_add(&secrets, sm_text_of("1234"));
    sm_secrets_add(&secrets, sm_text_of("en"));
    yajl_val value =
        sm_json_parse("{\"ts\":12345,\"u\":[\"en a+b%2Fc a%20b%2fc a b/c%41 \\u0031234 a b\"]}");
    struct sm_buffer out = {0};
    sm_json_value(&out, NULL, value, &secrets);
    assert_taken(sm_buffer_take(&out), "{\"ts\":12345,\"u\":[\"en *** *** *** *** a b\"]}");
    yajl_tree_free(value);
    sm_secrets_destroy(&secrets);
}

TEST(deep_json_is_refused_but_brackets_in_strings_are_not)
{
    char text[1000] = {0};
    memset(text, '[', 300);
    memset(text + 300, ']', 300);
    assert_null(sm_json_parse(text));
    text[0] = text[599] = '"';
    yajl_val value = sm_json_parse(text);
    assert_non_null(value);
    yajl_tree_free(value);
    assert_null(sm_json_parse("\"\\"));
}

TEST(websocket_frames_of_every_length_come_back)
{
    static const size_t lengths[] = {0, 125, 126, 65535, 65536};
    char *payload = sm_alloc(65536, 1);
    for (size_t i = 0; i < SM_COUNT(lengths); i++) {
        struct sm_buffer bytes = {0};
        sm_websocket_append(&bytes, SM_WEBSOCKET_TEXT, (struct sm_text){payload, lengths[i]},
                            (const unsigned char[]){1, 2, 3, 4});
        assert_true(!lengths[i] || bytes.data[bytes.len - 1] == (char)((lengths[i] - 1) % 4 + 1));
        /* A server's frame has no mask, so ours reads as one with four bytes after it. */
        struct sm_websocket_frame frame;
        assert_false(sm_websocket_take(&(struct sm_text){bytes.data, bytes.len - 5}, &frame));
        struct sm_text rest = sm_buffer_text(&bytes);
        assert_true(sm_websocket_take(&rest, &frame));
        assert_true(frame.is_last && frame.opcode == SM_WEBSOCKET_TEXT);
        assert_int_equal(frame.payload.len, lengths[i]);
        assert_int_equal(rest.len, 4);
        sm_buffer_destroy(&bytes);
    }
    free(payload);
}

static char *socket_of(const char *package, const char *pids)
{
    static const char sockets[] = "Num RefCount Protocol Flags Type St Inode Path\r\n"
                                  "0: 2 0 10000 0001 01 71 @webview_devtools_remote_4021\r\n"
                                  "0: 2 0 10000 0001 01 72 @jdwp-control\r\n"
                                  "0: 2 0 10000 0001 01 73 @chrome_devtools_remote\r\n"
                                  "0: 2 0 10000 0001 01 74 @webview_devtools_remote_402\r\n";
    struct sm_text name;
    return sm_devtools_socket_choose(sm_text_of(sockets), package, sm_text_of(pids), &name)
               ? sm_text_dup(name)
               : NULL;
}

TEST(a_package_gets_its_own_socket_and_no_other)
{
    assert_taken(socket_of(NULL, ""), "chrome_devtools_remote");
    assert_taken(socket_of("com.chrome.beta", "77"), "chrome_devtools_remote");
    assert_taken(socket_of("com.example.shop", "9 402\n"), "webview_devtools_remote_402");
    assert_taken(socket_of("com.example.shop", "40"), "(none)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_users_type_becomes_a_url),
        cmocka_unit_test(credentials_end_at_the_last_at_sign),
        cmocka_unit_test(secrets_are_blanked_however_a_url_spells_them),
        cmocka_unit_test(deep_json_is_refused_but_brackets_in_strings_are_not),
        cmocka_unit_test(websocket_frames_of_every_length_come_back),
        cmocka_unit_test(a_package_gets_its_own_socket_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
