#include <math.h>
#include <zlib.h>

#include "base/file.h"
#include "base/time.h"
#include "imported.h"
#include "web/trace/json.h"
#include "web/trace_import.h"

enum { BROWSER = 1, PAGE = 2, OTHER_TAB = 3, PERIOD_US = 10000, START_US = 1000000 };

/* Events without brackets or commas, which each test joins in its own way. */
static SM_VECTOR(char *) events;

#define ADD(...) sm_vector_push(&events, sm_format(__VA_ARGS__))

static int release(void **state)
{
    SM_EACH (event, &events)
        free(*event);
    sm_vector_destroy(&events);
    return imported_release(state);
}

/* Tests write JSON with apostrophes. */
static char *joined(const char *before, const char *between, const char *after)
{
    struct sm_buffer text = {0};
    sm_buffer_puts(&text, before);
    SM_EACH (event, &events)
        sm_buffer_printf(&text, "%s%s", event == events.items ? "" : between, *event);
    sm_buffer_puts(&text, after);
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] == '\'')
            text.data[i] = '"';
    return sm_buffer_take(&text);
}

static void import_file(const char *path)
{
    struct sm_error err = {0};
    assert_true(sm_trace_file_recognized(path));
    if (!sm_trace_import(path, imported_writer(), &err))
        fail_msg("%s", err.text);
    imported_load();
}

static void import_as(const char *before, const char *between, const char *after)
{
    char *text = joined(before, between, after);
    import_file(scratch_file("trace.json", text));
    free(text);
}

static void import_events(void)
{
    import_as("[", ",", "]");
}

static const char *refusal_of(const char *path)
{
    static struct sm_error err;
    struct sm_writer *writer = imported_writer();
    assert_false(sm_trace_import(path, writer, &err));
    assert_null(writer->file);
    assert_int_equal(err.code, SM_EXIT_INPUT);
    struct sm_error ignored;
    sm_writer_close(writer, &ignored);
    return err.text;
}

static void add_page(void)
{
    ADD("{'name':'TracingStartedInBrowser','ph':'I','pid':1,'ts':1,'args':{'data':{'frames':["
        "{'frame':'SUB','parent':'TOP','processId':3},{'frame':'TOP','processId':2}]}}}");
    ADD("{'name':'thread_name','ph':'M','pid':2,'tid':7,'args':{'name':'CrRendererMain'}}");
}

/* A report for vsync `sequence` that ends at vsync `end`. Two ids take turns, as Chrome's do. */
static void add_report(int pid, int tree, int sequence, int end, const char *state, bool flagged)
{
    int id = tree * 100 + (end - sequence) * 2 + sequence % 2;
    ADD("{'args':{'frame_reporter':{'state':'STATE_%s','affects_smoothness':%s,'frame_source':5,"
        "'frame_sequence':%d,'layer_tree_host_id':%d}},'id2':{'local':'0x%x'},"
        "'name':'PipelineReporter','ph':'b','pid':%d,'ts':%d}",
        state, flagged ? "true" : "false", sequence, tree, id, pid,
        START_US + sequence * PERIOD_US);
    ADD("{'args':{},'id2':{'local':'0x%x'},'name':'PipelineReporter','ph':'e','pid':%d,'ts':%d}",
        id, pid, START_US + end * PERIOD_US);
}

static void add_smooth(int pid, int tree, int from, int to)
{
    for (int sequence = from; sequence < to; sequence++)
        add_report(pid, tree, sequence, sequence + 2, "PRESENTED_ALL", false);
}

/* 40 frames, and 20 drops between the halves. */
static void add_stalling_page(void)
{
    add_page();
    add_smooth(PAGE, 1, 0, 20);
    add_report(PAGE, 1, 20, 42, "PRESENTED_PARTIAL", false);
    for (int sequence = 20; sequence < 40; sequence++)
        add_report(PAGE, 1, sequence, sequence + 1, "DROPPED", sequence < 25);
    add_smooth(PAGE, 1, 40, 60);
}

static void assert_stalling_page(void)
{
    assert_near(imported_value("frames"), 40, 0);
    assert_near(imported_value("dropped_frames"), 20, 0);
    assert_int_equal(imported_slots(SM_SLOT_FLAGGED), 5);
    assert_near(imported_value("frame_time_max_ms"), 210, 0.01);
    assert_near(imported_value("refresh_hz"), 100, 0.01);
}

