#ifndef SM_WEB_TRACE_FRAMES_H
#define SM_WEB_TRACE_FRAMES_H

#include "recording/writer.h"
#include "web/trace/identity.h"
#include "web/trace/spans.h"

/* What the compositors of a trace reported. All zeros is empty. */

struct sm_tree_tick {
    int64_t at;
    size_t stream;
};

struct sm_tree_ticks {
    struct sm_tree_tick *items;
    size_t count;
    size_t capacity;
};

struct sm_trace_frames {
    SM_VECTOR(struct sm_frame_stream *) streams; /* one a layer tree and source of vsyncs */
    struct sm_map streams_by_key;
    struct sm_spans reports;
    struct sm_tree_ticks draws;
    struct sm_tree_ticks main_frames;
};

void sm_trace_frames_add(struct sm_trace_frames *frames, const struct sm_trace_event *event);

/* The renderer process that drew most; false if none drew. */
bool sm_trace_frames_busiest(const struct sm_trace_frames *frames,
                             const struct sm_trace_identity *identity, int32_t *pid);

/* Writes the page's frames and slots. False if the trace has no frame events of the page.
 * *period is set if the trace tells it. */
bool sm_trace_frames_write(struct sm_trace_frames *frames, const struct sm_trace_identity *identity,
                           struct sm_writer *writer, int64_t *period);

/* Leaves it empty. */
void sm_trace_frames_destroy(struct sm_trace_frames *frames);

#endif
