#include "base/file.h"
#include "metrics/recording.h"
#include "recording/writer.h"
#include "support.h"

#define HEADER "{\"type\":\"header\",\"t\":0,\"format\":1}\n"
#define RUN "{\"type\":\"run\",\"t\":100,\"kind\":\"app\"}\n"
#define FRAME(t) "{\"type\":\"frames\",\"t\":" #t ",\"at\":[0]}\n"

static size_t frames_in(struct sm_text content, size_t *damaged)
{
    struct sm_error err;
    struct sm_recording recording;
    const char *path = scratch_path("a.silk");
    assert_true(sm_file_write(path, content, &err));
    assert_true(sm_recording_load(&recording, path, &err));
    size_t frames = 0;
    SM_EACH (run, &recording.runs)
        frames += (*run)->timeline.at.count;
    *damaged = recording.reader.damaged_lines;
    sm_recording_destroy(&recording);
    return frames;
}

static void assert_reads(const char *content, size_t frames, size_t damaged)
{
    size_t found;
    assert_int_equal(frames_in(sm_text_of(content), &found), frames);
    assert_int_equal(found, damaged);
}

TEST(records_survive_encoding)
{
    uint64_t seed = 1;
    struct sm_decoder *decoder = sm_decoder_new();
    struct sm_buffer line = {0};
    for (int round = 0; round < 500; round++) {
        int64_t at[20];
        size_t count = (size_t)random_between(&seed, 1, 20);
        for (size_t i = 0; i < count; i++)
            at[i] = random_between(&seed, 0, INT64_C(1) << 59);
        struct sm_record in = {
            SM_RECORD_FRAMES, random_between(&seed, 0, INT64_C(1) << 59),
            .frames = {"a \"$层\"\n", (enum sm_drawing)(round % 3), round, {at, count}}};
        struct sm_record out;
        line.len = 0;
        sm_record_encode(&line, &in);
        assert_int_equal(sm_decode(decoder, sm_buffer_text(&line), &out), SM_DECODED_RECORD);
        assert_int_equal(out.t, in.t);
        assert_string_equal(out.frames.layer, in.frames.layer);
        assert_int_equal(out.frames.drawing, in.frames.drawing);
        assert_int_equal(out.frames.period, round);
        assert_int_equal(out.frames.at.count, count);
        assert_memory_equal(out.frames.at.items, at, count * sizeof *at);
    }
    sm_buffer_destroy(&line);
    sm_decoder_free(decoder);
}

TEST(a_recording_cut_at_any_byte_opens_up_to_the_cut)
{
    static const char whole[] = HEADER RUN FRAME(200) FRAME(300) FRAME(400);
    size_t objects = 0;
    for (size_t len = 0; len < sizeof whole; len++) {
        objects += len && whole[len - 1] == '}';
        size_t damaged;
        assert_int_equal(frames_in((struct sm_text){whole, len}, &damaged), SM_MAX(objects, 2) - 2);
        assert_int_equal(damaged, 0);
    }
}

TEST(a_damaged_line_costs_that_line_only)
{
    assert_reads(HEADER RUN FRAME(200) "{\"type\":\"fra\n" FRAME(300), 2, 1);
    assert_reads(HEADER RUN FRAME(200) "{\"a\":\"}\n" FRAME(300), 2, 1);
    assert_reads(HEADER RUN "{\"type\":\"frames\",\"t\":200,\"at\":\"x\"}\n" FRAME(300), 1, 1);
    assert_reads("{\"type\":\"hea\n" RUN FRAME(200), 1, 1);
    assert_reads(HEADER "{\"type\":\"r\n" FRAME(200) FRAME(300), 2, 1);
}

TEST(any_one_changed_byte_costs_two_lines_at_most)
{
    uint64_t seed = 2;
    for (int round = 0; round < 400; round++) {
        char text[] = HEADER RUN FRAME(2000) FRAME(3000) FRAME(4000) FRAME(5000) FRAME(6000);
        text[random_between(&seed, sizeof HEADER RUN, sizeof text - 2)] = (char)random_next(&seed);
        size_t damaged;
        assert_in_range(frames_in((struct sm_text){text, sizeof text - 1}, &damaged), 3, 5);
    }
}

TEST(editors_and_later_releases_change_nothing)
{
    assert_reads(
        "\xef\xbb\xbf" HEADER "\r\n" RUN "{\"at\":[0],\"t\":200,\"type\":\"frames\"}\r\n\n", 1, 0);
    assert_reads(HEADER RUN "{\"type\":\"future\",\"x\":{\"y\":[1,{}]}}\n"
                            "{\"type\":\"frames\",\"t\":200,\"at\":[0],\"more\":[[1.5]]}\n",
                 1, 0);
}

TEST(a_clock_record_joins_the_time_after_a_reboot)
{
    assert_reads(HEADER RUN FRAME(5000) "{\"type\":\"clock\",\"t\":0,\"shift\":9000}\n" FRAME(50),
                 2, 0);
}

TEST(other_files_and_newer_formats_are_refused)
{
    struct sm_error err;
    struct sm_recording recording;
    assert_false(sm_recording_load(&recording, scratch_file("b", "16666666\n1 2 3\n"), &err));
    assert_contains(err.text, "silkmeter import");
    assert_false(sm_recording_load(&recording, scratch_file("c", "{\"traceEvents\":[]}"), &err));
    assert_false(sm_recording_load(
        &recording, scratch_file("d", "{\"type\":\"header\",\"t\":0,\"format\":2}\n"), &err));
    assert_contains(err.text, "newer");
}

TEST(a_file_is_replaced_only_on_request_and_only_by_data)
{
    struct sm_error err;
    struct sm_writer writer;
    const char *path = scratch_file("old.silk", HEADER RUN FRAME(200));
    assert_false(sm_writer_open(&writer, path, false, &err));
    assert_contains(err.text, "--force");
    assert_true(sm_writer_open(&writer, path, true, &err) && sm_writer_close(&writer, &err));
    struct sm_buffer content = {0};
    assert_true(sm_file_read(path, 1000, &content, &err));
    assert_string_equal(sm_buffer_str(&content), HEADER RUN FRAME(200));
    sm_buffer_destroy(&content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_survive_encoding),
        cmocka_unit_test(a_recording_cut_at_any_byte_opens_up_to_the_cut),
        cmocka_unit_test(a_damaged_line_costs_that_line_only),
        cmocka_unit_test(any_one_changed_byte_costs_two_lines_at_most),
        cmocka_unit_test(editors_and_later_releases_change_nothing),
        cmocka_unit_test(a_clock_record_joins_the_time_after_a_reboot),
        cmocka_unit_test(other_files_and_newer_formats_are_refused),
        cmocka_unit_test(a_file_is_replaced_only_on_request_and_only_by_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
