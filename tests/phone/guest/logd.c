/* Keeps the log, and serves it as logd does: a request line in, a packet for each entry out. */
#include "log_entry.h"
#include "world.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

struct entry {
    struct log_header header;
    char *payload;
};

struct request {
    unsigned buffers;
    int64_t pid, start_ns, tail;
    bool follows;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t appended = PTHREAD_COND_INITIALIZER;
static struct entry *entries;
static size_t entry_count, first_entry;

/* Android 4's kernel logger, as FIFOs in packet mode: right for one reader at a time. */
static int kernel_logs[LOG_SYSTEM + 1];

static int open_kernel_log(const char *path)
{
    must(mkfifo(path, 0644), path);
    int fd = must(open(path, O_RDWR | O_CLOEXEC), path);
    must(fcntl(fd, F_SETFL, O_DIRECT | O_NONBLOCK), path);
    must(fcntl(fd, F_SETPIPE_SZ, 1 << 20), path);
    return fd;
}

static void write_kernel_log(struct entry entry)
{
    int fd = kernel_logs[entry.header.buffer];
    char oldest[4096];
    entry.header.header_size = 0;
    struct iovec parts[] = {{&entry.header, offsetof(struct log_header, buffer)},
                            {entry.payload, entry.header.payload_size}};
    while (writev(fd, parts, 2) < 0 && read(fd, oldest, sizeof oldest) > 0)
        continue;
}

static uint32_t uid_of(int pid)
{
    FOR_EACH_APP (app)
        if (app->processes[0].pid == pid)
            return (uint32_t)app->uid;
    return 1000;
}

static void note_line(const char *tag, const char *text)
{
    char *fields = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&fields, &size);
    fputs(",\"tag\":", out);
    print_json_string(out, tag);
    fputs(",\"text\":", out);
    print_json_string(out, text);
    fclose(out);
    note_event("log", NULL, "%s", fields);
    free(fields);
}

void logd_write(enum log_buffer buffer, int pid, char level, const char *tag, const char *text)
{
    int64_t wall_ns = world.now_ns + clock_ns(CLOCK_REALTIME) - now_ns();
    struct entry entry = {
        .header = {.header_size = sizeof entry.header - (world.api < 24 ? sizeof(uint32_t) : 0),
                   .pid = pid,
                   .tid = (uint32_t)pid,
                   .seconds = (uint32_t)(wall_ns / SECOND),
                   .nanoseconds = (uint32_t)(wall_ns % SECOND),
                   .buffer = buffer == LOG_CRASH && world.api < 21 ? LOG_MAIN : buffer,
                   .uid = uid_of(pid)},
        .payload = format("?%.64s?%.4000s", tag, text)};
    entry.header.payload_size = (uint16_t)(strlen(entry.payload) + 1);
    entry.payload[0] = (char)strcspn(LOG_LEVELS, (char[]){level, '\0'});
    entry.payload[1 + strnlen(tag, 64)] = '\0';
    note_line(tag, text);
    if (world.api < 21)
        write_kernel_log(entry);
    pthread_mutex_lock(&mutex);
    entries = grow(entries, (entry_count + 1) * sizeof entry);
    entries[entry_count++] = entry;
    pthread_cond_broadcast(&appended);
    pthread_mutex_unlock(&mutex);
}

void logd_clear(void)
{
    pthread_mutex_lock(&mutex);
    first_entry = entry_count;
    pthread_mutex_unlock(&mutex);
}

static const char *after(const char *line, const char *key, const char *fallback)
{
    const char *found = strstr(line, key);
    return found ? found + strlen(key) : fallback;
}

static struct request parse_request(const char *line)
{
    struct request request = {.follows = !starts_with(line, "dumpAndClose"),
                              .pid = number(after(line, " pid=", "0")),
                              .tail = number(after(line, " tail=", "0"))};
    const char *start = after(line, " start=", "0.0");
    request.start_ns = number(start) * SECOND + number(after(start, ".", "0"));
    for (const char *id = after(line, " lids=", "0,3,4"); *id && *id != ' '; id++)
        if (*id >= '0' && *id <= '9')
            request.buffers |= 1U << (*id - '0');
    return request;
}

static bool wanted(const struct request *request, const struct log_header *header)
{
    return request->buffers >> header->buffer & 1 &&
           (!request->pid || request->pid == header->pid) &&
           header->seconds * SECOND + header->nanoseconds > request->start_ns;
}

static size_t first_wanted(const struct request *request)
{
    size_t index = entry_count;
    for (int64_t left = request->tail ? request->tail : NEVER; left > 0 && index > first_entry;)
        left -= wanted(request, &entries[--index].header);
    return index;
}

static bool send_entry(int fd, struct entry entry)
{
    struct iovec parts[] = {{&entry.header, entry.header.header_size},
                            {entry.payload, entry.header.payload_size}};
    return sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL) >= 0;
}

static void send_entries(int fd, struct request request)
{
    pthread_mutex_lock(&mutex);
    size_t next = first_wanted(&request);
    for (bool open = true; open && (request.follows || next < entry_count); next++) {
        while (next == entry_count) {
            request.start_ns = 0; /* logd, too, applies it to the backlog only */
            pthread_cond_wait(&appended, &mutex);
        }
        struct entry entry = entries[next];
        pthread_mutex_unlock(&mutex);
        open = !wanted(&request, &entry.header) || send_entry(fd, entry);
        pthread_mutex_lock(&mutex);
    }
    pthread_mutex_unlock(&mutex);
}

static int listener;

/* Each thread takes one reader, and leaves the next to a new thread. */
static void *serve_reader(void *unused)
{
    int fd = must(accept4(listener, NULL, NULL, SOCK_CLOEXEC), "logd");
    start_thread(serve_reader, unused);
    char line[256] = "";
    if (read(fd, line, sizeof line - 1) > 0)
        send_entries(fd, parse_request(line));
    close(fd);
    return NULL;
}

void logd_start(void)
{
    listener = unix_listen(world.api >= 21 ? LOG_SOCKET : OLD_LOG_SOCKET, SOCK_SEQPACKET);
    start_thread(serve_reader, NULL);
    if (world.api < 21) {
        kernel_logs[LOG_MAIN] = open_kernel_log("/dev/log/main");
        kernel_logs[LOG_SYSTEM] = open_kernel_log("/dev/log/system");
    }
    logd_write(LOG_SYSTEM, getpid(), 'I', "SystemServer", "Entered the Android system server!");
}
