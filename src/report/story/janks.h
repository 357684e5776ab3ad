#ifndef SM_REPORT_STORY_JANKS_H
#define SM_REPORT_STORY_JANKS_H

#include "report/story/ranking.h"
#include "report/story/subject.h"

enum sm_grade { SM_GRADE_NONE, SM_GRADE_SMALL_JANK, SM_GRADE_JANK, SM_GRADE_BIG_JANK };

/* Each grade's flag includes the graver ones, so they can be counted. */
static inline enum sm_grade sm_grade_of(const struct sm_timeline *timeline, size_t frame)
{
    unsigned flags = timeline->flags.items[frame];
    return (enum sm_grade)(!!(flags & SM_FRAME_SMALL_JANK) + !!(flags & SM_FRAME_JANK) +
                           !!(flags & SM_FRAME_BIG_JANK));
}

/* The key of the metric that counts the grade; "" for none. */
const char *sm_grade_key(enum sm_grade grade);

/* The frames that reached the display in a range, from `first` up to but not including `end`. */
struct sm_frame_span {
    size_t first, end;
};

struct sm_frame_span sm_frames_in(const struct sm_timeline *timeline, struct sm_range range);

/* The time during which the frame was awaited. */
struct sm_range sm_frame_wait(const struct sm_timeline *timeline, size_t frame);

enum { SM_WORST_JANKS = 10 };

/* Offers a run's janks: the score is the frame time in ms, the item the run, the index the frame.
 */
void sm_rank_janks(struct sm_ranking *worst, const struct sm_run *run, struct sm_range range);
/* The same over all of a subject's runs. */
struct sm_ranking sm_worst_janks(const struct sm_subject *subject, size_t limit);

/* What else was observed while a frame was late. It coincided; it need not be the cause. */
struct sm_clue {
    const char *kind; /* "stage", "event", "threads", "device", "clock" or "heat" */
    struct sm_phrase phrase;
};

struct sm_evidence {
    struct sm_clue items[10];
    size_t count;
};

void sm_evidence_find(struct sm_evidence *out, const struct sm_run *run, size_t frame);

#endif
