#include <errno.h>

#include "metrics/recording.h"
#include "os/files.h"
#include "recording/append.h"
#include "support.h"

static void open_with_runs(struct sm_writer *writer, const char *path, int runs)
{
    struct sm_error err;
    assert_true(sm_writer_open(writer, path, false, &err));
    for (int i = 0; i < runs; i++) {
        sm_write_run(writer, 0, "app", NULL);
        sm_write_end(writer, 1);
    }
}

static void assert_joins(const char *name, int runs_of_part)
{
    const char *path = scratch_path(name);
    const char *part_path = scratch_path("part.silk");
    struct sm_writer writer, part;
    struct sm_error err;
    open_with_runs(&writer, path, 1);
    open_with_runs(&part, part_path, runs_of_part);
    assert_true(sm_append_part(&writer, &part, &err));
    assert_true(sm_writer_close(&writer, &err));
    assert_false(sm_path_exists(part_path));

    struct sm_recording recording;
    assert_true(sm_recording_load(&recording, path, &err));
    assert_int_equal(recording.runs.count, 1 + runs_of_part);
    assert_int_equal(recording.reader.damaged_lines, 0);
    sm_recording_destroy(&recording);
}

TEST(a_part_gives_its_runs_and_goes)
{
    assert_joins("with-runs.silk", 2);
    assert_joins("with-none.silk", 0);
}

TEST(a_part_stays_if_the_recording_cannot_take_it)
{
    const char *part_path = scratch_path("kept.silk");
    struct sm_writer writer, part;
    struct sm_error err;
    open_with_runs(&writer, scratch_path("full.silk"), 1);
    open_with_runs(&part, part_path, 1);
    writer.failure = ENOSPC;
    assert_false(sm_append_part(&writer, &part, &err));
    assert_contains(err.text, part_path);
    assert_true(sm_path_exists(part_path));
    assert_false(sm_writer_close(&writer, &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_gives_its_runs_and_goes),
        cmocka_unit_test(a_part_stays_if_the_recording_cannot_take_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
