#ifndef SM_WEB_TRACE_IMPORT_H
#define SM_WEB_TRACE_IMPORT_H

#include "recording/writer.h"

/* Saved Chrome traces: JSON as an array (closed or not) or an object, plain or gzipped. */

/* Looks at the file's first bytes only. False for a file that cannot be read. */
bool sm_trace_file_recognized(const char *path);

/* Streams the file into one whole run of kind "page", its `file` info included. A trace without
 * frames is a run too, with the reason. On false nothing was written. */
bool sm_trace_import(const char *path, struct sm_writer *writer, struct sm_error *err);

#endif
