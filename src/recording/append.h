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

bool sm_append_file(struct sm_writer *writer, const char *path, struct sm_error *err);

#endif
