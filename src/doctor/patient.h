#ifndef SM_DOCTOR_PATIENT_H
#define SM_DOCTOR_PATIENT_H

#include "android/app.h"
#include "doctor/diagnosis.h"
#include "dumps/layers.h"

/* How long doctor waits for one answer. A service that takes longer is as good as stuck. */
#define SM_DOCTOR_PATIENCE (15 * SM_SECOND)

/* The phone and the app that are being examined. */
struct sm_patient {
    const struct sm_device *device;
    struct sm_app app; /* its package is empty if there is none */
};

/* What a command printed, whatever its status; empty if the phone did not answer. Destroy it. */
struct sm_buffer sm_patient_ask(const struct sm_patient *patient, const char *format, ...)
    SM_PRINTF(2, 3);

/* Before Android 4.4, meminfo has no --local and would make the app work. */
static inline bool sm_patient_has_local_meminfo(const struct sm_patient *patient)
{
    return patient->device->api >= 19;
}

/* Appends "dumpsys SurfaceFlinger --latency NAME; " for each of the app's layers, up to a few,
 * whose kind lies from `least` to `most`. Returns how many. */
size_t sm_patient_latency_commands(struct sm_buffer *out, const struct sm_patient *patient,
                                   struct sm_text list, enum sm_layer_kind least,
                                   enum sm_layer_kind most);

#endif
