#include "agent/outbox.h"

#include "support.h"

static void add(struct sm_outbox *outbox, const char *text)
{
    struct sm_buffer lines = {0};
    sm_buffer_puts(&lines, text);
    sm_outbox_add(outbox, &lines);
    sm_buffer_destroy(&lines);
}

static const char *stream_from(struct sm_outbox *outbox, int64_t offset)
{
    static char text[1024];
    struct sm_buffer out = {0};
    sm_outbox_copy(outbox, offset, SIZE_MAX, &out);
    sm_text_copy(sm_buffer_text(&out), text, sizeof text);
    sm_buffer_destroy(&out);
    return text;
}

TEST(the_stream_resumes_from_any_byte_that_is_not_acknowledged)
{
    struct sm_outbox outbox;
    sm_outbox_init(&outbox, 100);
    add(&outbox, "one\ntwo\n");
    assert_true(sm_outbox_release(&outbox, 4));
    add(&outbox, "three\n");
    assert_string_equal(stream_from(&outbox, 6), "o\nthree\n");
    assert_false(sm_outbox_release(&outbox, 3));
    assert_false(sm_outbox_release(&outbox, 15));
    assert_true(sm_outbox_release(&outbox, 14));
    assert_true(sm_outbox_is_empty(&outbox));
    sm_outbox_destroy(&outbox);
}

TEST(what_does_not_fit_is_dropped_under_a_pause)
{
    struct sm_outbox outbox;
    sm_outbox_init(&outbox, 10);
    add(&outbox, "kept\n");
    add(&outbox, "too much\n");
    add(&outbox, "x\n");
    assert_string_equal(stream_from(&outbox, 0), "kept\n");
    assert_true(sm_outbox_release(&outbox, 5));
    assert_contains(stream_from(&outbox, 5), "\"reason\":\"offline\",\"until\":");
    sm_outbox_destroy(&outbox);
}

TEST(notes_are_written_when_they_change_and_nothing_follows_the_end)
{
    struct sm_outbox outbox;
    sm_outbox_init(&outbox, 1000);
    sm_outbox_note(&outbox, SM_RECORD_INFO, "layer", "a");
    int64_t len = (int64_t)strlen(stream_from(&outbox, 0));
    sm_outbox_note(&outbox, SM_RECORD_INFO, "layer", "a");
    assert_string_equal(stream_from(&outbox, len), "");
    sm_outbox_note(&outbox, SM_RECORD_INFO, "layer", "b");
    assert_contains(stream_from(&outbox, len), "\"value\":\"b\"");

    len = (int64_t)strlen(stream_from(&outbox, 0));
    sm_outbox_keep(&outbox, &(struct sm_record){SM_RECORD_END, 9});
    add(&outbox, "late\n");
    assert_string_equal(stream_from(&outbox, len), "{\"type\":\"end\",\"t\":9}\n");
    sm_outbox_destroy(&outbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_resumes_from_any_byte_that_is_not_acknowledged),
        cmocka_unit_test(what_does_not_fit_is_dropped_under_a_pause),
        cmocka_unit_test(notes_are_written_when_they_change_and_nothing_follows_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
