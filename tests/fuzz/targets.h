#ifndef SM_TESTS_FUZZ_TARGETS_H
#define SM_TESTS_FUZZ_TARGETS_H

#include "base/buffer.h"

/* Each target hands any bytes to a family of parsers, and aborts if a promise of theirs is broken.
 * Its seeds, and the inputs that once broke it, are in corpus/NAME. */
#define FUZZ_TARGETS(X) \
    X(dumps) \
    X(import) \
    X(redaction) X(adb) X(binder) X(logs) X(recording) X(trace) X(perfetto) X(capture) X(suite)

#define FUZZ_DECLARE(name) void fuzz_##name(struct sm_text input);
FUZZ_TARGETS(FUZZ_DECLARE)

struct fuzz_target {
    const char *name;
    void (*run)(struct sm_text input);
};

#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* The path of a temporary file that holds the input, until the next call. */
const char *fuzz_input_file(struct sm_text input);

/* Opens a temporary recording. Closing it requires that what was written is read back with no
 * damage, and summarises it. */
struct sm_writer;
void fuzz_writer_open(struct sm_writer *writer);
void fuzz_writer_close(struct sm_writer *writer);

/* Requires that each line is a whole record. */
void fuzz_require_records(struct sm_text lines);

/* Summarises a file, and `in_full` makes every other output too. Returns its damaged lines. */
size_t fuzz_read_recording(const char *path, bool in_full);

/* Appends the input with one of its numbers, as `choice` picks, replaced by one at an edge of some
 * range. Flipping bytes almost never makes those. */
void fuzz_put_extreme_number(struct sm_buffer *out, struct sm_text input, uint32_t choice);

#endif
