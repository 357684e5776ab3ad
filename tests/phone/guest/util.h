/* Small helpers for the test phone's programs. Any failure of the rig itself is fatal. */
#ifndef PHONE_UTIL_H
#define PHONE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define US 1000L
#define MS 1000000L
#define SECOND 1000000000L
#define NEVER INT64_MAX
#define SHELL_UID 2000
#define PHONE_PROGRAM "/bin/phone"

struct args {
    int count;
    char **values;
};

_Noreturn void die(const char *format, ...) PRINTF(1);
/* Dies, naming `what` and errno, when `result` is negative. */
int must(long result, const char *what);
void *grow(void *array, size_t size);
char *format(const char *format, ...) PRINTF(1);

int64_t clock_ns(clockid_t clock);
int64_t now_ns(void);
struct timespec to_timespec(int64_t ns);
void sleep_until(int64_t ns);

bool same(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
int64_t number(const char *text);
/* Past the end this gives "". */
const char *arg(struct args args, int index);
bool has_arg(struct args args, const char *wanted);
/* The argument after `option`, or NULL. */
const char *option_value(struct args args, const char *option);
struct args skip_args(struct args args, int count);

bool write_all(int fd, const void *data, size_t size);
/* Creates the folders too. Rewrites in place, so open readers never see an empty file. */
void write_file(const char *path, const char *text);
/* NULL when the file cannot be read; the caller frees. */
char *read_file(const char *path);

void start_thread(void *(*run)(void *), void *argument);
/* Runs this program under the name argv[0]. `fds` become its descriptors from 0 on. */
int spawn_self(char *const argv[], const int *fds, int fd_count);
/* A leading '@' means the abstract namespace. Connecting gives -1 on failure. */
int unix_listen(const char *path, int type);
int unix_connect(const char *path, int type);

#endif
