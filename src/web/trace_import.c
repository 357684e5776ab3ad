#include "web/trace_import.h"

#include <errno.h>
#include <zlib.h>

#include "os/interrupt.h"
#include "web/trace/json.h"

enum { PIECE = 256 << 10, BEGINNING = 64 << 10 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

/* Reads the next piece in place of the last. False at the end, and for damaged compression. */
static bool read_piece(gzFile file, unsigned size, struct sm_buffer *piece)
{
    piece->len = 0;
    int len = gzread(file, sm_buffer_reserve(piece, size), size);
    piece->len = (size_t)SM_MAX(len, 0);
    return len > 0;
}

static bool is_utf16(struct sm_text text)
{
    return sm_text_starts(text, "\xFF\xFE") || sm_text_starts(text, "\xFE\xFF");
}

static bool begins_trace(struct sm_text text)
{
    if (sm_text_starts(text, "[{"))
        return sm_text_has(text, "\"ph\":");
    return sm_text_is(text, "[]") || sm_text_starts(text, "{\"metadata\":") ||
           (sm_text_starts(text, "{") && sm_text_has(text, "\"traceEvents\":["));
}

bool sm_trace_file_recognized(const char *path)
{
    gzFile file = gzopen(path, "rb");
    if (!file)
        return false;
    struct sm_buffer piece = {0};
    read_piece(file, BEGINNING, &piece);
    gzclose(file);
    /* Without white space, byte order marks and the zeros of UTF-16, each form looks the same. */
    size_t kept = 0;
    for (size_t i = 0; i < piece.len; i++)
        if ((unsigned char)piece.data[i] > ' ' && (unsigned char)piece.data[i] < 0x80)
            piece.data[kept++] = piece.data[i];
    bool recognized = begins_trace((struct sm_text){piece.data, kept});
    sm_buffer_destroy(&piece);
    return recognized;
}

static bool feed_file(gzFile file, struct sm_trace_json *reader, struct sm_error *err)
{
    struct sm_buffer piece = {0};
    bool fed = true;
    for (bool first = true; fed && read_piece(file, PIECE, &piece); first = false) {
        struct sm_text text = sm_buffer_text(&piece);
        if (first)
            sm_text_skip(&text, byte_order_mark);
        if (first && is_utf16(text))
            fed = sm_fail_input(err, "The trace is in UTF-16, as Windows PowerShell writes it.");
        else if (sm_interrupted())
            fed = sm_fail(err, "Reading was interrupted.");
        else
            fed = sm_trace_json_feed(reader, text, err);
    }
    sm_buffer_destroy(&piece);
    int status = Z_OK;
    gzerror(file, &status);
    /* A compressed file that is only cut off reads like a plain one that is. */
    if (fed && status != Z_OK && status != Z_BUF_ERROR)
        return sm_fail_input(err,
                             "The file cannot be read to its end, or its gzip data is damaged.");
    return fed;
}

static void write_run(struct sm_trace *trace, const char *path, bool cut_off,
                      struct sm_writer *writer)
{
    int64_t last = trace->context.last;
    sm_write_run(writer, SM_MIN(trace->context.first, last), "page", NULL);
    sm_write_info(writer, "file", path);
    if (cut_off)
        sm_write_info(writer, "note_cut_off", "The trace is cut off; its end is not counted.");
    sm_trace_flush(trace, writer);
    const char *url = sm_trace_finish(trace, writer);
    if (url)
        sm_write_info(writer, "url", url);
    sm_write_missing(writer, "cpu", "a saved trace does not tell the CPU time of processes");
    sm_write_end(writer, last + 1);
}

bool sm_trace_import(const char *path, struct sm_writer *writer, struct sm_error *err)
{
    gzFile file = gzopen(path, "rb");
    if (!file)
        return sm_fail_input(err, "Cannot read %s: %s.", path, strerror(errno));
    gzbuffer(file, PIECE / 2);
    struct sm_secrets none = {0};
    struct sm_trace trace;
    sm_trace_init(&trace, &none, false);
    struct sm_trace_json *reader = sm_trace_json_new(&trace, NULL);
    bool cut_off = false;
    bool read = feed_file(file, reader, err) && sm_trace_json_end(reader, &cut_off, err);
    sm_trace_json_free(reader);
    gzclose(file);
    if (read)
        write_run(&trace, path, cut_off, writer);
    else if (err->code == SM_EXIT_INPUT)
        sm_fail_input(err, "%s: %s Save it again as Chrome gives it.", path, err->text);
    sm_trace_destroy(&trace);
    return read;
}
