#ifndef SM_OS_PROCESS_H
#define SM_OS_PROCESS_H

#include "os/stream.h"

enum sm_stdio {
    SM_STDIO_NONE,
    SM_STDIO_INHERIT,
    SM_STDIO_TO_STDERR, /* keeps a wrapped command's output out of --json */
    SM_STDIO_PIPE,
};

enum { SM_STDIO_COUNT = 5 };

struct sm_spawn {
    const char *const *argv;      /* ends in NULL; argv[0] is looked up on PATH */
    const char *const *extra_env; /* NAME=VALUE, ending in NULL; may be NULL */
    const char *folder;           /* NULL for the current one */
    enum sm_stdio stdio[SM_STDIO_COUNT];
    /* Ctrl-C does not reach the child, and stopping it also stops what it started. */
    bool own_group;
};

struct sm_process;

struct sm_process *sm_process_start(const struct sm_spawn *spawn, struct sm_error *err);

/* The stream of an SM_STDIO_PIPE descriptor, which the process owns. */
struct sm_stream *sm_process_pipe(struct sm_process *process, int descriptor);

/* On SM_IO_OK *status is the exit code, or 128 plus the signal. */
enum sm_io sm_process_wait(struct sm_process *process, int64_t deadline, int *status);

/* Asks a child that still runs to end, kills it after `grace`, and frees it. NULL is fine. */
void sm_process_close(struct sm_process *process, int64_t grace);

/* Runs a program to its end and appends its stdout. False unless it exits with 0 in time. */
bool sm_process_output(const char *const *argv, struct sm_buffer *out, int64_t deadline,
                       struct sm_error *err);

#endif
