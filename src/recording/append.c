#include "recording/append.h"

#include <errno.h>

bool sm_append_piece(struct sm_append *append, struct sm_text piece, struct sm_error *err)
{
    if (!append->past_header)
        append->past_header = sm_text_cut(piece, "\n", NULL, &piece);
    if (!append->past_header)
        return true;
    size_t whole = piece.len;
    while (whole && piece.data[whole - 1] != '\n')
        whole--;
    if (whole) {
        sm_buffer_append(&append->cut_line, piece.data, whole);
        sm_write_lines(append->writer, sm_buffer_text(&append->cut_line));
        append->cut_line.len = 0;
    }
    /* No reader takes a longer line, so its rest may as well be dropped. */
    if (append->cut_line.len <= SM_RECORD_LINE_MAX)
        sm_buffer_append(&append->cut_line, piece.data + whole, piece.len - whole);
    return sm_writer_check(append->writer, err);
}

void sm_append_destroy(struct sm_append *append)
{
    sm_buffer_destroy(&append->cut_line);
}

static bool append_file(struct sm_writer *writer, const char *path, struct sm_error *err)
{
    FILE *file = fopen(path, "rb");
    struct sm_append append = {.writer = writer};
    char piece[65536];
    bool ok = true;
    for (size_t len; file && ok && (len = fread(piece, 1, sizeof piece, file));)
        ok = sm_append_piece(&append, (struct sm_text){piece, len}, err);
    if (!file || ferror(file))
        ok = sm_fail(err, "Cannot read %s: %s.", path, strerror(errno));
    if (file)
        fclose(file);
    sm_append_destroy(&append);
    return ok;
}

bool sm_append_part(struct sm_writer *writer, struct sm_writer *part, struct sm_error *err)
{
    char *path = sm_strdup(part->path);
    bool written = part->file != NULL;
    bool ok = sm_writer_close(part, err);
    if (ok && written) {
        ok = append_file(writer, path, err) ||
             sm_fail(err, "%s The runs of %s are still there.", err->text, path);
        if (ok)
            remove(path);
    }
    free(path);
    return ok;
}
