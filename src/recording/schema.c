#include "recording/schema.h"

static const char *const drawings[] = {"on_demand", "continuous", "reported", NULL};
static const char *const slot_kinds[] = {"dropped", "flagged", "partial", "main_frame", NULL};
const char *const sm_scene_edge_names[] = {"switch", "begin", "end", NULL};
static const char *const pause_reasons[] = {"no_layer",   "background", "screen_off", "restart",
                                            "navigation", "lost",       "offline",    NULL};

/* clang-format off */
#define FIELD(name, member, kind) {name, offsetof(struct sm_record, member), SM_FIELD_##kind, NULL}
#define CHOICE(name, member, names) {name, offsetof(struct sm_record, member), SM_FIELD_CHOICE, names}
#define STAGE(name, stage) FIELD(name, renders.stages[SM_STAGE_##stage], INTS)
#define SAMPLE {FIELD("of", sample.of, STRING), FIELD("values", sample.values, VALUES)}

const struct sm_schema sm_schemas[SM_RECORD_TYPES] = {
    [SM_RECORD_HEADER] = {"header", {FIELD("format", header.format, INT),
                                     FIELD("tool", header.tool, STRING)}},
    [SM_RECORD_RUN] = {"run", {FIELD("kind", run.kind, STRING),
                               FIELD("scenario", run.scenario, STRING),
                               FIELD("unix_ms", run.unix_ms, INT)}},
    [SM_RECORD_END] = {.name = "end"},
    [SM_RECORD_CLOCK] = {"clock", {FIELD("shift", clock.shift, INT)}},
    [SM_RECORD_INFO] = {"info", {FIELD("key", info.key, STRING),
                                 FIELD("value", info.value, STRING)}},
    [SM_RECORD_MISSING] = {"missing", {FIELD("key", info.key, STRING),
                                       FIELD("reason", info.value, STRING)}},
    [SM_RECORD_WATCHING] = {"watching", {FIELD("kind", info.key, STRING)}},
    [SM_RECORD_FRAMES] = {"frames", {FIELD("layer", frames.layer, STRING),
                                     CHOICE("drawing", frames.drawing, drawings),
                                     FIELD("period", frames.period, INT),
                                     FIELD("at", frames.at, TIMES),
                                     FIELD("lag", frames.lag, INTS),
                                     FIELD("vsync", frames.vsync, TIMES)}},
    [SM_RECORD_RENDERS] = {"renders", {STAGE("delay", DELAY), STAGE("input", INPUT),
                                       STAGE("animation", ANIMATION), STAGE("layout", LAYOUT),
                                       STAGE("draw", DRAW), STAGE("sync", SYNC),
                                       STAGE("commands", COMMANDS), STAGE("swap", SWAP),
                                       FIELD("intended", renders.intended, TIMES)}},
    [SM_RECORD_SLOTS] = {"slots", {CHOICE("kind", slots.kind, slot_kinds),
                                   FIELD("at", slots.at, TIMES)}},
    [SM_RECORD_PAUSE] = {"pause", {CHOICE("reason", pause.reason, pause_reasons),
                                   FIELD("until", pause.until, TIME)}},
    [SM_RECORD_SAMPLE] = {"sample", SAMPLE},
    [SM_RECORD_COUNTERS] = {"counters", SAMPLE},
    [SM_RECORD_RESULT] = {"result", SAMPLE},
    [SM_RECORD_APP_VALUES] = {"app_values", SAMPLE},
    [SM_RECORD_EXIT] = {"exit", {FIELD("of", sample.of, STRING)}},
    [SM_RECORD_THREAD] = {"thread", {FIELD("of", thread.of, STRING),
                                     FIELD("tid", thread.tid, INT),
                                     FIELD("name", thread.name, STRING),
                                     FIELD("ticks", thread.ticks, INT),
                                     FIELD("renamed", thread.renamed, BOOL)}},
    [SM_RECORD_THREADS] = {"threads", {FIELD("tids", threads.tids, INTS),
                                       FIELD("ticks", threads.ticks, INTS)}},
    [SM_RECORD_SCENE] = {"scene", {FIELD("name", scene.name, STRING),
                                   CHOICE("edge", scene.edge, sm_scene_edge_names)}},
    [SM_RECORD_EVENT] = {"event", {FIELD("kind", event.kind, STRING),
                                   FIELD("text", event.text, STRING),
                                   FIELD("duration", event.duration, INT),
                                   FIELD("value", event.value, NUMBER)}},
    [SM_RECORD_PICTURE] = {"picture", {FIELD("label", picture.label, STRING),
                                       FIELD("jpeg", picture.jpeg_base64, STRING)}},
};
/* clang-format on */

const char *sm_stage_name(enum sm_stage stage)
{
    return sm_schemas[SM_RECORD_RENDERS].fields[stage].name;
}

const char *sm_pause_reason_name(enum sm_pause_reason reason)
{
    return pause_reasons[reason];
}
