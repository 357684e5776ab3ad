#ifndef SM_RECORDING_RECORD_H
#define SM_RECORDING_RECORD_H

#include "base/buffer.h"

/* The observations that a recording holds, one JSON line each (docs/recording-format.md).
 * A record borrows everything that it points to. A field that is 0, NULL or empty is not written,
 * and the reader gives "" for a string that was left out. Times are on the source's own monotonic
 * clock. Records may come late, but those of one series come in order of time. */

#define SM_FORMAT_VERSION 1

/* Limits of the reader; a line beyond them counts as damaged. */
#define SM_RECORD_LINE_MAX ((size_t)8 << 20)
#define SM_RECORD_TIME_MAX (INT64_C(1) << 61)
#define SM_RECORD_NUMBER_MAX 1e30

struct sm_ints {
    const int64_t *items;
    size_t count;
};

/* `name` is a series, or "series:subject" for one core, interface or the like among several.
 * The subjects of a series are added up. */
struct sm_value {
    const char *name;
    double value;
};

struct sm_values {
    const struct sm_value *items;
    size_t count;
};

/* .values = SM_VALUES({"pss_kb", 1200}, {"uss_kb", 900}) */
#define SM_VALUES(...) \
    { \
        (const struct sm_value[]){__VA_ARGS__}, SM_COUNT(((const struct sm_value[]){__VA_ARGS__})) \
    }

/* What a gap between two frames means. */
enum sm_drawing {
    SM_DRAWING_ON_DEMAND,  /* a window: idle or stalled, as `renders` show */
    SM_DRAWING_CONTINUOUS, /* a SurfaceView: stalled, unless a `pause` covers it */
    SM_DRAWING_REPORTED,   /* a page: stalled only where `slots` were dropped */
};

enum sm_slot_kind {
    SM_SLOT_DROPPED,
    SM_SLOT_FLAGGED,    /* those of the dropped that the browser says affect smoothness */
    SM_SLOT_PARTIAL,    /* shown without the main thread's update */
    SM_SLOT_MAIN_FRAME, /* answered by the page's main thread */
    SM_SLOT_KINDS
};

/* The stages of a window's frame, between gfxinfo's columns. */
enum sm_stage {
    SM_STAGE_DELAY,     /* IntendedVsync to HandleInputStart: the UI thread was busy */
    SM_STAGE_INPUT,     /* to AnimationStart */
    SM_STAGE_ANIMATION, /* to PerformTraversalsStart */
    SM_STAGE_LAYOUT,    /* to DrawStart */
    SM_STAGE_DRAW,      /* to SyncStart */
    SM_STAGE_SYNC,      /* to IssueDrawCommandsStart */
    SM_STAGE_COMMANDS,  /* to SwapBuffers */
    SM_STAGE_SWAP,      /* to FrameCompleted, the GPU included */
    SM_STAGES
};

enum sm_pause_reason {
    SM_PAUSE_NO_LAYER, /* the surface is gone */
    SM_PAUSE_BACKGROUND,
    SM_PAUSE_SCREEN_OFF,
    SM_PAUSE_RESTART,
    SM_PAUSE_NAVIGATION,
    SM_PAUSE_LOST,    /* frames were shown that silkmeter missed */
    SM_PAUSE_OFFLINE, /* nothing at all was observed: a reboot, a killed agent, a full buffer */
};

enum sm_scene_edge {
    SM_SCENE_SWITCH, /* begins, and ends the scene that the last switch began */
    SM_SCENE_BEGIN,  /* begins beside those that are open */
    SM_SCENE_END,    /* with no name, ends the scene that began last */
};

/* By edge, ending in NULL. */
extern const char *const sm_scene_edge_names[];

