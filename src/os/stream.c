#include "os/stream.h"

enum { CHUNK = 65536 };

struct sm_stream {
    union {
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
    } uv;
    uv_connect_t connecting;
    struct sm_buffer received;
    size_t taken; /* of `received` */
    int status;   /* of the connect, then of the writes */
    size_t writes;
    bool connected, readable, flushed, ended;
};

struct sm_listener {
    uv_pipe_t pipe;
    bool pending;
};

static struct sm_stream *new_stream(bool tcp)
{
    struct sm_stream *stream = sm_alloc(1, sizeof *stream);
    if (tcp)
        uv_tcp_init(sm_loop(), &stream->uv.tcp);
    else
        uv_pipe_init(sm_loop(), &stream->uv.pipe, 0);
    stream->uv.stream.data = stream;
    return stream;
}

struct sm_stream *sm_stream_new_pipe(uv_stream_t **handle)
{
    struct sm_stream *stream = new_stream(false);
    *handle = &stream->uv.stream;
    return stream;
}

void sm_stream_close(struct sm_stream *stream)
{
    if (!stream)
        return;
    sm_loop_close_handle(&stream->uv);
    sm_buffer_destroy(&stream->received);
    free(stream);
}

static void on_connect(uv_connect_t *request, int status)
{
    struct sm_stream *stream = request->handle->data;
    stream->status = status;
    stream->connected = true;
}

static struct sm_stream *finish_connect(struct sm_stream *stream, int64_t deadline, int *status)
{
    if (*status == 0) {
        enum sm_io io = sm_loop_wait(&stream->connected, deadline);
        *status = io == SM_IO_OK ? stream->status : io == SM_IO_TIMEOUT ? UV_ETIMEDOUT : UV_EINTR;
    }
    if (*status == 0)
        return stream;
    sm_stream_close(stream);
    return NULL;
}

struct sm_stream *sm_stream_connect(const char *host, int port, int64_t deadline, int *status)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    uv_getaddrinfo_t lookup;
    *status = uv_getaddrinfo(sm_loop(), &lookup, NULL, host, service,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (*status != 0)
        return NULL;
    struct sm_stream *stream = NULL;
    for (struct addrinfo *at = lookup.addrinfo; at && !stream; at = at->ai_next) {
        stream = new_stream(true);
        uv_tcp_nodelay(&stream->uv.tcp, 1);
        *status = uv_tcp_connect(&stream->connecting, &stream->uv.tcp, at->ai_addr, on_connect);
        stream = finish_connect(stream, deadline, status);
    }
    uv_freeaddrinfo(lookup.addrinfo);
    return stream;
}

struct sm_stream *sm_stream_connect_local(const char *path, int64_t deadline, int *status)
{
    struct sm_stream *stream = new_stream(false);
    uv_pipe_connect(&stream->connecting, &stream->uv.pipe, path, on_connect);
    *status = 0;
    return finish_connect(stream, deadline, status);
}

static void on_connection(uv_stream_t *server, int status)
{
    ((struct sm_listener *)server->data)->pending = status == 0;
}

struct sm_listener *sm_listener_open_local(const char *path, int *status)
{
    struct sm_listener *listener = sm_alloc(1, sizeof *listener);
    uv_pipe_init(sm_loop(), &listener->pipe, 0);
    listener->pipe.data = listener;
    *status = uv_pipe_bind(&listener->pipe, path);
    if (*status == 0)
        *status = uv_listen((uv_stream_t *)&listener->pipe, 64, on_connection);
    if (*status == 0)
        return listener;
    sm_listener_close(listener);
    return NULL;
}

struct sm_stream *sm_listener_accept(struct sm_listener *listener, int64_t deadline)
{
    if (sm_loop_wait(&listener->pending, deadline) != SM_IO_OK)
        return NULL;
    listener->pending = false;
    struct sm_stream *stream = new_stream(false);
    int status = uv_accept((uv_stream_t *)&listener->pipe, &stream->uv.stream);
    stream->connected = true;
    return finish_connect(stream, deadline, &status);
}

void sm_listener_close(struct sm_listener *listener)
{
    if (listener)
        sm_loop_close_handle(&listener->pipe);
    free(listener);
}

static void on_room(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct sm_stream *stream = handle->data;
    *room = uv_buf_init(sm_buffer_reserve(&stream->received, CHUNK), CHUNK);
}

static void on_read(uv_stream_t *handle, ssize_t len, const uv_buf_t *room)
{
    (void)room;
    struct sm_stream *stream = handle->data;
    if (len == 0)
        return;
    if (len < 0)
        stream->ended = true;
    else
        stream->received.len += (size_t)len;
    stream->readable = true;
    /* Reading only on request keeps memory bounded by what the caller asks for. */
    uv_read_stop(handle);
}

static enum sm_io receive(struct sm_stream *stream, size_t wanted, int64_t deadline)
{
    while (stream->received.len - stream->taken < wanted) {
        sm_buffer_consume(&stream->received, stream->taken);
        stream->taken = 0;
        stream->readable = false;
        int status = stream->ended ? UV_EOF : uv_read_start(&stream->uv.stream, on_room, on_read);
        if (status != 0 && status != UV_EALREADY)
            return SM_IO_CLOSED;
        enum sm_io io = sm_loop_wait(&stream->readable, deadline);
        if (io != SM_IO_OK)
            return io;
    }
    return SM_IO_OK;
}

enum sm_io sm_stream_read(struct sm_stream *stream, struct sm_buffer *into, int64_t deadline)
{
    enum sm_io io = receive(stream, 1, deadline);
    if (io == SM_IO_OK) {
        sm_buffer_append(into, stream->received.data + stream->taken,
                         stream->received.len - stream->taken);
        stream->taken = stream->received.len;
    }
    return io;
}

enum sm_io sm_stream_read_exact(struct sm_stream *stream, void *out, size_t len, int64_t deadline)
{
    enum sm_io io = receive(stream, len, deadline);
    if (io == SM_IO_OK && len) {
        memcpy(out, stream->received.data + stream->taken, len);
        stream->taken += len;
    }
    return io;
}

enum sm_io sm_stream_read_all(struct sm_stream *stream, struct sm_buffer *into, size_t limit,
                              int64_t deadline)
{
    enum sm_io io;
    while ((io = sm_stream_read(stream, into, deadline)) == SM_IO_OK) {
        if (into->len > limit)
            return SM_IO_CLOSED;
        if (sm_now() > deadline)
            return SM_IO_TIMEOUT;
    }
    return io == SM_IO_CLOSED ? SM_IO_OK : io;
}

static void on_written(uv_write_t *request, int status)
{
    struct sm_stream *stream = request->handle->data;
    if (status != 0)
        stream->status = status;
    stream->flushed = --stream->writes == 0;
    free(request);
}

enum sm_io sm_stream_write(struct sm_stream *stream, const void *data, size_t len, int64_t deadline)
{
    if (!len)
        return SM_IO_OK;
    uv_write_t *request = sm_alloc(1, sizeof *request + len);
    uv_buf_t copy = uv_buf_init(memcpy(request + 1, data, len), (unsigned)len);
    if (uv_write(request, &stream->uv.stream, &copy, 1, on_written) != 0) {
        free(request);
        return SM_IO_CLOSED;
    }
    stream->writes++;
    stream->flushed = false;
    enum sm_io io = sm_loop_wait(&stream->flushed, deadline);
    return stream->status != 0 ? SM_IO_CLOSED : io;
}
