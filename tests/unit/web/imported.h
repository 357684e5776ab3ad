#ifndef SM_TESTS_WEB_IMPORTED_H
#define SM_TESTS_WEB_IMPORTED_H

#include "../support.h"
#include "metrics/summary.h"
#include "recording/writer.h"

/* A run as the metrics see it. One is open at a time. */

/* A writer for a new run, which imported_load() closes and reads. */
struct sm_writer *imported_writer(void);
void imported_load(void);
int imported_release(void **state);

const struct sm_run *imported_run(void);
double imported_value(const char *key); /* NaN if missing */
const char *imported_reason(const char *key);
size_t imported_slots(enum sm_slot_kind kind);
/* The nth event of a kind, or NULL. */
const struct sm_event *imported_event(const char *kind, size_t index);

#endif
