#ifndef SM_OS_PLATFORM_H
#define SM_OS_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>
#include <uv.h>

/* All that differs between systems: platform_unix.c and the two *_windows.c files. */

/* Once, first: UTF-8 and colours on the console, binary stdout, no SIGPIPE. */
void sm_platform_init(void);

/* `handler` runs in a signal handler or on a thread of the system's. */
void sm_platform_catch_signals(void (*handler)(void));

/* uv_spawn(), also for the .cmd and .bat wrappers that npm and Maestro install on Windows. */
int sm_platform_spawn(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options);
void sm_platform_signal_group(uv_process_t *leader, int signal);

/* Fills `argv` to run a command line in the system's shell. */
void sm_platform_shell(const char *line, const char *argv[4]);

bool sm_platform_is_root(void);
bool sm_platform_prefers_chinese(void);

/* The address of a local socket that only this user can reach; free() it. NULL if there is no
 * safe place for one. */
char *sm_platform_local_socket(const char *name);

enum sm_program { SM_PROGRAM_ADB, SM_PROGRAM_BROWSER };

/* Where a program may be, best first, ending in NULL. A bare name is looked up on PATH, and
 * "$NAME/..." begins with that environment variable. */
const char *const *sm_platform_places(enum sm_program program);

extern const char sm_platform_path_separator; /* between the folders of PATH */

/* The file name of a shared library with a major version; free() it. */
char *sm_platform_library_name(const char *name, int major);

#endif
