#ifndef SM_AGENT_FRAMES_CANDIDATES_H
#define SM_AGENT_FRAMES_CANDIDATES_H

#include "dumps/latency.h"
#include "dumps/layers.h"

/* The layers that may hold an app's frames, and what their rings have shown. */

struct sm_candidate {
    char *name;
    enum sm_layer_kind kind;
    bool listed;      /* in the latest list */
    bool proven;      /* it has had a row, if only an old one */
    bool passed_over; /* it has drawn beside the surface that was followed */
    int64_t first_listed_at, read_at;

    int64_t newest; /* the last row taken, or else the time from which rows count */
    bool newest_is_row;
    struct sm_latency held;         /* frames that are taken, but not yet written or dropped */
    int64_t lost_after, lost_until; /* where the ring overflowed; both 0 if it did not */
    int64_t cut_after;              /* the last frame of a surface that is gone, or 0 */
};

struct sm_candidates {
    const char *package;
    const char *wanted; /* --layer, or NULL */
    int64_t listed_at;  /* begin with the start of the run */
    SM_VECTOR(struct sm_candidate *) all;
};

void sm_candidates_destroy(struct sm_candidates *candidates);

/* Takes in a --list that was asked for at `now`. Returns how many layers it holds in all. */
size_t sm_candidates_list(struct sm_candidates *candidates, struct sm_text list, int64_t now);

/* Forgets those that are no longer listed and hold nothing. */
void sm_candidates_prune(struct sm_candidates *candidates);

/* Holds the rows of a poll that are new, up to the time `until`. */
void sm_candidate_take(struct sm_candidate *layer, const struct sm_latency *poll, int64_t until);

/* Drops the frames that it holds up to a time. */
void sm_candidate_drop(struct sm_candidate *layer, int64_t until);

static inline bool sm_candidate_is_surface(const struct sm_candidate *layer)
{
    return layer->kind > SM_LAYER_WINDOW;
}

#endif
