#ifndef SM_RECORDING_WRITER_H
#define SM_RECORDING_WRITER_H

#include <stdatomic.h>

#include "recording/record.h"

/* Writes a recording. Every record reaches the system at once, so killing silkmeter loses none.
 * Once the first run has begun, any thread may write. */
struct sm_writer {
    char *path;
    FILE *file; /* NULL until the first write */
    bool created;
    size_t runs;        /* begun through sm_write() */
    atomic_int failure; /* errno of the first failed write; nothing is written after it */
    /* Borrowed pairs of key and value, ending in NULL, that are given as `info` for each run. */
    const char *const *run_info;
};

/* Checks that `path` can be written. An existing file is an error unless `replace`, and even then
 * keeps its content until there is something to write. */
bool sm_writer_open(struct sm_writer *writer, const char *path, bool replace, struct sm_error *err);

/* False if a write failed. A file that was created and never written is removed. */
bool sm_writer_close(struct sm_writer *writer, struct sm_error *err);

/* False once a write has failed, as on a full disk: long recordings should stop then. */
bool sm_writer_check(const struct sm_writer *writer, struct sm_error *err);

void sm_write(struct sm_writer *writer, const struct sm_record *record);
/* Whole lines that are already encoded, such as the agent's. */
void sm_write_lines(struct sm_writer *writer, struct sm_text lines);

/* `scenario` may be NULL. */
void sm_write_run(struct sm_writer *writer, int64_t t, const char *kind, const char *scenario);
void sm_write_end(struct sm_writer *writer, int64_t t);

/* Keys that outputs know: package, url, file (what was measured); device (its model, or the
 * browser's name); android, serial, browser, app_version, layer, frame_source, rendering, mode,
 * label, commit; error (why the run ended early); any that begins with "note" (a caveat to show).
 */
void sm_write_info(struct sm_writer *writer, const char *key, const char *value);
void sm_write_missing(struct sm_writer *writer, const char *key, const char *reason);
void sm_write_watching(struct sm_writer *writer, const char *event_kind);
void sm_write_result(struct sm_writer *writer, int64_t t, const char *key, double value);

#endif
