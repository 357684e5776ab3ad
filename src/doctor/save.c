#include "doctor/save.h"

#include "base/file.h"
#include "doctor/filters.h"
#include "dumps/package.h"
#include "os/files.h"

enum need { NEEDS_NOTHING, NEEDS_APP, NEEDS_LOCAL_MEMINFO };

/* $APP is the package. None of these changes the phone. */
static const struct output {
    const char *file;
    const char *command; /* NULL: --latency for each layer of the app */
    sm_filter *filter;
    enum need need;
} outputs[] = {
    {"getprop.txt", "getprop", sm_filter_properties},
    {"layers.txt", "dumpsys SurfaceFlinger --list", sm_filter_layers},
    {"latency.txt", NULL, sm_filter_nothing, NEEDS_APP},
    {"gfxinfo.txt", "dumpsys gfxinfo $APP framestats", sm_filter_gfxinfo, NEEDS_APP},
    {"meminfo.txt", "dumpsys meminfo --local $APP", sm_filter_meminfo, NEEDS_LOCAL_MEMINFO},
    {"battery.txt", "dumpsys battery", sm_filter_fields},
    {"thermal.txt", "dumpsys thermalservice", sm_filter_nothing},
    {"power.txt", "dumpsys power", sm_filter_fields},
    {"focus.txt", "dumpsys activity activities; dumpsys window", sm_filter_focus},
    {"traffic.txt",
     "cat /proc/net/xt_qtaguid/stats; dumpsys connectivity trafficcontroller; "
     "dumpsys netstats detail",
     sm_filter_traffic, NEEDS_APP},
    {"net-dev.txt", "cat /proc/net/dev", sm_filter_nothing},
    {"stat.txt", "cat /proc/stat", sm_filter_nothing},
};

static const char text_file[] = "doctor.txt";
static const char json_file[] = "doctor.json";

static bool is_free(const char *folder, const char *file, struct sm_error *err)
{
    char *path = sm_format("%s/%s", folder, file);
    bool unused = !sm_path_exists(path) ||
                  sm_fail_input(err, "%s exists. Give --save a new or empty folder.", path);
    free(path);
    return unused;
}

bool sm_doctor_prepare_folder(const char *folder, struct sm_error *err)
{
    bool ok = is_free(folder, text_file, err) && is_free(folder, json_file, err);
    for (size_t i = 0; ok && i < SM_COUNT(outputs); i++)
        ok = is_free(folder, outputs[i].file, err);
    return ok && sm_folder_make(folder, err);
}

static void learn(struct sm_redactor *redactor, const struct sm_patient *patient)
{
    struct sm_buffer apps = sm_patient_ask(patient, "pm list packages");
    struct sm_buffer properties = sm_patient_ask(patient, "getprop");
    sm_redactor_learn_apps(redactor, sm_buffer_text(&apps));
    sm_redactor_learn_properties(redactor, sm_buffer_text(&properties));
    sm_redactor_learn_secret(redactor, sm_text_of(patient->device->adb.serial));
    sm_buffer_destroy(&apps);
    sm_buffer_destroy(&properties);
    if (!redactor->package[0])
        return;
    struct sm_buffer dump = sm_patient_ask(patient, "dumpsys package %s", redactor->package);
    struct sm_package package;
    if (sm_package_parse(sm_buffer_text(&dump), redactor->package, &package))
        redactor->app_id = package.app_id;
    sm_buffer_destroy(&dump);
}

/* One dump after the other, in the order of the list. */
static struct sm_buffer ask_latency(const struct sm_patient *patient)
{
    struct sm_buffer list = sm_patient_ask(patient, "dumpsys SurfaceFlinger --list");
    struct sm_buffer commands = {0};
    sm_patient_latency_commands(&commands, patient, sm_buffer_text(&list), SM_LAYER_UNLIKELY_WINDOW,
                                SM_LAYER_SURFACE);
    struct sm_buffer dumps = sm_patient_ask(patient, "%strue", sm_buffer_str(&commands));
    sm_buffer_destroy(&commands);
    sm_buffer_destroy(&list);
    return dumps;
}

/* Consumes `content`. */
static bool write_redacted(const char *folder, const char *file, const struct sm_redactor *redactor,
                           struct sm_buffer *content, struct sm_error *err)
{
    struct sm_buffer redacted = {0};
    sm_redact(&redacted, redactor, sm_buffer_text(content));
    char *path = sm_format("%s/%s", folder, file);
    bool ok = sm_file_write(path, sm_buffer_text(&redacted), err);
    free(path);
    sm_buffer_destroy(&redacted);
    sm_buffer_destroy(content);
    return ok;
}

static bool save_output(const char *folder, const struct output *output,
                        const struct sm_patient *patient, const struct sm_redactor *redactor,
                        struct sm_error *err)
{
    if ((output->need != NEEDS_NOTHING && !patient->app.package[0]) ||
        (output->need == NEEDS_LOCAL_MEMINFO && !sm_patient_has_local_meminfo(patient)))
        return true;
    struct sm_buffer raw = output->command ? sm_patient_ask(patient, "APP=%s; %s",
                                                            patient->app.package, output->command)
                                           : ask_latency(patient);
    struct sm_buffer kept = {0};
    output->filter(&kept, redactor, sm_buffer_text(&raw));
    sm_buffer_destroy(&raw);
    return write_redacted(folder, output->file, redactor, &kept, err);
}

bool sm_doctor_save(const char *folder, const struct sm_diagnosis *diagnosis,
                    const struct sm_patient *patient, struct sm_error *err)
{
    struct sm_redactor redactor = {patient->app.package, SM_ABSENT};
    learn(&redactor, patient);
    /* The computer's section is left out, since its paths may hold the user's name. */
    struct sm_buffer content = {0};
    sm_diagnosis_text(&content, diagnosis, SM_SECTION_PHONE);
    bool ok = write_redacted(folder, text_file, &redactor, &content, err);
    sm_diagnosis_json(&content, diagnosis, SM_SECTION_PHONE);
    ok = write_redacted(folder, json_file, &redactor, &content, err) && ok;
    for (size_t i = 0; ok && i < SM_COUNT(outputs); i++)
        ok = save_output(folder, &outputs[i], patient, &redactor, err);
    sm_redactor_destroy(&redactor);
    return ok;
}
