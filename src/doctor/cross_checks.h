#ifndef SM_DOCTOR_CROSS_CHECKS_H
#define SM_DOCTOR_CROSS_CHECKS_H

#include "doctor/patient.h"

/* Reads the same facts by independent routes, and notes whether they agree. */
void sm_doctor_cross_check(struct sm_diagnosis *diagnosis, const struct sm_patient *patient);

/* Whether the compositor showed as many frames as the app's windows drew, in the time that both
 * dumps cover. `latency` may hold one dump for each window. */
void sm_doctor_compare_frames(struct sm_diagnosis *diagnosis, struct sm_text gfxinfo,
                              struct sm_text latency);

#endif
