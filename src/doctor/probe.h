#ifndef SM_DOCTOR_PROBE_H
#define SM_DOCTOR_PROBE_H

#include "doctor/patient.h"

/* Records the app for a moment, as `record` would, and notes where each metric came from or why it
 * did not. False if the agent could not run at all. */
bool sm_doctor_probe(struct sm_diagnosis *diagnosis, const struct sm_patient *patient,
                     struct sm_error *err);

/* Notes what `launch` and `respond` have to work with. */
void sm_doctor_probe_tools(struct sm_diagnosis *diagnosis, const struct sm_patient *patient);

#endif
