/* Expected bytes are spelled out from the kernel's binder.h, as 32-bit words. */
#include "agent/binder/wire.h"

#include "support.h"

#define WORDS(...) \
    ((struct sm_text){(const char *)(const uint32_t[]){__VA_ARGS__}, \
                      sizeof((const uint32_t[]){__VA_ARGS__})})

static void assert_bytes(struct sm_parcel *parcel, struct sm_text expected)
{
    assert_int_equal(parcel->bytes.len, expected.len);
    assert_memory_equal(parcel->bytes.data, expected.data, expected.len);
    sm_buffer_destroy(&parcel->bytes);
}

TEST(strings_are_utf16_with_a_terminator_and_padding)
{
    struct sm_parcel parcel = {.word = 8};
    sm_parcel_string(&parcel, "ab");
    sm_parcel_string(&parcel, "游");
    sm_parcel_string(&parcel, "😀");
    sm_parcel_string(&parcel, "");
    assert_bytes(&parcel, WORDS(2, 0x00620061, 0, 1, 0x6e38, 2, 0xde00d83d, 0, 0, 0));
}

TEST(each_generation_has_its_own_header)
{
    struct sm_parcel parcel = {.word = 8};
    sm_parcel_interface(&parcel, SM_HEADER_POLICY, "a");
    assert_bytes(&parcel, WORDS(0, 1, 'a'));
    sm_parcel_interface(&parcel, SM_HEADER_WORK_SOURCE, "a");
    assert_bytes(&parcel, WORDS(0, 0xffffffff, 1, 'a'));
    sm_parcel_interface(&parcel, SM_HEADER_SYSTEM, "a");
    assert_bytes(&parcel, WORDS(0, 0xffffffff, 0x53595354, 1, 'a'));
}

TEST(a_dump_begins_with_a_descriptor_of_16_or_24_bytes)
{
    const char *const args[] = {"a", NULL};
    struct sm_parcel parcel = {.word = 4};
    sm_parcel_dump(&parcel, 9, args);
    assert_bytes(&parcel, WORDS(0x66642a85, 0x17f, 9, 0, 1, 1, 'a'));
    parcel.word = 8;
    sm_parcel_dump(&parcel, 9, args);
    assert_bytes(&parcel, WORDS(0x66642a85, 0x17f, 9, 0, 0, 0, 1, 1, 'a'));
}

static void assert_transaction(size_t word, struct sm_text before_addresses)
{
    struct sm_parcel call = {.word = word};
    struct sm_parcel commands = {.word = word};
    sm_parcel_dump(&call, 9, (const char *const[]){NULL});
    sm_wire_transact(&commands, 5, SM_BINDER_DUMP, &call);
    assert_int_equal(commands.bytes.len, before_addresses.len + 2 * word);
    uintptr_t address = (uintptr_t)call.bytes.data;
    assert_memory_equal(commands.bytes.data + before_addresses.len, &address, 4);
    commands.bytes.len = before_addresses.len;
    assert_bytes(&commands, before_addresses);
    sm_buffer_destroy(&call.bytes);
}

TEST(commands_have_the_layout_of_protocol_7)
{
    assert_int_equal(sm_wire_ioctl(4), 0xc0186201);
    assert_transaction(4, WORDS(0x40286300, 5, 0, 0x5f444d50, 0x10, 0, 0, 20, 4));
    struct sm_parcel commands = {.word = 4};
    sm_wire_acquire(&commands, 5);
    sm_wire_free(&commands, 0x1000);
    assert_bytes(&commands, WORDS(0x40046304, 5, 0x40046305, 5, 0x40046303, 0x1000));
}

TEST(commands_have_the_layout_of_protocol_8)
{
    assert_int_equal(sm_wire_ioctl(8), 0xc0306201);
    assert_transaction(8, WORDS(0x40406300, 5, 0, 0, 0, 0x5f444d50, 0x10, 0, 0, 28, 0, 8, 0));
    struct sm_parcel commands = {.word = 8};
    sm_wire_free(&commands, UINT64_C(0x7f00001000));
    assert_bytes(&commands, WORDS(0x40086303, 0x1000, 0x7f));
}

TEST(a_reply_is_found_behind_other_returns)
{
    struct sm_wire_reply reply;
    assert_int_equal(sm_wire_outcome(WORDS(0x720c, 0x7206, 0x80087207, 0x7205, 0x7205, 0x80287203,
                                           0, 0, 0, 0, 1, 1000, 16, 4, 0x2000, 0x2010),
                                     4, &reply),
                     SM_OUTCOME_REPLY);
    assert_memory_equal(&reply, (&(struct sm_wire_reply){0x2000, 16, 0x2010, 4}), sizeof reply);
    assert_int_equal(sm_wire_outcome(WORDS(0x720c, 0x80407203, 0, 0, 0, 0, 0, 0, 1, 1000, 32, 0, 8,
                                           0, 0x2000, 0, 0x2020, 0),
                                     8, &reply),
                     SM_OUTCOME_REPLY);
    assert_memory_equal(&reply, (&(struct sm_wire_reply){0x2000, 32, 0x2020, 8}), sizeof reply);
}

TEST(failures_are_told_apart)
{
    struct sm_wire_reply reply;
    assert_int_equal(sm_wire_outcome(WORDS(0x720c, 0x7206), 8, &reply), SM_OUTCOME_WAITING);
    assert_int_equal(sm_wire_outcome(WORDS(0x720c, 0x7205), 8, &reply), SM_OUTCOME_DEAD);
    assert_int_equal(sm_wire_outcome(WORDS(0x7211), 8, &reply), SM_OUTCOME_REFUSED);
    assert_int_equal(sm_wire_outcome(WORDS(0x80287203, 0, 0), 4, &reply), SM_OUTCOME_REFUSED);
}

TEST(a_handle_is_found_through_the_offsets)
{
    uint32_t handle = 0;
    assert_true(sm_wire_handle(WORDS(0x73682a85, 0x17f, 3, 0), WORDS(0), 4, &handle));
    assert_int_equal(handle, 3);
    assert_true(
        sm_wire_handle(WORDS(0, 0x73682a85, 0x17f, 7, 0, 0, 0, 12), WORDS(4, 0), 8, &handle));
    assert_int_equal(handle, 7);
    assert_false(sm_wire_handle(WORDS(0), sm_text_of(NULL), 4, &handle));
    assert_false(sm_wire_handle(WORDS(0x73622a85, 0, 0, 0), WORDS(0), 4, &handle));
    assert_false(sm_wire_handle(WORDS(0x73682a85, 0x17f), WORDS(0), 4, &handle));
    assert_false(sm_wire_handle(WORDS(0x73682a85, 0x17f, 3, 0), WORDS(0, 1), 8, &handle));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_utf16_with_a_terminator_and_padding),
        cmocka_unit_test(each_generation_has_its_own_header),
        cmocka_unit_test(a_dump_begins_with_a_descriptor_of_16_or_24_bytes),
        cmocka_unit_test(commands_have_the_layout_of_protocol_7),
        cmocka_unit_test(commands_have_the_layout_of_protocol_8),
        cmocka_unit_test(a_reply_is_found_behind_other_returns),
        cmocka_unit_test(failures_are_told_apart),
        cmocka_unit_test(a_handle_is_found_through_the_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
