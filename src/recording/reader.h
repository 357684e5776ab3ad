#ifndef SM_RECORDING_READER_H
#define SM_RECORDING_READER_H

#include "recording/decoder.h"

/* Reads a recording record by record, also while it grows. */
struct sm_reader {
    char *path;
    FILE *file;
    struct sm_decoder *decoder;
    struct sm_buffer pending;
    size_t taken;  /* of `pending` */
    bool overlong; /* inside a line that is beyond the limit */
    size_t lines;
    size_t records;
    size_t damaged_lines;
    size_t first_damaged_line;
};

bool sm_reader_open(struct sm_reader *reader, const char *path, struct sm_error *err);
/* Lets go of the file, and keeps its path and counts. */
void sm_reader_finish(struct sm_reader *reader);
void sm_reader_close(struct sm_reader *reader);

/* Whether the file began as no recording does. sm_reader_next() gives up on such a file early. */
bool sm_reader_is_foreign(const struct sm_reader *reader);

/* False at the end of what has been written so far; a cut-off last line waits for its rest.
 * Damaged lines are counted and skipped. *out lasts until the next call. */
bool sm_reader_next(struct sm_reader *reader, struct sm_record *out);

#endif
