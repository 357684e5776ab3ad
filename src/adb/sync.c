/* adbd's file service. Each message is a four-letter id and a number, mostly the length of what
 * follows. */
#include <time.h>

#include "adb/adb.h"
#include "base/bytes.h"

#define SILENCE_MAX (30 * SM_SECOND)

enum { PIECE_MAX = 65536, REGULAR_FILE = 0100000 };

struct message {
    char id[5];
    struct sm_buffer body;
};

static void put_header(struct sm_buffer *out, const char *id, uint32_t number)
{
    sm_buffer_puts(out, id);
    for (int shift = 0; shift < 32; shift += 8)
        sm_buffer_char(out, (char)(number >> shift));
}

static void put_message(struct sm_buffer *out, const char *id, struct sm_text body)
{
    put_header(out, id, (uint32_t)body.len);
    sm_buffer_append(out, body.data, body.len);
}

/* A FAIL is an error that names `path`. */
static bool read_message(struct sm_stream *stream, struct message *out, const char *path,
                         int64_t deadline, struct sm_error *err)
{
    char header[8];
    enum sm_io io = sm_stream_read_exact(stream, header, sizeof header, deadline);
    if (io != SM_IO_OK)
        return sm_adb_fail_io(io, err);
    memcpy(out->id, header, 4);
    bool failed = strcmp(out->id, "FAIL") == 0;
    size_t len =
        failed || strcmp(out->id, "DATA") == 0 ? (size_t)sm_little_endian(header + 4, 4) : 0;
    if (len > PIECE_MAX)
        return sm_adb_fail_io(SM_IO_CLOSED, err);
    out->body.len = 0;
    io = sm_stream_read_exact(stream, sm_buffer_reserve(&out->body, len), len, deadline);
    if (io != SM_IO_OK)
        return sm_adb_fail_io(io, err);
    out->body.len = len;
    return !failed || sm_fail(err, "%s on the phone: %s.", path, sm_buffer_str(&out->body));
}

static struct sm_stream *send_messages(const struct sm_adb *adb, struct sm_buffer *messages,
                                       int64_t deadline, struct sm_error *err)
{
    struct sm_stream *stream = sm_adb_stream(adb, "sync:", deadline, err);
    /* If the write fails, the answer says why. */
    if (stream)
        sm_stream_write(stream, messages->data, messages->len, deadline);
    sm_buffer_destroy(messages);
    return stream;
}

bool sm_adb_push(const struct sm_adb *adb, struct sm_text content, const char *path, int mode,
                 int64_t deadline, struct sm_error *err)
{
    struct sm_buffer messages = {0};
    char *target = sm_format("%s,%d", path, REGULAR_FILE | mode);
    put_message(&messages, "SEND", sm_text_of(target));
    free(target);
    for (; content.len; content = sm_text_from(content, PIECE_MAX))
        put_message(&messages, "DATA",
                    (struct sm_text){content.data, SM_MIN(content.len, (size_t)PIECE_MAX)});
    put_header(&messages, "DONE", (uint32_t)time(NULL));

    struct sm_stream *stream = send_messages(adb, &messages, deadline, err);
    struct message answer = {0};
    bool ok = stream && read_message(stream, &answer, path, deadline, err) &&
              (strcmp(answer.id, "OKAY") == 0 || sm_adb_fail_io(SM_IO_CLOSED, err));
    sm_buffer_destroy(&answer.body);
    sm_stream_close(stream);
    return ok;
}

bool sm_adb_pull(const struct sm_adb *adb, const char *path, sm_adb_take *take, void *context,
                 struct sm_error *err)
{
    struct sm_buffer messages = {0};
    put_message(&messages, "RECV", sm_text_of(path));
    struct sm_stream *stream = send_messages(adb, &messages, sm_after(SILENCE_MAX), err);
    struct message piece = {0};
    bool ok = stream != NULL;
    while (ok && (ok = read_message(stream, &piece, path, sm_after(SILENCE_MAX), err)) &&
           strcmp(piece.id, "DONE") != 0)
        ok = strcmp(piece.id, "DATA") == 0 ? take(context, sm_buffer_text(&piece.body), err)
                                           : sm_adb_fail_io(SM_IO_CLOSED, err);
    sm_buffer_destroy(&piece.body);
    sm_stream_close(stream);
    return ok;
}
