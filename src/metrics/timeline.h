#ifndef SM_METRICS_TIMELINE_H
#define SM_METRICS_TIMELINE_H

#include "metrics/tally.h"
#include "recording/record.h"

/* The frames of a run, and what each gap between them was. A day at 120 Hz is ten million frames,
 * so a frame is a time and two bytes of flags, and its frame time is derived. */

enum sm_frame_flag {
    /* Observed */
    SM_FRAME_CONTINUOUS = 1 << 0,
    SM_FRAME_REPORTED = 1 << 1,
    SM_FRAME_NEW_LAYER = 1 << 2,
    SM_FRAME_HAS_LAG = 1 << 3,
    SM_FRAME_LAG_CHANGED = 1 << 4,
    SM_FRAME_OBSERVED = (1 << 5) - 1,
    /* Judged. With neither of the first two, the gap before the frame was idle. */
    SM_FRAME_WHOLE_GAP = 1 << 5,
    SM_FRAME_PART_OF_GAP = 1 << 6,
    SM_FRAME_BY_CHOICE = 1 << 7,  /* a slow, steady cadence that nothing held up */
    SM_FRAME_SMALL_JANK = 1 << 8, /* each grade includes the graver ones */
    SM_FRAME_JANK = 1 << 9,
    SM_FRAME_BIG_JANK = 1 << 10,
};

/* A value that belongs to a time. */
struct sm_timed {
    int64_t at;
    int64_t value;
};

struct sm_render {
    int64_t intended; /* where the source has no times, the time of its dump */
    int64_t duration;
    float stage_ms[SM_STAGES];
    bool timed;
};

struct sm_pause {
    struct sm_range range; /* `to` is INT64_MAX while no frame has ended it */
    enum sm_pause_reason reason;
    bool until_next_frame;
};

/* Every vector is in order of time once settled. */
struct sm_timeline {
    bool observed;      /* a source was watching, so no frames means 0 */
    bool reported;      /* and it reports dropped slots itself */
    bool surface_idles; /* the app's SurfaceView draws only when something changes */
    SM_VECTOR(int64_t) at;
    SM_VECTOR(uint16_t) flags;
    SM_VECTOR(struct sm_timed) stalls;  /* frame times of the SM_FRAME_PART_OF_GAP frames */
    SM_VECTOR(struct sm_timed) periods; /* each change of the refresh period */
    SM_VECTOR(struct sm_timed) vsyncs;  /* of a page's frames */
    SM_VECTOR(struct sm_render) renders;
    SM_VECTOR(struct sm_pause) pauses;
    SM_VECTOR(int64_t) slots[SM_SLOT_KINDS];

    int64_t unjudged_from;
    char *layer;         /* of the latest frame */
    int64_t lag_periods; /* likewise */
};

/* Takes frames, renders, slots and pauses; frames before `not_before` are stale rows. */
void sm_timeline_add(struct sm_timeline *timeline, const struct sm_record *record,
                     int64_t not_before);
/* Holds for the frames that it already has, too. */
void sm_timeline_let_surface_idle(struct sm_timeline *timeline);
void sm_timeline_settle(struct sm_timeline *timeline);
/* Lets go of what came before `time`, and returns how many janks that held. */
int64_t sm_timeline_forget(struct sm_timeline *timeline, int64_t time);
void sm_timeline_destroy(struct sm_timeline *timeline);

int64_t sm_timeline_stall(const struct sm_timeline *timeline, int64_t at);

/* The frame time that ended with frame `index`; 0 if the gap before it was idle. */
static inline int64_t sm_frame_time(const struct sm_timeline *timeline, size_t index)
{
    unsigned flags = timeline->flags.items[index];
    const int64_t *at = timeline->at.items + index;
    if (flags & SM_FRAME_WHOLE_GAP)
        return at[0] - at[-1];
    return flags & SM_FRAME_PART_OF_GAP ? sm_timeline_stall(timeline, at[0]) : 0;
}

/* The refresh period at a time; 0 if unknown. */
int64_t sm_timeline_period(const struct sm_timeline *timeline, int64_t at);

int64_t sm_timeline_slots(const struct sm_timeline *timeline, enum sm_slot_kind kind,
                          struct sm_range range);

/* How frame `index` was made, or NULL. */
const struct sm_render *sm_timeline_render(const struct sm_timeline *timeline, size_t index);

struct sm_pace {
    double fps;     /* to chart for one second: 0 inside a stall, NaN if it was idle */
    int64_t active; /* how much of it lies inside frame times; the rest is idle or paused */
};

struct sm_pace sm_timeline_pace(const struct sm_timeline *timeline, struct sm_range second);

#endif
