#include "doctor/cross_checks.h"

#include <math.h>

#include "android/agent.h"
#include "base/sorted.h"
#include "dumps/records.h"

#define PLEASE_REPORT " If that happens again, please report it with `silkmeter doctor --save DIR`."

static double count_layers(struct sm_text text)
{
    size_t count = 0;
    for (struct sm_text name; sm_layers_next(&text, &name);)
        count++;
    return count ? (double)count : NAN;
}

static double battery_level(struct sm_text text)
{
    struct sm_battery battery;
    return sm_battery_next(&text, &battery) ? battery.level_pct : NAN;
}

static double pss_mb(struct sm_text text)
{
    struct sm_meminfo memory;
    bool found = sm_meminfo_next(&text, &memory) && memory.pss_kb != SM_ABSENT;
    return found ? (double)memory.pss_kb / 1024 : NAN;
}

/* One figure of one service. The phone lives on between the two dumps, hence the tolerance. */
struct witness {
    const char *what;
    const char *words[3];
    double (*read)(struct sm_text text);
    double tolerance; /* as a share of the figure */
};

struct testimony {
    struct sm_buffer text;
    size_t compared;
    bool disagrees;
    struct sm_error refusal; /* of binder; empty if it answered */
};

static double read_over_binder(const struct sm_agent *agent, const struct witness *witness,
                               struct sm_error *err)
{
    const char *const *words = witness->words;
    struct sm_buffer output = {0};
    bool ok = sm_agent_run(
        agent, (const char *[]){"--keep", "dump", "binder", words[0], words[1], words[2], NULL},
        sm_after(SM_DOCTOR_PATIENCE), &output, err);
    double value = ok ? witness->read(sm_buffer_text(&output)) : NAN;
    sm_buffer_destroy(&output);
    return value;
}

static void hear(struct testimony *testimony, const struct sm_patient *patient,
                 const struct sm_agent *agent, const struct witness *witness)
{
    struct sm_buffer output =
        sm_patient_ask(patient, "dumpsys %s %s %s", witness->words[0],
                       sm_text_of(witness->words[1]).data, sm_text_of(witness->words[2]).data);
    double by_dumpsys = witness->read(sm_buffer_text(&output));
    sm_buffer_destroy(&output);
    if (isnan(by_dumpsys))
        return;
    struct sm_error refusal = {0};
    double by_binder = read_over_binder(agent, witness, &refusal);
    if (refusal.text[0]) {
        testimony->refusal = refusal;
        return;
    }
    testimony->disagrees |= !(fabs(by_binder - by_dumpsys) <= 1 + witness->tolerance * by_dumpsys);
    sm_buffer_printf(&testimony->text, "%s%s %.0f and %.0f", testimony->compared++ ? ", " : "",
                     witness->what, by_binder, by_dumpsys);
}

static void note_testimony(struct sm_diagnosis *diagnosis, struct testimony *testimony)
{
    if (!testimony->compared)
        sm_diagnosis_add(diagnosis, SM_SECTION_CROSS_CHECKS, "binder", SM_CHECK_SKIPPED,
                         "Nothing could be read over binder, so silkmeter runs dumpsys, which "
                         "costs the phone more. %s",
                         testimony->refusal.text);
    else
        sm_diagnosis_add(
            diagnosis, SM_SECTION_CROSS_CHECKS, "binder",
            testimony->disagrees ? SM_CHECK_FAILED : SM_CHECK_OK, "Binder and dumpsys %s: %s.%s",
            testimony->disagrees ? "disagree" : "agree", sm_buffer_str(&testimony->text),
            testimony->disagrees ? PLEASE_REPORT : "");
}

static void compare_routes(struct sm_diagnosis *diagnosis, const struct sm_patient *patient)
{
    const struct witness witnesses[] = {
        {"layers", {"SurfaceFlinger", "--list"}, count_layers, 0.2},
        {"battery level", {"battery"}, battery_level, 0},
        {"memory in MB", {"meminfo", "--local", patient->app.package}, pss_mb, 0.25},
    };
    size_t count = SM_COUNT(witnesses) - !sm_patient_has_local_meminfo(patient);
    struct testimony testimony = {0};
    struct sm_agent agent;
    if (sm_agent_place(&agent, patient->device, &testimony.refusal)) {
        for (size_t i = 0; i < count; i++)
            hear(&testimony, patient, &agent, &witnesses[i]);
        sm_agent_remove(&agent);
    }
    note_testimony(diagnosis, &testimony);
    sm_buffer_destroy(&testimony.text);
}

