#include "agent/frames/candidates.h"

#include "base/sorted.h"

/* Each costs a dump in every survey. */
enum { CANDIDATES_MAX = 32 };

static void free_candidate(struct sm_candidate *layer)
{
    sm_latency_destroy(&layer->held);
    free(layer->name);
    free(layer);
}

void sm_candidates_destroy(struct sm_candidates *candidates)
{
    SM_EACH (layer, &candidates->all)
        free_candidate(*layer);
    sm_vector_destroy(&candidates->all);
}

struct survey {
    size_t layers;
    bool has_window; /* of the app */
    bool has_wanted; /* by its whole name */
};

static struct survey survey_of(const struct sm_candidates *candidates, struct sm_text list)
{
    struct survey survey = {0};
    bool has_unnamed = sm_text_has(list, "SurfaceView\n");
    for (struct sm_text name; sm_layers_next(&list, &name); survey.layers++) {
        survey.has_wanted |= candidates->wanted && sm_text_is(name, candidates->wanted);
        survey.has_window |=
            has_unnamed && sm_layer_classify(name, candidates->package) == SM_LAYER_WINDOW;
    }
    return survey;
}

static enum sm_layer_kind kind_of(const struct sm_candidates *candidates,
                                  const struct survey *survey, struct sm_text name)
{
    if (candidates->wanted) {
        bool matches = survey->has_wanted ? sm_text_is(name, candidates->wanted)
                                          : sm_text_has(name, candidates->wanted);
        if (!matches)
            return SM_LAYER_FOREIGN;
        return sm_text_has(name, "SurfaceView") ? SM_LAYER_SURFACE : SM_LAYER_WINDOW;
    }
    enum sm_layer_kind kind = sm_layer_classify(name, candidates->package);
    /* Those versions list a window only while it is on screen. */
    return kind == SM_LAYER_UNNAMED_SURFACE && !survey->has_window ? SM_LAYER_FOREIGN : kind;
}

static void note_listed(struct sm_candidates *candidates, struct sm_text name,
                        enum sm_layer_kind kind, int64_t now)
{
    SM_EACH (layer, &candidates->all) {
        if (sm_text_is(name, (*layer)->name)) {
            (*layer)->listed = true;
            return;
        }
    }
    if (candidates->all.count == CANDIDATES_MAX)
        return;
    struct sm_candidate *layer = sm_alloc(1, sizeof *layer);
    *layer = (struct sm_candidate){.name = sm_text_dup(name),
                                   .kind = kind,
                                   .listed = true,
                                   .first_listed_at = now,
                                   .newest = candidates->listed_at};
    sm_vector_push(&candidates->all, layer);
}

size_t sm_candidates_list(struct sm_candidates *candidates, struct sm_text list, int64_t now)
{
    struct survey survey = survey_of(candidates, list);
    SM_EACH (layer, &candidates->all)
        (*layer)->listed = false;
    for (struct sm_text name; sm_layers_next(&list, &name);) {
        enum sm_layer_kind kind = kind_of(candidates, &survey, name);
        if (kind > SM_LAYER_CONTAINER)
            note_listed(candidates, name, kind, now);
    }
    SM_EACH (entry, &candidates->all) {
        struct sm_candidate *layer = *entry;
        if (!layer->listed && layer->newest_is_row) {
            layer->cut_after = layer->newest;
            layer->newest_is_row = false;
        }
    }
    candidates->listed_at = now;
    return survey.layers;
}

void sm_candidates_prune(struct sm_candidates *candidates)
{
    size_t kept = 0;
    SM_EACH (layer, &candidates->all) {
        if ((*layer)->listed || (*layer)->held.frames.count)
            candidates->all.items[kept++] = *layer;
        else
            free_candidate(*layer);
    }
    candidates->all.count = kept;
}

void sm_candidate_take(struct sm_candidate *layer, const struct sm_latency *poll, int64_t until)
{
    const struct sm_latency_frame *frames = poll->frames.items;
    layer->proven |= poll->frames.count > 0;
    layer->held.period = poll->period;
    if (sm_latency_overran(poll, layer->newest)) {
        layer->lost_after = layer->lost_until ? layer->lost_after : layer->newest;
        layer->lost_until = frames[0].at;
    } else if (layer->newest_is_row && poll->unused_rows &&
               (!poll->frames.count || frames[0].at > layer->newest)) {
        /* Up to Android 12 a new surface takes the name of the old one. */
        layer->cut_after = layer->newest;
        layer->newest_is_row = false;
    }
    size_t end = sm_vector_first_at(&poll->frames, until + 1);
    for (size_t i = sm_vector_first_at(&poll->frames, layer->newest + 1); i < end; i++) {
        sm_vector_push(&layer->held.frames, frames[i]);
        layer->newest = frames[i].at;
        layer->newest_is_row = true;
    }
}

void sm_candidate_drop(struct sm_candidate *layer, int64_t until)
{
    sm_vector_drop(&layer->held.frames, sm_vector_first_at(&layer->held.frames, until + 1));
    if (layer->lost_until <= until)
        layer->lost_after = layer->lost_until = 0;
}