enum sm_record_type {
    SM_RECORD_HEADER,
    SM_RECORD_RUN,      /* begins a run at `t`; frames and events before `t` do not count */
    SM_RECORD_END,      /* ends it at `t`; without this it ends at its latest record */
    SM_RECORD_CLOCK,    /* after a reboot: `shift` is added to all later times of this run */
    SM_RECORD_INFO,     /* a later value replaces an earlier one */
    SM_RECORD_MISSING,  /* why a metric or a group of metrics has no value, should it have none */
    SM_RECORD_WATCHING, /* events of a kind are being observed, so finding none means 0 */
    SM_RECORD_FRAMES,
    SM_RECORD_RENDERS,
    SM_RECORD_SLOTS,
    SM_RECORD_PAUSE,
    SM_RECORD_SAMPLE,     /* levels, each holding until its next sample */
    SM_RECORD_COUNTERS,   /* running totals; the first reading of each is its baseline */
    SM_RECORD_RESULT,     /* one-off figures, under their metric keys */
    SM_RECORD_APP_VALUES, /* one-off figures that the app named; each becomes a metric */
    SM_RECORD_EXIT,       /* the subject `of` is gone, and its levels with it */
    SM_RECORD_THREAD,
    SM_RECORD_THREADS,
    SM_RECORD_SCENE,
    SM_RECORD_EVENT,
    SM_RECORD_PICTURE,
    SM_RECORD_TYPES
};

struct sm_record {
    enum sm_record_type type;
    int64_t t;
    union {
        struct {
            int64_t format;
            const char *tool;
        } header;
        struct {
            /* "app", "page", "launch", "respond", "video" or "dump": which metrics to expect */
            const char *kind;
            const char *scenario; /* runs of one scenario are repeats of each other */
            int64_t unix_ms;
        } run;
        struct {
            int64_t shift;
        } clock;
        /* Also `missing` (a metric's key or group, and the reason) and `watching` (key only). */
        struct {
            const char *key;
            const char *value;
        } info;
        /* An empty batch says that frames are being observed, and gives the period. */
        struct {
            const char *layer; /* frames of several layers at one time are one frame */
            enum sm_drawing drawing;
            int64_t period;       /* of the display; 0 if unknown or unchanged */
            struct sm_ints at;    /* when each reached the display, ascending */
            struct sm_ints lag;   /* optional: --latency's column 3 less column 1, 0 if invalid */
            struct sm_ints vsync; /* pages: the latest vsync that each frame answers */
        } frames;
        /* How a window's frames were made, each frame once. Stages are durations. */
        struct {
            struct sm_ints intended;          /* IntendedVsync; empty if the source has no times */
            struct sm_ints stages[SM_STAGES]; /* each empty or one value a frame */
        } renders;
        struct {
            enum sm_slot_kind kind;
            struct sm_ints at; /* vsync times */
        } slots;
        /* No gap that overlaps a pause is a frame time. */
        struct {
            enum sm_pause_reason reason;
            int64_t until; /* 0: until the next frame */
        } pause;
        /* `sample`, `counters`, `result`, `app_values` and `exit`. A metric that is sampled or
         * counted has a series under its own key. Other series, all of one tick under one `t`:
         *   counters  total_ticks (all cores, offline ones as idle), busy_ticks,
         *             cpu_ticks (of each process; 0 first if it began during the run),
         *             overhead_ticks (of the agent)
         *   sample    cores, clock_khz:cpuN (0 while offline), max_clock_khz:cpuN,
         *             visual_progress_pct */
        struct {
            const char *of; /* the subject of all the values, such as "com.example (1234)" */
            struct sm_values values;
        } sample;
        /* Starts a thread's counter at `ticks`, or only renames it. */
        struct {
            const char *of; /* its process */
            int64_t tid;
            const char *name;
            int64_t ticks;
            bool renamed;
        } thread;
        /* Running totals that changed, after this tick's total_ticks and under the same `t`. */
        struct {
            struct sm_ints tids;
            struct sm_ints ticks;
        } threads;
        struct {
            const char *name;
            enum sm_scene_edge edge;
        } scene;
        /* Kinds that metrics read: restart, crash, anr; long_task, input and scroll_input (each
         * with a duration); layout_shift (with a value); navigation. Reports also show gc,
         * skipped_frames (with a value), dialog, touch, and any other kind by its text. */
        struct {
            const char *kind;
            const char *text;
            int64_t duration;
            double value;
        } event;
        /* A deciding frame: "start", "first_change", "stage" or "last_change". */
        struct {
            const char *label;
            const char *jpeg_base64;
        } picture;
    };
};

/* Appends the record's line, with its line feed. */
void sm_record_encode(struct sm_buffer *out, const struct sm_record *record);

/* The names that a recording uses. */
const char *sm_stage_name(enum sm_stage stage);
const char *sm_pause_reason_name(enum sm_pause_reason reason);

#endif
