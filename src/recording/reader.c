#include "recording/reader.h"

#include <errno.h>

enum { CHUNK = 1 << 16, DAMAGED_START_MAX = 3 };

bool sm_reader_open(struct sm_reader *reader, const char *path, struct sm_error *err)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return sm_fail_input(err, "Cannot read %s: %s. Check the path.", path, strerror(errno));
    *reader =
        (struct sm_reader){.path = sm_strdup(path), .file = file, .decoder = sm_decoder_new()};
    return true;
}

void sm_reader_finish(struct sm_reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    sm_decoder_free(reader->decoder);
    sm_buffer_destroy(&reader->pending);
    reader->file = NULL;
    reader->decoder = NULL;
}

void sm_reader_close(struct sm_reader *reader)
{
    sm_reader_finish(reader);
    free(reader->path);
    *reader = (struct sm_reader){0};
}

static struct sm_text unread(const struct sm_reader *reader)
{
    return sm_text_from(sm_buffer_text(&reader->pending), reader->taken);
}

bool sm_reader_is_foreign(const struct sm_reader *reader)
{
    static const char opening[] = "{\"type\":\"header\"";
    struct sm_text rest = sm_text_trim(unread(reader));
    bool cut_off_header = memcmp(rest.data, opening, SM_MIN(rest.len, strlen(opening))) == 0;
    return !reader->records && (reader->damaged_lines || reader->overlong || !cut_off_header);
}

static bool fill(struct sm_reader *reader)
{
    sm_buffer_consume(&reader->pending, reader->taken);
    reader->taken = 0;
    if (reader->pending.len > SM_RECORD_LINE_MAX) {
        reader->pending.len = 0;
        reader->overlong = true;
    }
    clearerr(reader->file);
    size_t got = fread(sm_buffer_reserve(&reader->pending, CHUNK), 1, CHUNK, reader->file);
    reader->pending.len += got;
    return got > 0;
}

static enum sm_decoded decode(struct sm_reader *reader, struct sm_text line, struct sm_record *out)
{
    if (!reader->lines)
        sm_text_skip(&line, "\xef\xbb\xbf");
    enum sm_decoded decoded =
        reader->overlong ? SM_DECODED_DAMAGE : sm_decode(reader->decoder, line, out);
    reader->records += decoded == SM_DECODED_RECORD;
    return decoded;
}

bool sm_reader_next(struct sm_reader *reader, struct sm_record *out)
{
    while (reader->records || (reader->damaged_lines <= DAMAGED_START_MAX && !reader->overlong)) {
        struct sm_text line;
        if (!sm_text_cut(unread(reader), "\n", &line, NULL)) {
            if (fill(reader))
                continue;
            /* A last line that lacks only its line feed is whole. */
            if (decode(reader, unread(reader), out) != SM_DECODED_RECORD)
                return false;
            reader->taken = reader->pending.len;
            return true;
        }
        reader->taken += line.len + 1;
        enum sm_decoded decoded = decode(reader, line, out);
        reader->overlong = false;
        reader->lines++;
        if (decoded == SM_DECODED_RECORD)
            return true;
        if (decoded == SM_DECODED_DAMAGE && !reader->damaged_lines++)
            reader->first_damaged_line = reader->lines;
    }
    return false;
}
