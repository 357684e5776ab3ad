#include "metrics/scenes.h"

struct progress {
    struct sm_scene scene;
    int64_t opened_at;
    size_t depth; /* the same name may begin again before it ends */
};

struct resolver {
    struct sm_range run;
    struct progress *all; /* in order of first start */
    size_t count;
    struct sm_map by_name;
    SM_VECTOR(struct progress *) begun;
    struct progress *switched;
};

static int by_time_then_arrival(const void *left, const void *right)
{
    const struct sm_scene_mark *a = left;
    const struct sm_scene_mark *b = right;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void end(struct resolver *resolver, struct progress *progress, int64_t at)
{
    if (!progress || !progress->depth)
        return;
    if (resolver->switched == progress)
        resolver->switched = NULL;
    struct sm_range range = {SM_MAX(progress->opened_at, resolver->run.from),
                             SM_MIN(at, resolver->run.to)};
    if (--progress->depth == 0 && range.to > range.from)
        sm_vector_push(&progress->scene.ranges, range);
}

static struct progress *begin(struct resolver *resolver, char *name, int64_t at)
{
    struct progress *progress = sm_map_get(&resolver->by_name, sm_text_of(name));
    if (!progress) {
        if (resolver->count == SM_SCENES_MAX || !name[0])
            return NULL;
        progress = &resolver->all[resolver->count++];
        progress->scene.name = name;
        sm_map_set(&resolver->by_name, sm_text_of(name), progress);
    }
    if (progress->depth++ == 0)
        progress->opened_at = at;
    sm_vector_push(&resolver->begun, progress);
    return progress;
}

static struct progress *latest_open(struct resolver *resolver)
{
    while (resolver->begun.count && !sm_vector_last(&resolver->begun)->depth)
        resolver->begun.count--;
    return resolver->begun.count ? sm_vector_last(&resolver->begun) : NULL;
}

static void apply(struct resolver *resolver, const struct sm_scene_mark *mark)
{
    switch (mark->edge) {
    case SM_SCENE_SWITCH:
        end(resolver, resolver->switched, mark->at);
        resolver->switched = begin(resolver, mark->name, mark->at);
        break;
    case SM_SCENE_BEGIN:
        begin(resolver, mark->name, mark->at);
        break;
    case SM_SCENE_END:
        end(resolver,
            mark->name[0] ? sm_map_get(&resolver->by_name, sm_text_of(mark->name))
                          : latest_open(resolver),
            mark->at);
        break;
    }
}

void sm_scenes_resolve(struct sm_run *run)
{
    sm_scenes_clear(run);
    size_t marks = run->scene_marks.count;
    if (!marks)
        return;
    qsort(run->scene_marks.items, marks, sizeof *run->scene_marks.items, by_time_then_arrival);
    struct resolver resolver = {
        .run = run->range, .all = sm_alloc(SM_MIN(marks, SM_SCENES_MAX), sizeof *resolver.all)};
    SM_EACH (mark, &run->scene_marks)
        apply(&resolver, mark);
    for (struct progress *progress = resolver.all; progress < resolver.all + resolver.count;
         progress++) {
        progress->depth = SM_MIN(progress->depth, 1);
        end(&resolver, progress, run->range.to);
        if (progress->scene.ranges.count) {
            progress->scene.name = sm_strdup(progress->scene.name);
            sm_vector_push(&run->scenes, progress->scene);
        }
    }
    free(resolver.all);
    sm_map_destroy(&resolver.by_name);
    sm_vector_destroy(&resolver.begun);
}

void sm_scenes_clear(struct sm_run *run)
{
    SM_EACH (scene, &run->scenes) {
        free(scene->name);
        sm_vector_destroy(&scene->ranges);
    }
    sm_vector_destroy(&run->scenes);
}
