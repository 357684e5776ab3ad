#include "import/polls.h"

#include "base/sorted.h"
#include "dumps/records.h"

static const char layer_name[] = "saved dump";

void sm_poll_span_cover(struct sm_poll_span *span, int64_t time)
{
    span->first = span->first ? SM_MIN(span->first, time) : time;
    span->last = SM_MAX(span->last, time);
}

void sm_saved_polls_add(struct sm_saved_polls *polls, struct sm_text text)
{
    struct sm_latency poll = {0};
    while (sm_latency_next(&text, &poll)) {
        polls->rows += poll.rows;
        polls->period = poll.period ? poll.period : polls->period;
        if (!poll.frames.count)
            continue;
        sm_poll_span_cover(&polls->span, poll.frames.items[0].at);
        sm_poll_span_cover(&polls->span, sm_vector_last(&poll.frames).at);
        sm_vector_push(&polls->with_frames, (struct sm_saved_poll){poll.frames.items[0].at, poll});
        poll = (struct sm_latency){0};
    }
    sm_latency_destroy(&poll);
}

/* Polls that share no frame, as when the ring is cleared after each, meet only if there is no room
 * for a frame between them. Otherwise a stall cannot be told from frames that were not saved. */
static bool follows_on(const struct sm_latency *poll, int64_t newest)
{
    const struct sm_latency_frame *frames = poll->frames.items;
    int64_t pace = poll->frames.count > 1 ? frames[1].at - frames[0].at : poll->period;
    if (poll->frames.count > 2)
        pace = SM_MIN(pace, frames[2].at - frames[1].at);
    return frames[0].at - newest <= pace + pace / 2;
}

static const char *why_no_rate(const struct sm_saved_polls *polls)
{
    if (polls->span.first)
        return "The dump holds one frame only, and a frame time needs two.";
    if (polls->rows)
        return "No row of the dump is a frame that was shown: the layer is a container, or drew "
               "nothing. Try the app's other layers in `dumpsys SurfaceFlinger --list`.";
    return "The dump holds only the refresh period, so no layer had that name. Give --latency the "
           "exact name from `dumpsys SurfaceFlinger --list`, in quotes.";
}

const char *sm_saved_polls_write(struct sm_saved_polls *polls, struct sm_writer *writer)
{
    sm_write_info(writer, "frame_source", "SurfaceFlinger --latency");
    const char *reason = polls->span.first == polls->span.last ? why_no_rate(polls) : NULL;
    if (reason)
        sm_write_missing(writer, "frames", reason);
    if (!polls->with_frames.count) {
        sm_write(writer, &(struct sm_record){SM_RECORD_FRAMES,
                                             .frames = {layer_name, .period = polls->period}});
        return reason;
    }
    sm_vector_sort(&polls->with_frames);
    struct sm_buffer lines = {0};
    int64_t newest = 0;
    SM_EACH (saved, &polls->with_frames) {
        if (newest && !follows_on(&saved->poll, newest))
            sm_records_lost(&lines, newest, saved->first);
        sm_records_latency(&lines, &saved->poll, layer_name, SM_DRAWING_CONTINUOUS, &newest);
        sm_write_lines(writer, sm_buffer_text(&lines));
        lines.len = 0;
    }
    sm_buffer_destroy(&lines);
    return reason;
}

void sm_saved_polls_destroy(struct sm_saved_polls *polls)
{
    SM_EACH (saved, &polls->with_frames)
        sm_latency_destroy(&saved->poll);
    sm_vector_destroy(&polls->with_frames);
}
