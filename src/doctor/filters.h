#ifndef SM_DOCTOR_FILTERS_H
#define SM_DOCTOR_FILTERS_H

#include "doctor/redact.h"

/* Each appends those parts of one kind of output that silkmeter reads. */
typedef void sm_filter(struct sm_buffer *out, const struct sm_redactor *redactor,
                       struct sm_text text);

sm_filter sm_filter_nothing; /* for output that holds only figures */
sm_filter sm_filter_properties;
sm_filter sm_filter_layers; /* names that are not the app's keep only their form */
sm_filter sm_filter_focus;
sm_filter sm_filter_gfxinfo;
sm_filter sm_filter_meminfo;
sm_filter sm_filter_fields; /* lines of a label and a number or a state: battery, power */
sm_filter sm_filter_traffic;

#endif
