/* Replays the fuzzers' corpus, each input as it is, cut off, and with extreme numbers. */
#include "../../fuzz/targets.h"
#include "base/file.h"
#include "os/files.h"
#include "support.h"

enum { VARIATIONS = 25 };

/* In memory of its exact size, so that reading past its end is seen. */
static void run_exactly(const struct fuzz_target *target, const char *data, size_t len)
{
    char *copy = sm_alloc(SM_MAX(len, 1), 1);
    memcpy(copy, data, len);
    target->run((struct sm_text){copy, len});
    free(copy);
}

static void replay_file(const struct fuzz_target *target, const char *path)
{
    struct sm_buffer input = {0};
    struct sm_buffer changed = {0};
    struct sm_error err;
    uint64_t seed = 1;
    assert_true(sm_file_read(path, 1 << 20, &input, &err));
    run_exactly(target, input.data, input.len);
    for (int i = 0; i < VARIATIONS; i++) {
        run_exactly(target, input.data, (size_t)random_between(&seed, 0, (int64_t)input.len));
        changed.len = 0;
        fuzz_put_extreme_number(&changed, sm_buffer_text(&input), (uint32_t)random_next(&seed));
        run_exactly(target, changed.data, changed.len);
    }
    sm_buffer_destroy(&changed);
    sm_buffer_destroy(&input);
}

static void replay_corpus(void **state)
{
    const struct fuzz_target *target = *state;
    char *folder = sm_format("%s/tests/fuzz/corpus/%s", SM_SOURCE_ROOT, target->name);
    struct sm_paths inputs = {0};
    sm_folder_find(folder, "", &inputs);
    assert_true(inputs.count > 0);
    SM_EACH (path, &inputs)
        replay_file(target, *path);
    sm_paths_destroy(&inputs);
    free(folder);
}

#define REPLAY(name) \
    {#name, replay_corpus, .initial_state = &(struct fuzz_target){#name, fuzz_##name}},

int main(void)
{
    const struct CMUnitTest tests[] = {FUZZ_TARGETS(REPLAY)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