static void assert_indexed(struct sm_text expected, double actual, double tolerance)
{
    double value;
    if (sm_text_to_double(expected, &value))
        assert_near(actual, value, tolerance);
    else
        assert_true(isnan(actual));
}

TEST(public_traces_give_their_indexed_values)
{
    enum { FILE_NAME, PRESENTED = 6, DROPPED, FLAGGED, PARTIAL, INTERVAL, LONG_TASKS, COLUMNS };
    char *index = sm_text_dup(data_file("traces/INDEX.tsv"));
    struct sm_text rest = sm_text_of(index), line, fields[COLUMNS];
    sm_text_next_line(&rest, &line);
    int files = 0;
    for (; sm_text_next_line(&rest, &line); files++) {
        for (int i = 0; i < COLUMNS; i++)
            assert_true(sm_text_next_field(&line, '\t', &fields[i]));
        char *name = sm_format("traces/%.*s", SM_TEXT_ARGS(fields[FILE_NAME]));
        import_file(data_path(name));
        free(name);
        assert_indexed(fields[PRESENTED], imported_value("frames"), 0);
        assert_indexed(fields[DROPPED], imported_value("dropped_frames"), 0);
        if (!sm_text_is(fields[FLAGGED], "unknown"))
            assert_indexed(fields[FLAGGED], (double)imported_slots(SM_SLOT_FLAGGED), 0);
        assert_indexed(fields[PARTIAL], imported_value("partial_frames"), 0);
        assert_indexed(fields[INTERVAL], 1000 / imported_value("refresh_hz"), 0.01);
        assert_indexed(fields[LONG_TASKS], imported_value("long_tasks"), 0);
    }
    assert_true(files >= 4);
    free(index);
}

TEST(every_form_of_file_reads_alike)
{
    static const char *const forms[][3] = {
        {"[", ",", "]"},
        {"[\n", ",\n", ""},
        {"[\n", ",\n", ",\n"},
        {"[\n", ",\n", ",\n]"},
        {"\xEF\xBB\xBF\r\n[\r\n", ",\r\n", "\r\n]\r\n\r\n"},
        {"{'traceEvents':[", ",", "],'metadata':{'a':[{'ph':'X'}]}}"},
        {"{'metadata':{'traceEvents':[],'b':[[{}]]},'traceEvents' : [", ",", "]}"},
    };
    add_stalling_page();
    for (size_t i = 0; i < SM_COUNT(forms); i++) {
        import_as(forms[i][0], forms[i][1], forms[i][2]);
        assert_stalling_page();
        assert_null(sm_pairs_get(&imported_run()->info, "note_cut_off"));
    }
    char *text = joined("[", ",", "]");
    gzFile file = gzopen(scratch_path("trace.gz"), "wb");
    gzputs(file, text);
    gzclose(file);
    free(text);
    import_file(scratch_path("trace.gz"));
    assert_stalling_page();
}

TEST(neither_order_nor_pieces_change_the_result)
{
    add_stalling_page();
    for (uint64_t round = 1; round <= 30; round++) {
        uint64_t seed = round;
        for (size_t i = events.count - 1; i > 0; i--) {
            size_t other = (size_t)random_between(&seed, 0, (int64_t)i);
            char *moved = events.items[i];
            events.items[i] = events.items[other];
            events.items[other] = moved;
        }
        char *text = joined("{'traceEvents':[", ",", "]}");
        struct sm_error err;
        struct sm_secrets none = {0};
        struct sm_trace trace;
        sm_trace_init(&trace, &none, false);
        struct sm_trace_copy *copy = sm_trace_copy_open(scratch_path("copy.json"), &none, &err);
        struct sm_trace_json *reader = sm_trace_json_new(&trace, copy);
        for (struct sm_text rest = sm_text_of(text); rest.len;) {
            size_t len = (size_t)random_between(&seed, 1, 300);
            assert_true(sm_trace_json_feed(
                reader, (struct sm_text){rest.data, SM_MIN(len, rest.len)}, &err));
            rest = sm_text_from(rest, len);
        }
        bool cut_off = true;
        assert_true(sm_trace_json_end(reader, &cut_off, &err));
        assert_false(cut_off);
        assert_true(sm_trace_copy_close(copy, &err));
        sm_trace_json_free(reader);
        sm_trace_destroy(&trace);
        free(text);
        import_file(scratch_path("copy.json"));
        assert_stalling_page();
    }
}

