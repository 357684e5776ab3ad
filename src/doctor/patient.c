#include "doctor/patient.h"

#include "base/escape.h"

struct sm_buffer sm_patient_ask(const struct sm_patient *patient, const char *format, ...)
{
    struct sm_buffer command = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&command, format, args);
    va_end(args);
    struct sm_shell_result result = {0};
    struct sm_error ignored;
    if (!sm_adb_shell(&patient->device->adb, sm_buffer_str(&command), sm_after(SM_DOCTOR_PATIENCE),
                      &result, &ignored))
        result.output.len = 0;
    sm_buffer_destroy(&command);
    return result.output;
}

size_t sm_patient_latency_commands(struct sm_buffer *out, const struct sm_patient *patient,
                                   struct sm_text list, enum sm_layer_kind least,
                                   enum sm_layer_kind most)
{
    enum { LAYERS_MAX = 6 };
    size_t count = 0;
    for (struct sm_text name; count < LAYERS_MAX && sm_layers_next(&list, &name);) {
        enum sm_layer_kind kind = sm_layer_classify(name, patient->app.package);
        if (kind < least || kind > most)
            continue;
        sm_buffer_puts(out, "dumpsys SurfaceFlinger --latency ");
        sm_escape_shell(out, name);
        sm_buffer_puts(out, "; ");
        count++;
    }
    return count;
}
