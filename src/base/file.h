#ifndef SM_BASE_FILE_H
#define SM_BASE_FILE_H

#include "base/buffer.h"

/* Paths are UTF-8 on every system, so fopen() takes them as they are. */

/* Appends a whole file, refusing one of more than `limit` bytes. */
bool sm_file_read(const char *path, size_t limit, struct sm_buffer *out, struct sm_error *err);

/* Replaces a file, or writes to stdout if `path` is NULL or "-". */
bool sm_file_write(const char *path, struct sm_text content, struct sm_error *err);

#endif
