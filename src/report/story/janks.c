#include "report/story/janks.h"

#include "base/sorted.h"
#include "base/time.h"

const char *sm_grade_key(enum sm_grade grade)
{
    static const char *const keys[] = {"", "small_jank", "jank", "big_jank"};
    return keys[grade];
}

struct sm_frame_span sm_frames_in(const struct sm_timeline *timeline, struct sm_range range)
{
    size_t first = sm_vector_first_at(&timeline->at, range.from);
    size_t end = sm_vector_first_at(&timeline->at, range.to);
    return (struct sm_frame_span){first, SM_MAX(first, end)};
}

struct sm_range sm_frame_wait(const struct sm_timeline *timeline, size_t frame)
{
    int64_t shown = timeline->at.items[frame];
    return (struct sm_range){shown - sm_frame_time(timeline, frame), shown};
}

void sm_rank_janks(struct sm_ranking *worst, const struct sm_run *run, struct sm_range range)
{
    const struct sm_timeline *timeline = &run->timeline;
    struct sm_frame_span span = sm_frames_in(timeline, range);
    for (size_t i = span.first; i < span.end; i++)
        if (timeline->flags.items[i] & SM_FRAME_SMALL_JANK)
            sm_ranking_offer(worst,
                             (struct sm_ranked){sm_to_ms(sm_frame_time(timeline, i)), run, i});
}

struct sm_ranking sm_worst_janks(const struct sm_subject *subject, size_t limit)
{
    struct sm_ranking worst = {.limit = limit};
    SM_EACH (run, &subject->runs)
        sm_rank_janks(&worst, *run, (*run)->range);
    return worst;
}
