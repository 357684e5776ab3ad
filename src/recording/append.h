#ifndef SM_RECORDING_APPEND_H
#define SM_RECORDING_APPEND_H

#include "recording/writer.h"

/* Copies the runs of another recording into a writer: its whole lines, less its header. */
struct sm_append {
    struct sm_writer *writer; /* start from {.writer = writer} */
    struct sm_buffer cut_line;
    bool past_header;
};

/* Takes the next bytes of the other recording. False once the writer has failed. */
bool sm_append_piece(struct sm_append *append, struct sm_text piece, struct sm_error *err);
void sm_append_destroy(struct sm_append *append);

/* Closes `part`, a recording that was written side by side with `writer`'s, and moves its runs
 * over. On false its file stays, and the error names it. */
bool sm_append_part(struct sm_writer *writer, struct sm_writer *part, struct sm_error *err);

#endif
