#include "suite/suite.h"
#include "support.h"

static const char example[] = "repeats: 3\n"
                              "viewport: 800x600\n"
                              "scenarios:\n"
                              "  shop:\n"
                              "    url: http://localhost/?key=${SUITE_SECRET}&plain=$${x}\n"
                              "    headers: {Authorization: 'Bearer ${SUITE_SECRET}'}\n"
                              "    setup:\n"
                              "      - type: {selector: '#name', text: 你好}\n"
                              "    steps:\n"
                              "      - wait: '#list'\n"
                              "      - scroll: {by: 2000, speed: 800}\n"
                              "      - wait: 1.5s\n"
                              "    budget:\n"
                              "      fps: {min: 55}\n"
                              "      scenes: {list: {jank: {max: 0}}}\n"
                              "  game:\n"
                              "    package: com.example.game\n"
                              "    repeats: 5\n"
                              "    app_values: [decode_ms]\n"
                              "    steps: [launch, {tap: [50%, 300]}, {swipe: up}]\n"
                              "    budget: {decode_ms_max: {max: 9}}\n";

static void assert_example(struct sm_text text)
{
    struct sm_suite suite;
    struct sm_error err = {0};
    bool parsed = sm_suite_parse(&suite, "suite.yml", text, &err);
    assert_string_equal(err.text, "");
    assert_true(parsed);
    const struct sm_scenario *shop = &suite.scenarios.items[0];
    assert_string_equal(shop->url, "http://localhost/?key=hunter2&plain=${x}");
    assert_contains(shop->shown_url, "${SUITE_SECRET}");
    assert_string_equal(shop->secrets.items[0], "hunter2");
    assert_string_equal(shop->page.headers.items[0].value, "Bearer hunter2");
    assert_int_equal(shop->page.height, 600);
    assert_int_equal(shop->repeats, 3);
    assert_string_equal(shop->setup.items[0].text, "你好");
    assert_int_equal(shop->steps.items[0].kind, SM_STEP_WAIT_FOR);
    assert_near(shop->steps.items[1].to.y, 2000, 0);
    assert_int_equal(shop->steps.items[2].duration, 1500 * SM_MS);

    const struct sm_scenario *game = &suite.scenarios.items[1];
    assert_int_equal(game->repeats, 5);
    assert_true(game->steps.items[1].at.x_is_percent && !game->steps.items[1].at.y_is_percent);
    assert_true(game->steps.items[2].to.y < game->steps.items[2].at.y);
    assert_int_equal(suite.limits.count, 3);
    assert_string_equal(suite.limits.items[1].scene, "list");
    sm_suite_remove(&suite, 0);
    assert_int_equal(suite.limits.count, 1);
    assert_string_equal(suite.limits.items[0].key, "decode_ms_max");
    sm_suite_destroy(&suite);
}

TEST(a_suite_reads_the_same_however_it_was_saved)
{
    uv_os_setenv("SUITE_SECRET", "hunter2");
    assert_example(sm_text_of(example));
    struct sm_buffer windows = {0};
    struct sm_buffer wide = {0};
    sm_buffer_puts(&windows, "\xef\xbb\xbf\r\n");
    sm_buffer_puts(&wide, "\xff\xfe");
    for (struct sm_text rest = sm_text_of(example); rest.len;) {
        uint32_t code = sm_text_next_char(&rest);
        sm_buffer_puts(&windows, code == '\n' ? " \r\n\r" : "");
        sm_buffer_utf8(&windows, code);
        sm_buffer_append(&wide, (char[]){(char)code, (char)(code >> 8)}, 2);
    }
    assert_example(sm_buffer_text(&windows));
    assert_example(sm_buffer_text(&wide));
    sm_buffer_destroy(&windows);
    sm_buffer_destroy(&wide);
}

