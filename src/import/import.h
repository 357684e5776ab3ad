#ifndef SM_IMPORT_IMPORT_H
#define SM_IMPORT_IMPORT_H

#include "recording/writer.h"

/* The most that a saved dump may hold: some six hours of --latency, polled each second. */
#define SM_IMPORT_FILE_MAX ((size_t)128 << 20)

/* Writes Chrome traces and saved dumps as runs. A trace is a run, and so is each launch. Other
 * dumps share a run as long as they are of one app and of different kinds, or are polls of
 * --latency that follow each other. `package` may be NULL unless the dumps cover several apps.
 *
 * If a dump cannot be read or recognised, nothing is written. If no file holds a figure, the runs
 * are written with their reasons and the error is SM_EXIT_UNMEASURED. */
bool sm_import(const char *const *paths, size_t count, const char *package,
               struct sm_writer *writer, struct sm_error *err);

#endif
