#ifndef SM_DOCTOR_DIAGNOSIS_H
#define SM_DOCTOR_DIAGNOSIS_H

#include "metrics/metric.h"

/* What `doctor` found. It owns its strings, except names. All zeros is empty. */

enum sm_section { SM_SECTION_COMPUTER, SM_SECTION_PHONE, SM_SECTION_CROSS_CHECKS, SM_SECTIONS };

enum sm_check_result { SM_CHECK_OK, SM_CHECK_FAILED, SM_CHECK_SKIPPED };

struct sm_check {
    enum sm_section section;
    const char *name;
    enum sm_check_result result;
    char *detail;
};

/* Whether the phone supplies a metric. Exactly one of `route` and `missing` is NULL. */
struct sm_supply {
    const struct sm_metric *metric;
    const char *source; /* metrics of one source are read together */
    char *route;
    int64_t interval_ms; /* 0 if it is not read at intervals */
    int64_t cost_us;     /* of one reading; 0 if unknown */
    char *missing;
};

struct sm_diagnosis {
    SM_VECTOR(struct sm_check) checks;
    SM_VECTOR(struct sm_supply) supplies;
};

void sm_diagnosis_add(struct sm_diagnosis *diagnosis, enum sm_section section, const char *name,
                      enum sm_check_result result, const char *format, ...) SM_PRINTF(5, 6);

/* Both leave out the sections before `first`. */
void sm_diagnosis_text(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                       enum sm_section first);
void sm_diagnosis_json(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                       enum sm_section first);

void sm_diagnosis_destroy(struct sm_diagnosis *diagnosis);

#endif
