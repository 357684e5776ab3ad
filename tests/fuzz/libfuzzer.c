/* libFuzzer's entry points. $FUZZ_TARGET names the target. */
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

#define ENTRY(name) {#name, fuzz_##name},

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct fuzz_target targets[] = {FUZZ_TARGETS(ENTRY)};
    size_t chosen = 0;
    while (!sm_text_is(sm_text_of(getenv("FUZZ_TARGET")), targets[chosen].name))
        fuzz_require(++chosen < SM_COUNT(targets));
    targets[chosen].run((struct sm_text){(const char *)data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (seed % 3)
        return LLVMFuzzerMutate(data, size, max_size);
    struct sm_buffer changed = {0};
    fuzz_put_extreme_number(&changed, (struct sm_text){(const char *)data, size}, seed / 3);
    size = SM_MIN(changed.len, max_size);
    memcpy(data, changed.data, size);
    sm_buffer_destroy(&changed);
    return size;
}