TEST(letter_case_and_anchors_are_taken)
{
    struct sm_suite suite;
    struct sm_error err;
    assert_true(sm_suite_parse(&suite, "dir/Home.yml",
                               sm_text_of("x-base: &b {Repeats: 2, URL: a}\n<<: *b\nURL: "
                                          "b\nTime-Limit: 5S\nBudget: {FPS: {Min: 1}}"),
                               &err));
    assert_string_equal(suite.scenarios.items[0].name, "Home");
    assert_string_equal(suite.scenarios.items[0].url, "b");
    assert_int_equal(suite.scenarios.items[0].repeats, 2);
    assert_string_equal(suite.limits.items[0].key, "fps");
    sm_suite_destroy(&suite);
}

static void assert_refused(const char *text, const char *place, const char *advice)
{
    struct sm_suite suite;
    struct sm_error err;
    assert_false(sm_suite_parse(&suite, "s.yml", sm_text_of(text), &err));
    assert_int_equal(err.code, SM_EXIT_INPUT);
    assert_contains(err.text, place);
    assert_contains(err.text, advice);
    sm_suite_destroy(&suite);
}

TEST(mistakes_name_the_line_and_the_next_step)
{
    assert_refused("url: a\nsteps:\n  - scrol: 5", "s.yml:3:", "'scroll'");
    assert_refused("url: a\nrepeat: 3", "s.yml:2:", "'repeats'");
    assert_refused("url: a\nsteps:\n  - click: #buy", "s.yml:3:", "quotes");
    assert_refused("url: a\nsteps:\n  - wait: 500", "s.yml:3:", "500ms or 500s");
    assert_refused("url: a\nsteps:\n\t- wait: 1s", "s.yml:3:", "tabs");
    assert_refused("url: a\nsteps:\n  - wait：1s", "s.yml:3:", "full-width");
    assert_refused("url: a\nsteps:\n  - wait: 1s\n    key: a", "s.yml:4:", "one word");
    assert_refused("url: a\nsteps: [launch]", "s.yml:2:", "for apps");
    assert_refused("package: a\nsteps: [{tap: '#a'}]", "s.yml:2:", "no selectors");
    assert_refused("url: a\nurl: b", "s.yml:2:", "twice");
    assert_refused("url: ${NOT_SET_ANYWHERE}", "s.yml:1:", "NOT_SET_ANYWHERE");
    assert_refused("url: a\nbudget:\n  fsp: {min: 1}", "s.yml:3:", "'fps'");
    assert_refused("url: a\nbudget:\n  fps: 55", "s.yml:3:", "{min: 55}");
    assert_refused("url: a\nbudget:\n  fps:\n    min: 55,5", "s.yml:4:", "plain number");
    assert_refused("url: a\n---\nurl: b", "s.yml:3:", "second document");
    assert_refused("url: a\nname: \xb9\xf6\xb6\xaf", "s.yml:2:", "UTF-8");
    assert_refused("steps: []", "s.yml:1:", "'url' or 'package'");
    assert_refused("", "s.yml:1:", "empty");
}

TEST(deep_nesting_is_refused)
{
    static char brackets[500000];
    memset(brackets, '[', sizeof brackets - 1);
    assert_refused(brackets, "s.yml:1:", "limit of 32");
}

TEST(any_mangling_parses_or_names_a_line)
{
    static const char junk[] = ":-[]{}#&*' \n\t$,0";
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[sizeof example];
        memcpy(text, example, sizeof text);
        for (int i = 0; i <= round % 3; i++)
            text[random_between(&seed, 0, sizeof text - 2)] =
                junk[random_between(&seed, 0, sizeof junk - 2)];
        struct sm_suite suite;
        struct sm_error err;
        if (!sm_suite_parse(&suite, "s.yml", sm_text_of(text), &err))
            assert_contains(err.text, "s.yml:");
        sm_suite_destroy(&suite);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suite_reads_the_same_however_it_was_saved),
        cmocka_unit_test(letter_case_and_anchors_are_taken),
        cmocka_unit_test(mistakes_name_the_line_and_the_next_step),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(any_mangling_parses_or_names_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
