#include "report/story/scene_walk.h"

/* Of two that begin together the longer is the outer, so it must begin first. */
static int latest_first(const void *left, const void *right)
{
    struct sm_range a = ((const struct sm_stretch *)left)->range;
    struct sm_range b = ((const struct sm_stretch *)right)->range;
    if (a.from != b.from)
        return a.from < b.from ? 1 : -1;
    return (a.to > b.to) - (a.to < b.to);
}

struct sm_scene_walk sm_scene_walk_of(const struct sm_run *run)
{
    struct sm_scene_walk walk = {0};
    SM_EACH (scene, &run->scenes)
        SM_EACH (range, &scene->ranges)
            sm_vector_push(&walk.ahead, (struct sm_stretch){*range, scene->name});
    if (walk.ahead.count)
        qsort(walk.ahead.items, walk.ahead.count, sizeof *walk.ahead.items, latest_first);
    return walk;
}

void sm_scene_walk_destroy(struct sm_scene_walk *walk)
{
    sm_vector_destroy(&walk->ahead);
    sm_vector_destroy(&walk->begun);
}

const char *sm_scene_walk_to(struct sm_scene_walk *walk, int64_t at)
{
    for (; walk->ahead.count && sm_vector_last(&walk->ahead).range.from <= at; walk->ahead.count--)
        sm_vector_push(&walk->begun, sm_vector_last(&walk->ahead));
    while (walk->begun.count && sm_vector_last(&walk->begun).range.to <= at)
        walk->begun.count--;
    return walk->begun.count ? sm_vector_last(&walk->begun).name : "";
}

const char *sm_scene_at(const struct sm_run *run, int64_t at)
{
    struct sm_scene_walk walk = sm_scene_walk_of(run);
    const char *name = sm_scene_walk_to(&walk, at);
    sm_scene_walk_destroy(&walk);
    return name;
}
