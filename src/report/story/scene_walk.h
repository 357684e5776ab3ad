#ifndef SM_REPORT_STORY_SCENE_WALK_H
#define SM_REPORT_STORY_SCENE_WALK_H

#include "metrics/run.h"

/* Names the scene at each of a series of times, at a cost that does not grow with the scenes. */

struct sm_stretch {
    struct sm_range range;
    const char *name;
};

struct sm_scene_walk {
    SM_VECTOR(struct sm_stretch) ahead; /* the next to begin is last */
    SM_VECTOR(struct sm_stretch) begun;
};

struct sm_scene_walk sm_scene_walk_of(const struct sm_run *run);
void sm_scene_walk_destroy(struct sm_scene_walk *walk);

/* The innermost scene that is open at `at`, or "". Times must not go back. */
const char *sm_scene_walk_to(struct sm_scene_walk *walk, int64_t at);

/* The same for a single time. */
const char *sm_scene_at(const struct sm_run *run, int64_t at);

#endif
