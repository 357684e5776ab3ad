#include "util.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

void die(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vdprintf(STDERR_FILENO, format, list);
    va_end(list);
    dprintf(STDERR_FILENO, "\n");
    _exit(1);
}

int must(long result, const char *what)
{
    if (result < 0)
        die("test phone: %s: %s", what, strerror(errno));
    return (int)result;
}

void *grow(void *array, size_t size)
{
    void *grown = realloc(array, size);
    if (!grown)
        die("test phone: out of memory");
    return grown;
}

char *format(const char *format, ...)
{
    char *text = NULL;
    va_list list;
    va_start(list, format);
    must(vasprintf(&text, format, list), "vasprintf");
    va_end(list);
    return text;
}

int64_t clock_ns(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

int64_t now_ns(void)
{
    return clock_ns(CLOCK_MONOTONIC);
}

struct timespec to_timespec(int64_t ns)
{
    return (struct timespec){.tv_sec = ns / SECOND, .tv_nsec = ns % SECOND};
}

void sleep_until(int64_t ns)
{
    struct timespec time = to_timespec(ns);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL) == EINTR)
        continue;
}

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int64_t number(const char *text)
{
    return strtoll(text, NULL, starts_with(text, "0x") ? 16 : 10);
}

const char *arg(struct args args, int index)
{
    return index >= 0 && index < args.count ? args.values[index] : "";
}

bool has_arg(struct args args, const char *wanted)
{
    for (int i = 0; i < args.count; i++)
        if (same(args.values[i], wanted))
            return true;
    return false;
}

const char *option_value(struct args args, const char *option)
{
    for (int i = 0; i + 1 < args.count; i++)
        if (same(args.values[i], option))
            return args.values[i + 1];
    return NULL;
}

struct args skip_args(struct args args, int count)
{
    if (count > args.count)
        count = args.count;
    return (struct args){args.count - count, args.values + count};
}

bool write_all(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            done += (size_t)written;
    }
    return true;
}

static void make_parents(const char *path)
{
    char *copy = format("%s", path);
    for (char *slash = strchr(copy + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(copy, 0755);
        *slash = '/';
    }
    free(copy);
}

void write_file(const char *path, const char *text)
{
    make_parents(path);
    int fd = must(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644), path);
    size_t size = strlen(text);
    must(write_all(fd, text, size) ? 0 : -1, path);
    if (lseek(fd, 0, SEEK_END) > (off_t)size)
        must(ftruncate(fd, (off_t)size), path);
    close(fd);
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

void start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, argument) != 0)
        die("test phone: cannot start a thread");
    pthread_detach(thread);
}

int spawn_self(char *const argv[], const int *fds, int fd_count)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < fd_count; i++)
        posix_spawn_file_actions_adddup2(&actions, fds[i], i);
    pid_t pid = 0;
    errno = posix_spawn(&pid, PHONE_PROGRAM, &actions, NULL, argv, environ);
    must(-errno, argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

static socklen_t unix_address(struct sockaddr_un *address, const char *path)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(address->sun_path, sizeof address->sun_path, "%s", path);
    if (path[0] == '@')
        address->sun_path[0] = '\0';
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
}

int unix_listen(const char *path, int type)
{
    struct sockaddr_un address;
    socklen_t size = unix_address(&address, path);
    int fd = must(socket(AF_UNIX, type | SOCK_CLOEXEC, 0), path);
    must(bind(fd, (struct sockaddr *)&address, size), path);
    must(listen(fd, 8), path);
    if (path[0] != '@')
        must(chmod(path, 0666), path);
    return fd;
}

int unix_connect(const char *path, int type)
{
    struct sockaddr_un address;
    socklen_t size = unix_address(&address, path);
    int fd = must(socket(AF_UNIX, type | SOCK_CLOEXEC, 0), path);
    if (connect(fd, (struct sockaddr *)&address, size) == 0)
        return fd;
    close(fd);
    return -1;
}
