#ifndef SM_VIDEO_OUTCOME_H
#define SM_VIDEO_OUTCOME_H

#include "video/history.h"

/* What a history amounts to, from a start to an end. */
struct sm_outcome {
    const struct sm_screen_change *baseline;         /* what was shown at the start */
    SM_VECTOR(const struct sm_screen_change *) real; /* since then, up to the image of --until */
    bool complete;   /* the last of them is final: the screen rested, or showed that image */
    bool ends_on_it; /* that is presumed, because the pictures end there */
    double best_similarity;
};

/* The history must hold a picture. With `first_match`, --until takes the first picture that is
 * similar enough, and otherwise the first that is as similar as any. */
void sm_outcome_find(struct sm_outcome *outcome, const struct sm_history *history,
                     const struct sm_watched *watched, bool first_match);
void sm_outcome_destroy(struct sm_outcome *outcome);

/* Writes the figures, pictures and progress of an outcome that has a change. */
void sm_outcome_write(const struct sm_outcome *outcome, const struct sm_watched *watched,
                      struct sm_writer *writer);
void sm_write_change_picture(struct sm_writer *writer, int64_t t, const char *label,
                             const struct sm_screen_change *change);

#endif
