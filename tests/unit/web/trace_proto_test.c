#include "base/time.h"
#include "imported.h"
#include "web/trace/proto.h"

/* Real traces are the end-to-end tests' job. These are for what a browser rarely sends. */

static void put_varint(struct sm_buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        sm_buffer_char(out, (char)(value | 0x80));
    sm_buffer_char(out, (char)value);
}

/* Encodes "1:5 2{1'text'}": numbers, messages and strings, by field number. */
static const char *encode(struct sm_buffer *out, const char *text)
{
    while (*(text += strspn(text, " ")) && *text != '}') {
        char *kind;
        uint64_t field = strtoull(text, &kind, 10);
        put_varint(out, field << 3 | (*kind == ':' ? 0 : 2));
        if (*kind == ':') {
            put_varint(out, strtoull(kind + 1, &kind, 10));
            text = kind;
            continue;
        }
        struct sm_buffer inner = {0};
        text = *kind == '{' ? encode(&inner, kind + 1) : strchr(kind + 1, '\'');
        if (*kind != '{')
            sm_buffer_append(&inner, kind + 1, (size_t)(text - kind - 1));
        put_varint(out, inner.len);
        sm_buffer_append(out, inner.data, inner.len);
        sm_buffer_destroy(&inner);
        text++;
    }
    return text;
}

/* A thread with a task of 80 ms at 1.002 s, a shown frame and a dropped one. */
static const char sound[] =
    "1{10:2 13:1 59{58:64 11{11:7}} 6{1{1:64 2:1000000 4:1000}}}"
    "1{10:2 60{1:7 4{1:40 2:41 5'CrRendererMain'}}}"
    "1{10:2 8:1000 11{9:3 23'TimeStamp' 4{10'data' 11{10'frame' 6'TOP'} 11{10'message' "
    "6'silkmeter'}}}}"
    "1{10:2 8:1000 12{2{1:1 2'RunTask'} 2{1:2 2'PipelineReporter'}} 11{9:1 10:1}}"
    "1{10:2 58:3 8:1010000000 11{9:1 10:2 11:9 1075{1:1 4:5 11:1}}}"
    "1{10:2 58:3 8:1010000000 11{9:1 23'Stage' 11:9}}"
    "1{10:2 58:3 8:1012000000 11{9:2 11:9}}"
    "1{10:2 58:3 8:1030000000 11{9:2 11:9}}"
    "1{10:2 58:3 8:1020000000 11{9:1 10:2 11:9 32{1:3 4:6 11:1}}}"
    "1{10:2 58:3 8:1040000000 11{9:2 11:9}}"
    "1{10:2 8:80000 11{9:2}}";

/* Returns whether events were lost. */
static bool read_in_pieces(struct sm_text bytes, size_t piece)
{
    struct sm_error err;
    struct sm_secrets none = {0};
    struct sm_trace trace;
    sm_trace_init(&trace, &none, true);
    struct sm_trace_proto *reader = sm_trace_proto_new(&trace);
    for (; bytes.len; bytes = sm_text_from(bytes, piece))
        assert_true(sm_trace_proto_feed(
            reader, (struct sm_text){bytes.data, SM_MIN(piece, bytes.len)}, &err));
    bool lost = sm_trace_proto_lost_events(reader);
    struct sm_writer *writer = imported_writer();
    sm_write_run(writer, SM_SECOND, "page", NULL);
    sm_trace_flush(&trace, writer);
    sm_write_end(writer, 2 * SM_SECOND);
    sm_trace_proto_free(reader);
    sm_trace_destroy(&trace);
    imported_load();
    return lost;
}

TEST(clocks_names_and_tracks_are_followed_across_pieces)
{
    struct sm_buffer bytes = {0};
    encode(&bytes, sound);
    for (size_t piece = 1; piece < bytes.len; piece *= 3) {
        assert_false(read_in_pieces(sm_buffer_text(&bytes), piece));
        assert_near(imported_value("frames"), 1, 0);
        assert_int_equal(imported_run()->timeline.at.items[0], 1030 * SM_MS);
        assert_near(imported_value("dropped_frames"), 1, 0);
        assert_near(imported_value("refresh_hz"), 100, 0);
        assert_int_equal(imported_event("long_task", 0)->at, 1002 * SM_MS);
        assert_int_equal(imported_event("long_task", 0)->duration, 80 * SM_MS);
    }
    sm_buffer_destroy(&bytes);
}

TEST(after_a_loss_nothing_is_guessed)
{
    struct sm_buffer bytes = {0};
    encode(&bytes, sound);
    encode(&bytes, "1{10:2 42:1 8:1000 11{9:1 10:1}} 1{10:2 8:90000 11{9:2}}");
    assert_true(read_in_pieces(sm_buffer_text(&bytes), bytes.len));
    assert_near(imported_value("long_tasks"), 1, 0);
    sm_buffer_destroy(&bytes);
}

TEST(changed_bytes_never_harm_the_reader)
{
    for (uint64_t round = 1; round <= 500; round++) {
        uint64_t seed = round;
        struct sm_buffer bytes = {0};
        encode(&bytes, sound);
        for (int i = 0; i < 3 && bytes.data; i++)
            bytes.data[random_between(&seed, 0, (int64_t)bytes.len - 1)] = (char)random_next(&seed);
        read_in_pieces(sm_buffer_text(&bytes), 64);
        assert_false(imported_value("frames") > 2);
        sm_buffer_destroy(&bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_names_and_tracks_are_followed_across_pieces),
        cmocka_unit_test(after_a_loss_nothing_is_guessed),
        cmocka_unit_test(changed_bytes_never_harm_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, imported_release);
}
