#ifndef SM_BASE_ERROR_H
#define SM_BASE_ERROR_H

#include <stdbool.h>
#include <stdio.h>

/* MinGW's "printf" means the dialect of a C runtime that we do not use. */
#ifdef __MINGW_PRINTF_FORMAT
#define SM_PRINTF(at, first) __attribute__((format(__MINGW_PRINTF_FORMAT, at, first)))
#else
#define SM_PRINTF(at, first) __attribute__((format(printf, at, first)))
#endif

enum sm_exit {
    SM_EXIT_OK = 0,
    SM_EXIT_GATE = 1,      /* a budget or comparison failed */
    SM_EXIT_INPUT = 2,     /* bad usage or input */
    SM_EXIT_UNMEASURED = 3 /* could not measure, or the wrapped command failed */
};

/* Filled where the cause is known. The text names the cause, then the next step. */
struct sm_error {
    enum sm_exit code;
    char text[1024];
};

/* The arguments may include err->text, to put context around an earlier error. */
void sm_error_set(struct sm_error *err, enum sm_exit code, const char *format, ...) SM_PRINTF(3, 4);

/* For `return sm_fail(err, ...)`. Macros, so that analysers see the result is false. */
static inline bool sm_failed(void)
{
    return false;
}
#define sm_fail(err, ...) (sm_error_set(err, SM_EXIT_UNMEASURED, __VA_ARGS__), sm_failed())
#define sm_fail_input(err, ...) (sm_error_set(err, SM_EXIT_INPUT, __VA_ARGS__), sm_failed())
#define sm_fail_gate(err, ...) (sm_error_set(err, SM_EXIT_GATE, __VA_ARGS__), sm_failed())

/* One line of progress or warning on stderr, with control characters made harmless. */
void sm_say(const char *format, ...) SM_PRINTF(1, 2);

#endif
