#include "web/trace/measures.h"

#include "base/sorted.h"

/* Frameworks and tag managers measure thousands of trifles, so only the longest become scenes. */
enum { SCENES_MAX = 32 };
/* Bounds the memory that such a page can take. */
enum { EDGES_MAX = 200000 };

struct span {
    int64_t from, to;
};

struct measure {
    int64_t negated_total; /* first, so that sorting puts the longest in front */
    const char *name;
    int depth;
    int64_t opened;
    SM_VECTOR(struct span) spans;
};

struct measures {
    struct measure *items;
    size_t count;
    size_t capacity;
};

void sm_trace_measures_add(struct sm_moments *edges, struct sm_trace_context *context,
                           const struct sm_trace_event *event)
{
    if (edges->count == EDGES_MAX || !event->name.len)
        return;
    struct sm_moment *edge = sm_moments_add(edges, event);
    edge->text = sm_moment_text(context, event->name);
    edge->value = event->phase == 'b' ? 1 : -1;
}

/* Spans of one name that overlap become one. The depth may dip below 0 within a microsecond. */
static void take_edge(struct measure *measure, const struct sm_moment *edge)
{
    if (edge->value > 0) {
        if (measure->depth++ == 0)
            measure->opened = edge->at;
    } else if (--measure->depth == 0 && edge->at > measure->opened) {
        sm_vector_push(&measure->spans, (struct span){measure->opened, edge->at});
        measure->negated_total -= edge->at - measure->opened;
    }
}

static void gather(struct sm_moments *edges, const struct sm_trace_context *context,
                   struct measures *out)
{
    struct sm_map places = {0};
    sm_vector_sort(edges);
    SM_EACH (edge, edges) {
        if (!sm_moment_is_on_page(context, edge))
            continue;
        size_t place = (uintptr_t)sm_map_get(&places, SM_MAP_KEY(edge->text));
        if (!place || !out->items) {
            sm_vector_push(out, (struct measure){.name = edge->text});
            place = out->count;
            sm_map_set(&places, SM_MAP_KEY(edge->text), (void *)(uintptr_t)place);
        }
        take_edge(&out->items[place - 1], edge);
    }
    sm_map_destroy(&places);
}

static void write_scene(struct sm_writer *writer, const struct measure *measure)
{
    SM_EACH (span, &measure->spans) {
        sm_write(writer, &(struct sm_record){SM_RECORD_SCENE, span->from,
                                             .scene = {measure->name, SM_SCENE_BEGIN}});
        sm_write(writer, &(struct sm_record){SM_RECORD_SCENE, span->to,
                                             .scene = {measure->name, SM_SCENE_END}});
    }
}

void sm_trace_measures_write(struct sm_moments *edges, const struct sm_trace_context *context,
                             struct sm_writer *writer)
{
    struct measures measures = {0};
    gather(edges, context, &measures);
    sm_vector_sort(&measures);
    SM_EACH (measure, &measures) {
        if (measure - measures.items < SCENES_MAX)
            write_scene(writer, measure);
        sm_vector_destroy(&measure->spans);
    }
    if (measures.count > SCENES_MAX || edges->count == EDGES_MAX)
        sm_write_info(writer, "note_measures",
                      "The page made many performance.measure() calls. Of the first 100,000, the "
                      "32 names that took longest are scenes.");
    sm_vector_destroy(&measures);
}