struct times {
    int64_t *items;
    size_t count;
    size_t capacity;
};

/* Several windows that draw for one vsync make one frame. */
static size_t count_distinct(const struct times *times, int64_t from, int64_t to)
{
    size_t count = 0;
    for (size_t i = sm_vector_first_at(times, from); i < sm_vector_first_at(times, to + 1); i++)
        count += !i || times->items[i] != times->items[i - 1];
    return count;
}

static void note_counts(struct sm_diagnosis *diagnosis, const struct times *drawn,
                        const struct times *shown)
{
    /* A frame is shown a few vsyncs after it was begun, which shifts the ends of the span. */
    enum { FRAMES_MIN = 20, IN_FLIGHT = 4 };
    size_t counts[2] = {0};
    if (drawn->count && shown->count) {
        int64_t from = SM_MAX(drawn->items[0], shown->items[0]);
        int64_t to = SM_MIN(sm_vector_last(drawn), sm_vector_last(shown));
        counts[0] = count_distinct(shown, from, to);
        counts[1] = count_distinct(drawn, from, to);
    }
    size_t most = SM_MAX(counts[0], counts[1]);
    if (most < FRAMES_MIN) {
        sm_diagnosis_add(diagnosis, SM_SECTION_CROSS_CHECKS, "frames", SM_CHECK_SKIPPED,
                         "--latency and gfxinfo have too few frames in common. gfxinfo sees only "
                         "windows, not games or video: run doctor while you scroll a list.");
        return;
    }
    bool agree = most - SM_MIN(counts[0], counts[1]) <= IN_FLIGHT + most / 20;
    sm_diagnosis_add(
        diagnosis, SM_SECTION_CROSS_CHECKS, "frames", agree ? SM_CHECK_OK : SM_CHECK_FAILED,
        "--latency and gfxinfo %s: %zu and %zu frames in the same time.%s",
        agree ? "agree" : "disagree", counts[0], counts[1], agree ? "" : PLEASE_REPORT);
}

void sm_doctor_compare_frames(struct sm_diagnosis *diagnosis, struct sm_text gfxinfo,
                              struct sm_text latency)
{
    struct times drawn = {0};
    struct times shown = {0};
    struct sm_gfxinfo info = {0};
    struct sm_latency poll = {0};
    while (sm_gfxinfo_next(&gfxinfo, &info))
        SM_EACH (frame, &info.frames)
            sm_vector_push(&drawn, frame->intended);
    while (sm_latency_next(&latency, &poll))
        SM_EACH (frame, &poll.frames)
            sm_vector_push(&shown, frame->at);
    sm_vector_sort(&drawn);
    sm_vector_sort(&shown);
    note_counts(diagnosis, &drawn, &shown);
    sm_gfxinfo_destroy(&info);
    sm_latency_destroy(&poll);
    sm_vector_destroy(&drawn);
    sm_vector_destroy(&shown);
}

static void compare_frame_sources(struct sm_diagnosis *diagnosis, const struct sm_patient *patient)
{
    static const char divider[] = "silkmeter-gfxinfo";
    struct sm_buffer list = sm_patient_ask(patient, "dumpsys SurfaceFlinger --list");
    struct sm_buffer commands = {0};
    struct sm_buffer both = {0};
    /* One command, since each ring holds only a second or two. */
    if (sm_patient_latency_commands(&commands, patient, sm_buffer_text(&list),
                                    SM_LAYER_UNLIKELY_WINDOW, SM_LAYER_WINDOW))
        both = sm_patient_ask(patient, "%secho %s; dumpsys gfxinfo %s framestats",
                              sm_buffer_str(&commands), divider, patient->app.package);
    struct sm_text latency = {0};
    struct sm_text gfxinfo = {0};
    if (sm_text_cut(sm_buffer_text(&both), divider, &latency, &gfxinfo))
        sm_doctor_compare_frames(diagnosis, gfxinfo, latency);
    else
        sm_diagnosis_add(diagnosis, SM_SECTION_CROSS_CHECKS, "frames", SM_CHECK_SKIPPED,
                         "SurfaceFlinger lists no window of the app, so there is nothing to hold "
                         "gfxinfo against.");
    sm_buffer_destroy(&both);
    sm_buffer_destroy(&commands);
    sm_buffer_destroy(&list);
}

void sm_doctor_cross_check(struct sm_diagnosis *diagnosis, const struct sm_patient *patient)
{
    compare_routes(diagnosis, patient);
    compare_frame_sources(diagnosis, patient);
}
