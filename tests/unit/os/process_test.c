#include "os/files.h"
#include "os/process.h"
#include "support.h"

/* Node is there on every system, since the build needs it. */
static struct sm_process *start_node(const char *script)
{
    struct sm_error err;
    struct sm_process *process =
        sm_process_start(&(struct sm_spawn){.argv = (const char *[]){"node", "-e", script, NULL},
                                            .extra_env = (const char *[]){"GREETING=你好", NULL},
                                            .stdio = {SM_STDIO_PIPE, SM_STDIO_PIPE},
                                            .own_group = true},
                         &err);
    assert_non_null(process);
    return process;
}

TEST(a_child_gets_its_environment_and_gives_its_status)
{
    struct sm_process *process =
        start_node("process.stdout.write(process.env.GREETING); process.exitCode = 7");
    struct sm_buffer out = {0};
    int status;
    assert_int_equal(
        sm_stream_read_all(sm_process_pipe(process, 1), &out, 100, sm_after(SM_MINUTE)), SM_IO_OK);
    assert_int_equal(sm_process_wait(process, sm_after(SM_MINUTE), &status), SM_IO_OK);
    assert_string_equal(sm_buffer_str(&out), "你好");
    assert_int_equal(status, 7);
    sm_buffer_destroy(&out);
    sm_process_close(process, 0);
}

TEST(a_read_that_times_out_loses_nothing)
{
    struct sm_process *process = start_node("process.stdin.pipe(process.stdout)");
    struct sm_stream *in = sm_process_pipe(process, 0);
    struct sm_stream *out = sm_process_pipe(process, 1);
    char echo[5] = "";
    assert_int_equal(sm_stream_write(in, "ab", 2, sm_after(SM_MINUTE)), SM_IO_OK);
    assert_int_equal(sm_stream_read_exact(out, echo, 4, sm_after(200 * SM_MS)), SM_IO_TIMEOUT);
    assert_int_equal(sm_stream_write(in, "cd", 2, sm_after(SM_MINUTE)), SM_IO_OK);
    assert_int_equal(sm_stream_read_exact(out, echo, 4, sm_after(SM_MINUTE)), SM_IO_OK);
    assert_string_equal(echo, "abcd");
    sm_process_close(process, 0);
}

TEST(a_missing_program_is_named)
{
    struct sm_error err;
    assert_null(sm_process_start(
        &(struct sm_spawn){.argv = (const char *[]){"no-such-program", NULL}}, &err));
    assert_contains(err.text, "no-such-program");
}

TEST(folders_are_searched_and_removed_whole)
{
    struct sm_error err;
    assert_true(sm_folder_make(scratch_path("a"), &err) &&
                sm_folder_make(scratch_path("a/b"), &err));
    scratch_file("a/b/录制.silk", "");
    scratch_file("a/other.txt", "");
    struct sm_paths found = {0};
    sm_folder_find(scratch_path("a"), ".silk", &found);
    assert_int_equal(found.count, 1);
    assert_string_equal(sm_path_name(found.items[0]), "录制.silk");
    sm_paths_destroy(&found);
    assert_true(sm_path_remove(scratch_path("a")));
    assert_false(sm_path_exists(scratch_path("a")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gets_its_environment_and_gives_its_status),
        cmocka_unit_test(a_read_that_times_out_loses_nothing),
        cmocka_unit_test(a_missing_program_is_named),
        cmocka_unit_test(folders_are_searched_and_removed_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