TEST(a_cut_off_trace_counts_what_it_has_and_says_so)
{
    add_stalling_page();
    import_as("{'traceEvents':[", ",", ",{'name':'Pipeli");
    assert_stalling_page();
    assert_non_null(sm_pairs_get(&imported_run()->info, "note_cut_off"));
}

TEST(the_browser_other_tabs_and_subframes_do_not_count)
{
    add_stalling_page();
    add_smooth(BROWSER, 1, 0, 60);
    add_smooth(OTHER_TAB, 1, 0, 60);
    ADD("{'name':'SetLayerTreeId','ph':'I','pid':2,'ts':5,'args':{'data':{'frame':'TOP','"
        "layerTreeId':1}}}");
    ADD("{'name':'SetLayerTreeId','ph':'I','pid':2,'ts':5,'args':{'data':{'frame':'POPUP','"
        "layerTreeId':2}}}");
    add_smooth(PAGE, 2, 20, 40);
    add_smooth(PAGE, 3, 0, 60);
    add_smooth(PAGE, 0, 20, 40);
    import_events();
    assert_stalling_page();
}

TEST(a_browser_wide_trace_finds_its_page_by_navigation)
{
    ADD("{'name':'navigationStart','cat':'blink.user_timing','ph':'R','pid':2,'ts':900000,'args':{"
        "'frame':'TOP','data':{'documentLoaderURL':'https://a.test/','isOutermostMainFrame':true,"
        "'navigationId':'N'}}}");
    ADD("{'name':'navigationStart','cat':'blink.user_timing','ph':'R','pid':2,'ts':950000,'args':{"
        "'frame':'TOP','data':{'documentLoaderURL':'','navigationId':'N'}}}");
    ADD("{'name':'firstContentfulPaint','ph':'R','pid':2,'ts':1020000,'args':{'frame':'TOP','data':"
        "{'navigationId':'N'}}}");
    for (int at = 1020000; at <= 1040000; at += 20000)
        ADD("{'name':'largestContentfulPaint::Candidate','ph':'R','pid':2,'ts':%d,'args':{'frame':'"
            "TOP','data':{'navigationId':'N'}}}",
            at);
    add_smooth(PAGE, 1, 0, 10);
    add_smooth(OTHER_TAB, 1, 0, 60);
    import_events();
    assert_near(imported_value("frames"), 10, 0);
    assert_near(imported_value("fcp_ms"), 120, 0);
    assert_near(imported_value("lcp_ms"), 140, 0);
    assert_near(imported_value("cls"), 0, 0);
    assert_string_equal(sm_pairs_get(&imported_run()->info, "url"), "https://a.test/");
}

TEST(a_trace_without_frames_gives_a_reason)
{
    add_page();
    ADD("{'name':'RunTask','ph':'X','pid':2,'tid':7,'ts':1000,'dur':60000}");
    import_events();
    assert_true(isnan(imported_value("frames")));
    assert_contains(imported_reason("fps"), "no frame events");
    assert_near(imported_value("long_tasks"), 1, 0);
}

TEST(a_long_task_names_its_longest_script)
{
    add_page();
    ADD("{'name':'RunTask','ph':'X','pid':2,'tid':7,'ts':1000,'dur':50000}");
    ADD("{'name':'RunTask','ph':'X','pid':2,'tid':8,'ts':100000,'dur':90000}");
    ADD("{'name':'RunTask','ph':'B','pid':2,'tid':7,'ts':100000}");
    ADD("{'name':'FunctionCall','ph':'X','pid':2,'tid':7,'ts':100001,'dur':20000,'args':{'data':{'"
        "functionName':'quick'}}}");
    ADD("{'name':'FunctionCall','ph':'X','pid':2,'tid':7,'ts':130000,'dur':40000,'args':{'data':{"
        "'functionName':'slow','url':'https://a.test/app.js','lineNumber':12}}}");
    ADD("{'name':'RunTask','ph':'E','pid':2,'tid':7,'ts':180000}");
    import_events();
    assert_near(imported_value("long_tasks"), 1, 0);
    assert_int_equal(imported_event("long_task", 0)->duration, 80 * SM_MS);
    assert_string_equal(imported_event("long_task", 0)->text, "slow (https://a.test/app.js:12)");
}

