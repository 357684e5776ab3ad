#ifndef SM_IMPORT_LAUNCHES_H
#define SM_IMPORT_LAUNCHES_H

#include "recording/writer.h"

/* Writes a run of kind "launch" for each launch in saved `am start -W` output. Returns why none
 * has a time, or NULL if one has. */
const char *sm_saved_launches_write(struct sm_text text, const char *path,
                                    struct sm_writer *writer);

#endif
