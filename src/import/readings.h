#ifndef SM_IMPORT_READINGS_H
#define SM_IMPORT_READINGS_H

#include "dumps/records.h"
#include "import/app_filter.h"
#include "import/polls.h"

/* Saved meminfo, battery and thermalservice dumps, each in order. All zeros is empty. */
struct sm_saved_readings {
    SM_VECTOR(struct sm_meminfo) memory; /* each summed over the app's processes */
    SM_VECTOR(struct sm_battery) battery;
    SM_VECTOR(struct sm_thermal) thermal;
};

/* `kinds` are those of enum sm_dump_kind to look for. */
void sm_saved_readings_add(struct sm_saved_readings *readings, struct sm_text text, unsigned kinds,
                           struct sm_app_filter *app);

/* How long they took to collect where meminfo tells, else a second for each. */
int64_t sm_saved_readings_duration(const struct sm_saved_readings *readings);

/* Spreads each kind evenly over the run, so that its mean is the mean of its dumps. Returns why
 * there was no figure to write, or NULL if there was one. */
const char *sm_saved_readings_write(const struct sm_saved_readings *readings, unsigned kinds,
                                    struct sm_poll_span run, struct sm_writer *writer);

void sm_saved_readings_destroy(struct sm_saved_readings *readings);

#endif
