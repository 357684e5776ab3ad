#include "recording/decoder.h"

#include "support.h"

/* Plain arrays take a shortcut past the parser, which must accept and refuse just the same. */
static void expect(const char *members, enum sm_decoded expected, size_t count, int64_t last)
{
    struct sm_decoder *decoder = sm_decoder_new();
    struct sm_record record;
    char *line = sm_format("{\"type\":\"threads\",\"t\":1,%s}", members);
    assert_int_equal(sm_decode(decoder, sm_text_of(line), &record), expected);
    if (expected == SM_DECODED_RECORD) {
        assert_int_equal(record.threads.tids.count, count);
        assert_true(!count || record.threads.tids.items[count - 1] == last);
    }
    free(line);
    sm_decoder_free(decoder);
}

TEST(arrays_read_alike_however_they_are_written)
{
    expect("\"tids\":[]", SM_DECODED_RECORD, 0, 0);
    expect("\"tids\":[0,10,7]", SM_DECODED_RECORD, 3, 7);
    expect("\"tids\": [ 0, 10 ,7 ]", SM_DECODED_RECORD, 3, 7);
    expect("\"ticks\":[1,2],\"tids\":[5,-7]", SM_DECODED_RECORD, 2, -7);
    expect("\"tids\":[1000000000000000000]", SM_DECODED_RECORD, 1, 1000000000000000000);
}

TEST(brackets_elsewhere_are_no_items)
{
    expect("\"x\":\"\\\":[1,2]\",\"tids\":[3]", SM_DECODED_RECORD, 1, 3);
    expect("\"x\":{\"y\":[1]},\"z\":[[2]],\"tids\":[3]", SM_DECODED_RECORD, 1, 3);
    expect("\"x\":\"[[[[[[[[[[[[[[[[[[[[\",\"tids\":[3,4]", SM_DECODED_RECORD, 2, 4);
}

TEST(a_bad_array_is_damage)
{
    const char *arrays[] = {
        "[1,]", "[,1]", "[01]", "[1 2]", "[1", "[1.5]", "[99999999999999999999]"};
    for (size_t i = 0; i < SM_COUNT(arrays); i++) {
        char *members = sm_format("\"tids\":%s", arrays[i]);
        expect(members, SM_DECODED_DAMAGE, 0, 0);
        free(members);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_read_alike_however_they_are_written),
        cmocka_unit_test(brackets_elsewhere_are_no_items),
        cmocka_unit_test(a_bad_array_is_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
