#include "base/file.h"

#include <errno.h>

bool sm_file_read(const char *path, size_t limit, struct sm_buffer *out, struct sm_error *err)
{
    enum { CHUNK = 65536 };
    FILE *file = fopen(path, "rb");
    if (!file)
        return sm_fail_input(err, "Cannot read %s: %s. Check the path.", path, strerror(errno));
    size_t total = 0;
    size_t got;
    while (total <= limit && (got = fread(sm_buffer_reserve(out, CHUNK), 1, CHUNK, file)) > 0) {
        out->len += got;
        total += got;
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return sm_fail_input(err, "Cannot read %s: %s. Check the path.", path, strerror(cause));
    if (total > limit)
        return sm_fail_input(err,
                             "%s is over the limit of %zu KB. Check that it is the right file.",
                             path, limit / 1024);
    return true;
}

bool sm_file_write(const char *path, struct sm_text content, struct sm_error *err)
{
    bool to_stdout = !path || strcmp(path, "-") == 0;
    FILE *file = to_stdout ? stdout : fopen(path, "wb");
    bool written = file && fwrite(content.data, 1, content.len, file) == content.len;
    if (file && (to_stdout ? fflush(file) : fclose(file)) != 0)
        written = false;
    return written ||
           sm_fail_input(err, "Cannot write %s: %s. Check the folder and its free space.",
                         to_stdout ? "the output" : path, strerror(errno));
}
