#include "base/json_writer.h"
#include "base/time.h"
#include "report/charts/charts.h"
#include "report/charts/column.h"
#include "report/story/janks.h"

/* A float holds no time of day to a millisecond, so each frame gives its distance from the last. */
#define TICK (100 * SM_US)
/* Even in a thinned run, every frame this near to one of the worst janks is kept. */
#define AROUND_JANK (5 * SM_SECOND)

struct frames {
    const struct sm_run *run;
    struct sm_column ticks, times, grades;
    int64_t reached; /* the sum of the ticks */
};

static void keep(struct frames *frames, size_t index)
{
    const struct sm_timeline *timeline = &frames->run->timeline;
    int64_t tick = (timeline->at.items[index] - frames->run->range.from) / TICK;
    float distance = (float)(tick - frames->reached);
    frames->reached += (int64_t)distance;
    sm_vector_push(&frames->ticks, distance);
    sm_vector_push(&frames->times, sm_column_round(sm_to_ms(sm_frame_time(timeline, index))));
    sm_vector_push(&frames->grades, (float)sm_grade_of(timeline, index));
}

/* The slowest frame, and the gravest jank too where that is another. */
static void keep_worst(struct frames *frames, struct sm_frame_span span)
{
    const struct sm_timeline *timeline = &frames->run->timeline;
    size_t slowest = span.first, gravest = span.first;
    int64_t longest = 0;
    for (size_t i = span.first; i < span.end; i++) {
        int64_t time = sm_frame_time(timeline, i);
        if (time > longest) {
            longest = time;
            slowest = i;
        }
        if ((timeline->flags.items[i] & SM_FRAME_SMALL_JANK) &&
            sm_grade_of(timeline, i) > sm_grade_of(timeline, gravest))
            gravest = i;
    }
    if (!longest)
        return;
    if (sm_grade_of(timeline, gravest) <= sm_grade_of(timeline, slowest))
        gravest = slowest;
    keep(frames, SM_MIN(slowest, gravest));
    if (gravest != slowest)
        keep(frames, SM_MAX(slowest, gravest));
}

static bool is_near(const struct sm_ranking *janks, const struct sm_timeline *timeline,
                    size_t index)
{
    SM_EACH (jank, janks) {
        struct sm_range wait = sm_frame_wait(timeline, jank->index);
        int64_t at = timeline->at.items[index];
        if (at > wait.from - AROUND_JANK && at < wait.to + AROUND_JANK)
            return true;
    }
    return false;
}

void sm_charts_json_frames(struct sm_buffer *out, const struct sm_charted *charted)
{
    const struct sm_timeline *timeline = &charted->run->timeline;
    struct sm_frame_span span = sm_frames_in(timeline, sm_charted_range(charted));
    size_t stride = (span.end - span.first) / charted->max_frames + 1;
    struct sm_ranking janks = {.limit = SM_WORST_JANKS};
    if (stride > 1)
        sm_rank_janks(&janks, charted->run, sm_charted_range(charted));

    struct frames frames = {charted->run};
    for (size_t first = span.first, end; first < span.end; first = end) {
        end = SM_MIN(first + (is_near(&janks, timeline, first) ? 1 : stride), span.end);
        keep_worst(&frames, (struct sm_frame_span){first, end});
    }

    sm_json_open(out, "frames", '{');
    sm_json_int(out, "stride", (int64_t)stride);
    sm_json_number(out, "tick", sm_to_seconds(TICK));
    sm_column_json(out, "ticks", &frames.ticks);
    sm_column_json(out, "times", &frames.times);
    sm_column_json(out, "grades", &frames.grades);
    sm_json_open(out, "gradeNames", '[');
    for (enum sm_grade grade = SM_GRADE_SMALL_JANK; grade <= SM_GRADE_BIG_JANK; grade++)
        sm_phrase_json(out, NULL, sm_phrase_of(sm_metric_find(sm_grade_key(grade))->label));
    sm_json_close(out, ']');
    sm_json_close(out, '}');
    sm_vector_destroy(&frames.ticks);
    sm_vector_destroy(&frames.times);
    sm_vector_destroy(&frames.grades);
}
