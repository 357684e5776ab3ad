#include "agent/binder/client.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "agent/kernel.h"

#define BINDER_VERSION 0xc0046209
#define DUMP_MAX ((size_t)16 << 20)
/* Most dumps fit the pipe and are over by then, so they wake this thread only once. */
#define PIPE_GRACE (20 * SM_MS)

enum { MAPPING_SIZE = 64 << 10, PIPE_SIZE = 256 << 10, SERVICE_MANAGER = 0 };
/* getService: the one code that means the same on every version. */
enum { GET_SERVICE = 1 };

static _Atomic enum sm_header accepted_header;

enum sm_header sm_binder_header(void)
{
    return accepted_header;
}

bool sm_binder_open(struct sm_binder *binder)
{
    *binder = (struct sm_binder){.mapping = MAP_FAILED, .pipe = {-1, -1}};
    binder->fd = open("/dev/binder", O_RDWR | O_CLOEXEC | O_NONBLOCK);
    int32_t version = 0;
    if (binder->fd >= 0 && ioctl(binder->fd, (int)BINDER_VERSION, &version) == 0 &&
        (version == 7 || version == 8))
        binder->mapping = mmap(NULL, MAPPING_SIZE, PROT_READ, MAP_PRIVATE, binder->fd, 0);
    if (binder->mapping == MAP_FAILED || pipe2(binder->pipe, O_CLOEXEC) < 0) {
        sm_binder_close(binder);
        return false;
    }
    fcntl(binder->pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(binder->pipe[0], F_SETPIPE_SZ, PIPE_SIZE);
    binder->call.word = binder->commands.word = version == 7 ? 4 : 8;
    return true;
}

void sm_binder_close(struct sm_binder *binder)
{
    if (binder->mapping != MAP_FAILED)
        munmap(binder->mapping, MAPPING_SIZE);
    sm_close_fd(&binder->fd);
    sm_close_fd(&binder->pipe[0]);
    sm_close_fd(&binder->pipe[1]);
    sm_buffer_destroy(&binder->call.bytes);
    sm_buffer_destroy(&binder->commands.bytes);
}

bool sm_drain(int fd, struct sm_buffer *output)
{
    enum { CHUNK = 8192 };
    char dropped[CHUNK];
    for (;;) {
        bool keep = output && output->len < DUMP_MAX;
        ssize_t len = read(fd, keep ? sm_buffer_reserve(output, CHUNK) : dropped, CHUNK);
        if (len <= 0)
            return len < 0 && (errno == EAGAIN || errno == EINTR);
        if (keep)
            output->len += (size_t)len;
        if (len < CHUNK)
            return true;
    }
}

/* Writes or reads, but not both. Returns how much was read, or -1. */
static ssize_t exchange(const struct sm_binder *binder, struct sm_text commands, char *returned,
                        size_t size)
{
    size_t word = binder->call.word;
    const uint64_t fields[] = {commands.len, 0, (uintptr_t)commands.data,
                               size,         0, (uintptr_t)returned};
    char request[sizeof fields];
    for (size_t i = 0; i < SM_COUNT(fields); i++)
        memcpy(request + i * word, &fields[i], word);
    if (ioctl(binder->fd, (int)sm_wire_ioctl(word), request) < 0)
        return errno == EAGAIN || errno == EINTR ? 0 : -1;
    uint32_t consumed;
    memcpy(&consumed, request + 4 * word, sizeof consumed);
    return (ssize_t)consumed;
}

static enum sm_outcome receive(struct sm_binder *binder, struct sm_wire_reply *reply)
{
    char returned[256];
    ssize_t len = exchange(binder, sm_text_of(NULL), returned, sizeof returned);
    if (len < 0)
        return SM_OUTCOME_REFUSED;
    return sm_wire_outcome((struct sm_text){returned, (size_t)len}, binder->call.word, reply);
}

static enum sm_outcome await(struct sm_binder *binder, struct sm_buffer *output, int64_t deadline)
{
    struct pollfd fds[] = {{binder->fd, POLLIN, 0}, {binder->pipe[0], POLLIN, 0}};
    struct sm_wire_reply reply = {0};
    enum sm_outcome outcome = SM_OUTCOME_WAITING;
    for (size_t watched = 1; outcome == SM_OUTCOME_WAITING;) {
        if (sm_poll_until(fds, watched, watched == 1 ? sm_monotonic() + PIPE_GRACE : deadline)) {
            if (fds[0].revents)
                outcome = receive(binder, &reply);
            if (fds[1].revents)
                sm_drain(binder->pipe[0], output);
        } else if (watched++ == 2) {
            return SM_OUTCOME_WAITING;
        }
    }
    sm_drain(binder->pipe[0], output);
    binder->awaiting = false;
    binder->reply = (struct sm_text){(char *)(uintptr_t)reply.data, (size_t)reply.data_size};
    binder->reply_offsets =
        (struct sm_text){(char *)(uintptr_t)reply.offsets, (size_t)reply.offsets_size};
    return outcome;
}

enum sm_outcome sm_binder_transact(struct sm_binder *binder, uint32_t handle, uint32_t code,
                                   struct sm_buffer *output, int64_t deadline)
{
    if (binder->awaiting && await(binder, NULL, deadline) == SM_OUTCOME_WAITING)
        return SM_OUTCOME_WAITING;
    /* The last reply is freed only now: that saves a system call, and a handle in it must be
     * acquired first. */
    if (binder->reply.data)
        sm_wire_free(&binder->commands, (uintptr_t)binder->reply.data);
    binder->reply = (struct sm_text){0};
    sm_wire_transact(&binder->commands, handle, code, &binder->call);
    binder->awaiting = exchange(binder, sm_buffer_text(&binder->commands.bytes), NULL, 0) >= 0;
    sm_parcel_clear(&binder->commands);
    return binder->awaiting ? await(binder, output, deadline) : SM_OUTCOME_REFUSED;
}

static enum sm_outcome look_up_with(struct sm_binder *binder, enum sm_header header,
                                    const char *service, uint32_t *handle, int64_t deadline)
{
    sm_parcel_clear(&binder->call);
    sm_parcel_interface(&binder->call, header, "android.os.IServiceManager");
    sm_parcel_string(&binder->call, service);
    enum sm_outcome outcome =
        sm_binder_transact(binder, SERVICE_MANAGER, GET_SERVICE, NULL, deadline);
    if (outcome != SM_OUTCOME_REPLY)
        return outcome;
    if (!sm_wire_handle(binder->reply, binder->reply_offsets, binder->call.word, handle))
        return SM_OUTCOME_DEAD;
    sm_wire_acquire(&binder->commands, *handle);
    return SM_OUTCOME_REPLY;
}

enum sm_outcome sm_binder_look_up(struct sm_binder *binder, const char *service, uint32_t *handle,
                                  int64_t deadline)
{
    if (accepted_header != SM_HEADER_UNKNOWN)
        return look_up_with(binder, accepted_header, service, handle, deadline);
    for (enum sm_header header = SM_HEADER_SYSTEM; header != SM_HEADER_UNKNOWN; header--) {
        if (look_up_with(binder, header, service, handle, deadline) == SM_OUTCOME_REPLY) {
            accepted_header = header;
            return SM_OUTCOME_REPLY;
        }
    }
    return SM_OUTCOME_REFUSED;
}
