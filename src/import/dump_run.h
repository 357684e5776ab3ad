#ifndef SM_IMPORT_DUMP_RUN_H
#define SM_IMPORT_DUMP_RUN_H

#include "import/hwui.h"
#include "import/readings.h"

/* The saved dumps that make one run of kind "dump". Start from {.app.wanted = PACKAGE or NULL}. */
struct sm_dump_run {
    unsigned kinds;
    const char *file; /* borrowed: the first one's path */
    size_t file_count;
    struct sm_app_filter app;
    struct sm_saved_polls polls;
    struct sm_saved_hwui hwui;
    struct sm_saved_readings readings;
};

/* Reads those `kinds` of dump from a file's text. Fails if they cannot belong to one run. */
bool sm_dump_run_add(struct sm_dump_run *run, const char *path, struct sm_text text, unsigned kinds,
                     struct sm_error *err);

/* Returns why the run has no figure, or NULL if it has one. */
const char *sm_dump_run_write(struct sm_dump_run *run, struct sm_writer *writer);

void sm_dump_run_destroy(struct sm_dump_run *run);

#endif
