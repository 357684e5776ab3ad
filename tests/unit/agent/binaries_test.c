#include "agent/binaries.h"

#include "support.h"

enum { SIZE_LIMIT = 200000, LARGEST_PAGE = 16384, PT_LOAD = 1, PT_DYNAMIC = 2, PT_INTERP = 3 };

static const struct {
    const char *abi;
    uint64_t machine;
    size_t word;
} agents[] = {{"arm64-v8a", 183, 8}, {"armeabi-v7a", 40, 4}, {"x86_64", 62, 8}, {"x86", 3, 4}};

static uint64_t field(struct sm_text elf, uint64_t offset, size_t size)
{
    uint64_t value = 0;
    assert_true(offset + size <= elf.len);
    while (size--)
        value = value << 8 | (unsigned char)elf.data[offset + size];
    return value;
}

TEST(each_abi_has_a_program_for_its_machine_under_200_kb)
{
    for (size_t i = 0; i < SM_COUNT(agents); i++) {
        struct sm_text elf = sm_agent_binary(sm_text_of(agents[i].abi));
        assert_true(sm_text_starts(elf, "\177ELF"));
        assert_int_equal(field(elf, 18, 2), agents[i].machine);
        assert_in_range(elf.len, 1, SIZE_LIMIT);
    }
    assert_int_equal(sm_agent_binary(sm_text_of("mips")).len, 0);
}

TEST(each_is_static_and_aligned_for_16_kb_pages)
{
    for (size_t i = 0; i < SM_COUNT(agents); i++) {
        struct sm_text elf = sm_agent_binary(sm_text_of(agents[i].abi));
        size_t word = agents[i].word;
        uint64_t table = field(elf, 24 + word, word);
        uint64_t size = field(elf, 30 + 3 * word, 2);
        size_t loads = 0;
        for (uint64_t left = field(elf, 32 + 3 * word, 2); left--; table += size) {
            uint64_t type = field(elf, table, 4);
            assert_true(type != PT_DYNAMIC && type != PT_INTERP);
            if (type != PT_LOAD)
                continue;
            assert_true(field(elf, table + size - word, word) >= LARGEST_PAGE);
            loads++;
        }
        assert_true(loads > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_abi_has_a_program_for_its_machine_under_200_kb),
        cmocka_unit_test(each_is_static_and_aligned_for_16_kb_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
