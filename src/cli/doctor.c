#include "base/file.h"
#include "cli/phone.h"
#include "doctor/computer.h"
#include "doctor/cross_checks.h"
#include "doctor/probe.h"
#include "doctor/save.h"
#include "os/interrupt.h"

static bool note_failure(struct sm_diagnosis *diagnosis, const char *name,
                         const struct sm_error *err)
{
    sm_diagnosis_add(diagnosis, SM_SECTION_PHONE, name, SM_CHECK_FAILED, "%s", err->text);
    return false;
}

static bool open_phone(const struct sm_args *args, struct sm_diagnosis *diagnosis,
                       struct sm_device *device, struct sm_error *err)
{
    const char *server = sm_phone_name(args, sm_args_text(args, "serial", NULL)).server;
    bool has_adb = sm_doctor_check_adb(diagnosis, server, err);
    sm_doctor_check_browser(diagnosis);
    if (!has_adb)
        return false;
    if (!sm_phone_open(args, device, err))
        return note_failure(diagnosis, "phone", err);
    sm_diagnosis_add(diagnosis, SM_SECTION_PHONE, "phone", SM_CHECK_OK,
                     "%s, Android %s (API %d), %s", device->model, device->release, device->api,
                     device->abis);
    return true;
}

static bool examine(const char *package, struct sm_diagnosis *diagnosis, struct sm_patient *patient,
                    struct sm_error *err)
{
    if (!sm_app_find(&patient->app, patient->device, package, err)) {
        patient->app.package[0] = '\0';
        return note_failure(diagnosis, "app", err);
    }
    sm_diagnosis_add(diagnosis, SM_SECTION_PHONE, "app", SM_CHECK_OK, "%s%s%s",
                     patient->app.package, patient->app.version[0] ? " " : "",
                     patient->app.version);
    sm_say("Trying each source on %s...", patient->app.package);
    bool probed = sm_doctor_probe(diagnosis, patient, err) || note_failure(diagnosis, "agent", err);
    if (sm_interrupted())
        return sm_fail(err, "Interrupted.");
    sm_doctor_probe_tools(diagnosis, patient);
    sm_doctor_cross_check(diagnosis, patient);
    return probed;
}

static bool print(const struct sm_args *args, const struct sm_diagnosis *diagnosis,
                  struct sm_error *err)
{
    struct sm_buffer out = {0};
    if (sm_args_has(args, "json"))
        sm_diagnosis_json(&out, diagnosis, SM_SECTION_COMPUTER);
    else
        sm_diagnosis_text(&out, diagnosis, SM_SECTION_COMPUTER);
    bool ok = sm_file_write(NULL, sm_buffer_text(&out), err);
    sm_buffer_destroy(&out);
    return ok;
}

static bool save(const char *folder, const struct sm_diagnosis *diagnosis,
                 const struct sm_patient *patient, struct sm_error *err)
{
    if (!sm_doctor_save(folder, diagnosis, patient, err))
        return false;
    sm_say("Saved in %s, without serials, accounts or other apps' names.", folder);
    return true;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    const char *folder = sm_args_text(args, "save", NULL);
    if (folder && !sm_doctor_prepare_folder(folder, err))
        return false;
    sm_interrupt_catch();
    struct sm_diagnosis diagnosis = {0};
    struct sm_device device;
    struct sm_patient patient = {&device};
    const char *package = args->operands.count ? args->operands.items[0] : NULL;
    bool opened = open_phone(args, &diagnosis, &device, err);
    bool ok = opened && examine(package, &diagnosis, &patient, err);
    ok = print(args, &diagnosis, err) && ok;
    /* A phone on which the examination failed is the one most worth reporting. */
    if (opened && folder && !sm_interrupted())
        ok = save(folder, &diagnosis, &patient, err) && ok;
    sm_diagnosis_destroy(&diagnosis);
    return ok;
}

static const struct sm_option options[] = {
    {"save", 0, SM_OPTION_PATH, "DIR",
     "Keep the findings and the phone's output here, redacted, for a bug report"},
    {"json", 0, SM_OPTION_FLAG, NULL, "Print the findings as JSON"},
    {0},
};

const struct sm_command sm_command_doctor = {
    .name = "doctor",
    .operands = "[PACKAGE]",
    .summary = "Tell what can be measured on a phone, and why not",
    .description =
        "Checks adb and the browser, then records the app in front, or PACKAGE, for a moment. For "
        "each metric it tells whether the phone supplies it, from where, how often and at what "
        "cost, or else why not. It also reads the same facts by independent routes, and tells "
        "whether they agree.\n\n"
        "It changes nothing on the phone. The exit code is 3 if no phone could be examined.",
    .examples = "silkmeter doctor\n"
                "silkmeter doctor com.example.app --save bug-report\n",
    .max_operands = 1,
    .options = {options, sm_phone_options},
    .run = run,
};
