#include "android/transcript.h"

#include "../support.h"
#include "base/file.h"
#include "base/time.h"
#include "recording/append.h"
#include "recording/reader.h"

static void open_writer(struct sm_writer *writer, const char *path)
{
    struct sm_error err;
    assert_true(sm_writer_open(writer, path, true, &err));
}

static void close_writer(struct sm_writer *writer)
{
    struct sm_error err;
    assert_true(sm_writer_close(writer, &err));
}

static void assert_body(const char *path, const char *expected)
{
    struct sm_buffer content = {0};
    struct sm_error err;
    assert_true(sm_file_read(path, 1 << 20, &content, &err));
    assert_string_equal(strchr(sm_buffer_str(&content), '\n') + 1, expected);
    sm_buffer_destroy(&content);
}

static void put_sample(struct sm_buffer *out, int64_t t, const char *process)
{
    sm_record_encode(out, &(struct sm_record){SM_RECORD_SAMPLE, t,
                                              .sample = {process, SM_VALUES({"rss_kb", 1})}});
}

static struct sm_buffer new_stream(void)
{
    struct sm_buffer stream = {0};
    sm_record_encode(&stream, &(struct sm_record){SM_RECORD_RUN, 1, .run.kind = "app"});
    for (int64_t t = 2; t < 40; t++)
        put_sample(&stream, t, "app (1)");
    sm_record_encode(&stream, &(struct sm_record){SM_RECORD_END, 40});
    return stream;
}

TEST(stream_cut_anywhere_is_written_once)
{
    struct sm_buffer stream = new_stream();
    const char *path = scratch_path("cut.silk");
    for (uint64_t seed = 1, round = 0; round < 50; round++) {
        struct sm_writer writer;
        struct sm_transcript transcript;
        open_writer(&writer, path);
        sm_transcript_init(&transcript, &writer);
        for (size_t at = 0; !transcript.ended;) {
            size_t len = (size_t)random_between(&seed, 0, 150);
            len = SM_MIN(len, stream.len - at);
            assert_true(sm_transcript_add(&transcript, (struct sm_text){stream.data + at, len}));
            at = random_between(&seed, 0, 2) ? at + len : (size_t)sm_transcript_rewind(&transcript);
        }
        sm_transcript_destroy(&transcript);
        close_writer(&writer);
        assert_body(path, sm_buffer_str(&stream));
    }
    sm_buffer_destroy(&stream);
}

TEST(appended_recording_loses_its_header_and_its_cut_line_only)
{
    struct sm_buffer stream = new_stream();
    char *other = sm_format("{\"header\":1}\n%s{\"cut", sm_buffer_str(&stream));
    const char *path = scratch_path("appended.silk");
    for (size_t size = 1; size < 200; size += 13) {
        struct sm_writer writer;
        struct sm_error err;
        open_writer(&writer, path);
        struct sm_append append = {.writer = &writer};
        for (struct sm_text rest = sm_text_of(other); rest.len; rest = sm_text_from(rest, size))
            assert_true(sm_append_piece(&append,
                                        (struct sm_text){rest.data, SM_MIN(size, rest.len)}, &err));
        sm_append_destroy(&append);
        close_writer(&writer);
        assert_body(path, sm_buffer_str(&stream));
    }
    free(other);
    sm_buffer_destroy(&stream);
}

static void add_sample(struct sm_transcript *transcript, int64_t t, const char *process)
{
    struct sm_buffer line = {0};
    put_sample(&line, t, process);
    assert_true(sm_transcript_add(transcript, sm_buffer_text(&line)));
    sm_buffer_destroy(&line);
}

TEST(time_goes_on_across_two_reboots_and_a_killed_agent)
{
    const char *path = scratch_path("reboots.silk");
    struct sm_writer writer;
    struct sm_transcript transcript;
    open_writer(&writer, path);
    sm_transcript_init(&transcript, &writer);
    sm_write_run(&writer, 1000, "app", NULL);
    add_sample(&transcript, 1010, "a");
    sm_transcript_bridge(&transcript, 1100, 20);
    add_sample(&transcript, 30, "b");
    sm_transcript_bridge(&transcript, 50, 50);
    sm_transcript_bridge(&transcript, 120, 10);
    add_sample(&transcript, 15, "c");
    sm_transcript_abandon(&transcript, 25);
    sm_transcript_destroy(&transcript);
    close_writer(&writer);

    struct sm_reader reader;
    struct sm_error err;
    struct sm_buffer story = {0};
    assert_true(sm_reader_open(&reader, path, &err));
    for (struct sm_record record; sm_reader_next(&reader, &record);) {
        if (record.type == SM_RECORD_SAMPLE || record.type == SM_RECORD_EXIT)
            sm_buffer_printf(&story, "%c%s@%d ", record.type == SM_RECORD_EXIT ? '-' : '+',
                             record.sample.of, (int)record.t);
        if (record.type == SM_RECORD_PAUSE)
            sm_buffer_printf(&story, "%d..%d ", (int)record.t, (int)record.pause.until);
        if (record.type == SM_RECORD_END)
            sm_buffer_printf(&story, "end@%d", (int)record.t);
    }
    assert_string_equal(sm_buffer_str(&story), "+a@1010 -a@1010 1010..1100 "
                                               "+b@1110 -b@1110 1110..1130 1130..1200 "
                                               "+c@1205 -c@1205 1205..1215 end@1215");
    sm_buffer_destroy(&story);
    sm_reader_close(&reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stream_cut_anywhere_is_written_once),
        cmocka_unit_test(appended_recording_loses_its_header_and_its_cut_line_only),
        cmocka_unit_test(time_goes_on_across_two_reboots_and_a_killed_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
