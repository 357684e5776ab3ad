#ifndef SM_DOCTOR_SAVE_H
#define SM_DOCTOR_SAVE_H

#include "doctor/patient.h"

/* Makes the folder, unless that would mean replacing the files of an earlier save. */
bool sm_doctor_prepare_folder(const char *folder, struct sm_error *err);

/* Writes the diagnosis of the phone and the outputs that silkmeter reads, all redacted. */
bool sm_doctor_save(const char *folder, const struct sm_diagnosis *diagnosis,
                    const struct sm_patient *patient, struct sm_error *err);

#endif
