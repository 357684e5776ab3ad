#ifndef SM_OS_STREAM_H
#define SM_OS_STREAM_H

#include "base/buffer.h"
#include "os/loop.h"

/* A TCP connection, a local socket (a named pipe on Windows) or a pipe to a child. */
struct sm_stream;
struct sm_listener;

/* On failure these return NULL, and *status is a libuv error for uv_strerror(). */
struct sm_stream *sm_stream_connect(const char *host, int port, int64_t deadline, int *status);
struct sm_stream *sm_stream_connect_local(const char *path, int64_t deadline, int *status);
struct sm_listener *sm_listener_open_local(const char *path, int *status);

/* NULL if nobody connects in time. */
struct sm_stream *sm_listener_accept(struct sm_listener *listener, int64_t deadline);
void sm_listener_close(struct sm_listener *listener);

/* Appends what has arrived, waiting for at least one byte. */
enum sm_io sm_stream_read(struct sm_stream *stream, struct sm_buffer *into, int64_t deadline);
/* Fills `out` whole, or takes nothing from the stream. */
enum sm_io sm_stream_read_exact(struct sm_stream *stream, void *out, size_t len, int64_t deadline);
/* Appends until the other side ends, which is SM_IO_OK here. Past `limit` it is SM_IO_CLOSED. */
enum sm_io sm_stream_read_all(struct sm_stream *stream, struct sm_buffer *into, size_t limit,
                              int64_t deadline);

/* The bytes are copied; after a time-out or Ctrl-C they are still on their way. */
enum sm_io sm_stream_write(struct sm_stream *stream, const void *data, size_t len,
                           int64_t deadline);

void sm_stream_close(struct sm_stream *stream); /* NULL is fine */

/* For process.c: a pipe that uv_spawn() is to connect. */
struct sm_stream *sm_stream_new_pipe(uv_stream_t **handle);

#endif
