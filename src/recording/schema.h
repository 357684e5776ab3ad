#ifndef SM_RECORDING_SCHEMA_H
#define SM_RECORDING_SCHEMA_H

#include "recording/record.h"

/* How each record type maps to JSON: the one description that the encoder and decoder follow. */

enum sm_field_kind {
    SM_FIELD_STRING,
    SM_FIELD_INT,
    SM_FIELD_TIME,
    SM_FIELD_NUMBER,
    SM_FIELD_BOOL,
    SM_FIELD_CHOICE, /* an enum, written by name */
    SM_FIELD_INTS,
    SM_FIELD_TIMES, /* each written as its distance from the one before, the first from `t` */
    SM_FIELD_VALUES,
};

struct sm_field {
    const char *name;
    size_t offset; /* in struct sm_record */
    enum sm_field_kind kind;
    const char *const *choices; /* ends in NULL */
};

enum { SM_FIELDS_MAX = 9 };

struct sm_schema {
    const char *name;
    struct sm_field fields[SM_FIELDS_MAX + 1]; /* ends in a field with no name */
};

extern const struct sm_schema sm_schemas[SM_RECORD_TYPES];

#endif
