#include "doctor/probe.h"

#include "android/session.h"
#include "metrics/summary.h"
#include "os/files.h"

/* Two whole seconds of frames, and three samples. */
#define PROBE_DURATION (2500 * SM_MS)

static const char *source_of(const struct sm_metric *metric)
{
    static const struct {
        const char *prefix;
        const char *source;
    } exceptions[] = {
        {"cpu_normalized", "clocks"}, {"rss_kb", "cpu"},   {"restarts", "cpu"},
        {"power", "power"},           {"crashes", "logs"}, {"anrs", "logs"},
        {"frames_lost", "frames"},
    };
    for (size_t i = 0; i < SM_COUNT(exceptions); i++)
        if (sm_text_starts(sm_text_of(metric->key), exceptions[i].prefix))
            return exceptions[i].source;
    return metric->group;
}

/* "INTERVAL_MS COST_US ROUTE"; false if the agent found no route for the source. */
static bool read_route(const struct sm_run *run, struct sm_supply *supply, struct sm_text *route)
{
    char key[64];
    snprintf(key, sizeof key, "source.%s", supply->source);
    *route = sm_text_of(sm_pairs_get(&run->info, key));
    return sm_text_next_int(route, &supply->interval_ms) &&
           sm_text_next_int(route, &supply->cost_us);
}

static bool is_at_rest(const struct sm_run *run, const struct sm_figure *fps)
{
    const char *reason = sm_pairs_get(&run->missing, "frames");
    return fps->missing && run->timeline.observed &&
           (!reason || strcmp(reason, SM_AGENT_DREW_NOTHING) == 0);
}

/* An app at rest has no frame times, though the phone would supply them. And where the phone
 * cannot, a count of 0 frames is no figure either. */
static const char *why_missing(const struct sm_run *run, const struct sm_figure *fps,
                               const struct sm_figure *figure)
{
    if (!fps->missing || strcmp(source_of(figure->metric), "frames") != 0)
        return figure->missing;
    if (is_at_rest(run, fps))
        return figure->missing == fps->missing ? NULL : figure->missing;
    return figure->value > 0 ? NULL : fps->missing;
}

static void add_supply(struct sm_diagnosis *diagnosis, const struct sm_run *run,
                       const struct sm_metric *metric, const char *missing)
{
    struct sm_supply supply = {metric, source_of(metric)};
    struct sm_text route;
    if (missing)
        supply.missing = sm_strdup(missing);
    else if (read_route(run, &supply, &route))
        supply.route = sm_text_dup(sm_text_trim(route));
    else
        supply.route = sm_strdup("the agent");
    sm_vector_push(&diagnosis->supplies, supply);
}

static void note_figures(struct sm_diagnosis *diagnosis, const struct sm_run *run,
                         const struct sm_figures *figures)
{
    const struct sm_figure *fps = sm_figures_find(figures, "fps");
    const char *layer = sm_pairs_get(&run->info, "layer");
    if (!fps)
        return;
    if (!fps->missing)
        sm_diagnosis_add(diagnosis, SM_SECTION_PHONE, "drawing", SM_CHECK_OK, "%.1f fps%s%s",
                         fps->value, layer ? " on " : "", layer ? layer : "");
    else if (is_at_rest(run, fps))
        sm_diagnosis_add(diagnosis, SM_SECTION_PHONE, "drawing", SM_CHECK_SKIPPED,
                         "The app drew nothing just now. Scroll or play while doctor runs, to see "
                         "its frames arrive.");
    SM_EACH (figure, figures)
        if (strcmp(figure->metric->key, "duration_s") != 0)
            add_supply(diagnosis, run, figure->metric, why_missing(run, fps, figure));
}

static bool read_probe(struct sm_diagnosis *diagnosis, const char *path, struct sm_error *err)
{
    struct sm_recording recording;
    if (!sm_recording_load(&recording, path, err))
        return false;
    struct sm_summary summary = {0};
    sm_summary_add(&summary, &recording, NULL);
    if (summary.groups.count)
        note_figures(diagnosis, recording.runs.items[0],
                     &summary.groups.items[0].runs.items[0].figures);
    sm_summary_destroy(&summary);
    sm_recording_destroy(&recording);
    return true;
}

static bool record_probe(const struct sm_patient *patient, const char *path, struct sm_error *err)
{
    struct sm_writer writer;
    if (!sm_writer_open(&writer, path, false, err))
        return false;
    struct sm_plan plan = {
        .package = patient->app.package, .duration = PROBE_DURATION, .probe = true};
    struct sm_session *session =
        sm_session_start(&(struct sm_session_setup){patient->device, &plan, &writer});
    if (sm_session_await(session)) {
        int64_t deadline = sm_after(PROBE_DURATION + SM_DOCTOR_PATIENCE);
        while (!sm_session_is_over(session) && sm_now() < deadline &&
               sm_sleep_until(sm_after(20 * SM_MS)))
            ;
    }
    bool ok = sm_session_finish(session, err);
    struct sm_error later;
    return sm_writer_close(&writer, ok ? err : &later) && ok;
}

bool sm_doctor_probe(struct sm_diagnosis *diagnosis, const struct sm_patient *patient,
                     struct sm_error *err)
{
    char *folder = sm_folder_make_temporary(err);
    if (!folder)
        return false;
    char *path = sm_format("%s/probe.silk", folder);
    bool ok = record_probe(patient, path, err) && read_probe(diagnosis, path, err);
    sm_path_remove(folder);
    free(path);
    free(folder);
    return ok;
}

/* Adds the metrics of a group, with `route`, or as missing if that is NULL. */
static void add_group(struct sm_diagnosis *diagnosis, const char *group, const char *route,
                      const char *missing)
{
    for (const struct sm_metric *metric = sm_metrics; metric < sm_metrics + sm_metric_count;
         metric++)
        if (strcmp(metric->group, group) == 0 && metric->expected)
            sm_vector_push(&diagnosis->supplies,
                           (struct sm_supply){metric, group, route ? sm_strdup(route) : NULL,
                                              .missing = route ? NULL : sm_strdup(missing)});
}

static const char *capture_route(struct sm_text tools, int api)
{
    enum { FIRST_API_WITH_TIME_TRACK = 30 };
    if (sm_text_has(tools, "has screenrecord"))
        return api >= FIRST_API_WITH_TIME_TRACK
                   ? "screenrecord, with the phone's own time for each frame"
                   : "screenrecord, which has no device times before Android 11: a wider bound";
    return sm_text_has(tools, "has screencap")
               ? "screencap, for lack of screenrecord: a much wider bound"
               : NULL;
}

void sm_doctor_probe_tools(struct sm_diagnosis *diagnosis, const struct sm_patient *patient)
{
    struct sm_buffer answer =
        sm_patient_ask(patient, "for tool in am screenrecord screencap; do "
                                "command -v $tool >/dev/null && echo has $tool; done");
    struct sm_text tools = sm_buffer_text(&answer);
    add_group(diagnosis, "launch",
              sm_text_has(tools, "has am") ? "am start -W, and the log's Fully drawn line" : NULL,
              "The phone has no `am` command.");
    add_group(
        diagnosis, "visual", capture_route(tools, patient->device->api),
        "The phone has neither screenrecord nor screencap. Film it, and use `silkmeter video`.");
    sm_buffer_destroy(&answer);
}