TEST(one_click_is_one_input_and_excuses_its_shifts)
{
    add_stalling_page();
    for (int i = 0; i < 3; i++)
        ADD("{'name':'EventTiming','ph':'b','pid':2,'ts':1100000,'args':{'data':{'interactionId':%"
            "d,"
            "'duration':%d.5,'type':'click'}}}",
            i ? 9 : 0, 400 - i * 100);
    for (int i = 0; i < 2; i++)
        ADD("{'name':'LayoutShift','ph':'I','pid':2,'ts':1200000,'args':{'data':{"
            "'weighted_score_delta':0.25,'had_recent_input':%s}}}",
            i ? "true" : "false");
    import_events();
    assert_near(imported_value("input_latency_ms_max"), 300.5, 0);
    assert_null(imported_event("input", 1));
    assert_near(imported_value("cls"), 0.25, 0);
}

TEST(measures_become_scenes_whatever_their_names)
{
    add_stalling_page();
    for (int i = 0; i < 4; i++)
        ADD("{'name':'PipelineReporter','cat':'blink.user_timing','ph':'%c','pid':2,'ts':%d}",
            i < 2 ? 'b' : 'e', 1100000 + i * 1000);
    import_events();
    assert_stalling_page();
    assert_int_equal(imported_run()->scenes.count, 1);
    const struct sm_scene *scene = &imported_run()->scenes.items[0];
    assert_int_equal(scene->ranges.count, 1);
    assert_int_equal(scene->ranges.items[0].to - scene->ranges.items[0].from, 3 * SM_MS);
}

TEST(damage_is_refused_with_its_place)
{
    assert_contains(refusal_of(scratch_file("bad.json", "[{\"ph\":\"X\"} oops")), "near byte 13");
    char deep[3000] = "[{\"ph\":\"X\",\"args\":";
    memset(deep + strlen(deep), '[', 2000);
    assert_contains(refusal_of(scratch_file("deep.json", deep)), "1000 levels");
    struct sm_error err;
    assert_true(
        sm_file_write(scratch_path("wide.json"), (struct sm_text){"\xFF\xFE[\0]\0", 6}, &err));
    assert_true(sm_trace_file_recognized(scratch_path("wide.json")));
    assert_contains(refusal_of(scratch_path("wide.json")), "UTF-16");
}

TEST(other_files_are_no_traces)
{
    static const char *const texts[] = {"", "16666666\n1 2 3\n", "{\"type\":\"header\"}\n",
                                        "[ro.a]: [1]\n"};
    for (size_t i = 0; i < SM_COUNT(texts); i++)
        assert_false(sm_trace_file_recognized(scratch_file("other.txt", texts[i])));
    assert_false(sm_trace_file_recognized(scratch_path("absent")));
}

TEST(changed_bytes_never_harm_the_reader)
{
    add_stalling_page();
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        char *text = joined("[", ",", "]");
        size_t len = strlen(text);
        for (int changes = 0; changes < 40;) {
            char *at = text + random_between(&seed, 0, (int64_t)len - 1);
            if (strchr("0123456789", *at) && strchr("0123456789", at[-1])) {
                *at = "0123456789999e"[random_between(&seed, 0, round % 2 ? 12 : 13)];
                changes++;
            }
        }
        struct sm_error err;
        struct sm_writer *writer = imported_writer();
        if (sm_trace_import(scratch_file("changed.json", text), writer, &err)) {
            imported_load();
            assert_false(imported_value("frames") > 41);
        } else {
            assert_contains(err.text, "not valid JSON");
            sm_writer_close(writer, &err);
        }
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(public_traces_give_their_indexed_values, release),
        cmocka_unit_test_teardown(every_form_of_file_reads_alike, release),
        cmocka_unit_test_teardown(neither_order_nor_pieces_change_the_result, release),
        cmocka_unit_test_teardown(a_cut_off_trace_counts_what_it_has_and_says_so, release),
        cmocka_unit_test_teardown(the_browser_other_tabs_and_subframes_do_not_count, release),
        cmocka_unit_test_teardown(a_browser_wide_trace_finds_its_page_by_navigation, release),
        cmocka_unit_test_teardown(a_trace_without_frames_gives_a_reason, release),
        cmocka_unit_test_teardown(a_long_task_names_its_longest_script, release),
        cmocka_unit_test_teardown(one_click_is_one_input_and_excuses_its_shifts, release),
        cmocka_unit_test_teardown(measures_become_scenes_whatever_their_names, release),
        cmocka_unit_test_teardown(damage_is_refused_with_its_place, release),
        cmocka_unit_test_teardown(other_files_are_no_traces, release),
        cmocka_unit_test_teardown(changed_bytes_never_harm_the_reader, release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
