#include "agent/logs/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "agent/kernel.h"

#define LOGD "/dev/socket/logdr"
#define DEVICES "/dev/log"

/* Each version appends to it; the first has no `header_size`, and ends before `buffer`. */
struct header {
    uint16_t payload_size, header_size;
    int32_t pid, tid;
    uint32_t seconds, nanoseconds, buffer, uid;
};

bool sm_log_entry_parse(struct sm_text packet, struct sm_log_entry *out)
{
    struct header header = {0};
    size_t size = offsetof(struct header, buffer);
    if (packet.len < size)
        return false;
    memcpy(&header, packet.data, SM_MIN(packet.len, sizeof header));
    if (header.header_size > size && header.header_size + header.payload_size <= packet.len)
        size = header.header_size;

    /* A priority byte, then the tag and the message, each ending in NUL. */
    struct sm_text tag = sm_text_from(packet, size + 1);
    struct sm_text message = sm_text_from(tag, strnlen(tag.data, tag.len) + 1);
    tag.len = strnlen(tag.data, tag.len);
    message.len = strnlen(message.data, message.len);
    *out = (struct sm_log_entry){
        .line = {.time = header.seconds * SM_SECOND + header.nanoseconds,
                 .pid = header.pid,
                 .tid = header.tid,
                 .tag = tag,
                 .message = sm_text_trim(message)},
        .uid = size >= sizeof header ? (int64_t)header.uid : SM_ABSENT,
    };
    return message.len > 0;
}

static int connect_logd(int64_t since)
{
    struct sockaddr_un address = {AF_UNIX, LOGD};
    char request[64];
    /* The main, system and crash buffers. */
    int len = snprintf(request, sizeof request, "stream lids=0,3,4 start=%lld.%09d",
                       (long long)(since / SM_SECOND), (int)(since % SM_SECOND));
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0 && (connect(fd, (struct sockaddr *)&address, sizeof address) < 0 ||
                    write(fd, request, (size_t)len) != len))
        sm_close_fd(&fd);
    return fd;
}

bool sm_log_reader_open(struct sm_log_reader *reader, int64_t since)
{
    reader->route = LOGD;
    reader->fds[0] = connect_logd(since);
    reader->fds[1] = -1;
    if (reader->fds[0] >= 0)
        return true;
    reader->route = DEVICES;
    reader->fds[0] = open(DEVICES "/main", O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (reader->fds[0] >= 0)
        reader->fds[1] = open(DEVICES "/system", O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return reader->fds[0] >= 0;
}

void sm_log_reader_close(struct sm_log_reader *reader)
{
    sm_close_fd(&reader->fds[0]);
    sm_close_fd(&reader->fds[1]);
}

bool sm_log_reader_next(struct sm_log_reader *reader, struct sm_log_entry *out)
{
    for (size_t i = 0; i < SM_COUNT(reader->fds) && reader->fds[i] >= 0;) {
        ssize_t len = read(reader->fds[i], reader->packet, sizeof reader->packet);
        if (len > 0 && sm_log_entry_parse((struct sm_text){reader->packet, (size_t)len}, out))
            return true;
        if (len < 0 && errno == EAGAIN)
            i++;
        else if (len == 0 || (len < 0 && errno != EINTR))
            sm_log_reader_close(reader);
    }
    return false;
}
