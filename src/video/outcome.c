#include "video/outcome.h"

#include <math.h>

#define QUIET_MIN (150 * SM_MS)
#define LAST_MOTION_MAX (2 * SM_SECOND)
#define AS_SIMILAR 0.004
enum { BEATS_OF_A_RHYTHM = 5 };

/* The time between changes if the last few came evenly, as a spinner's or a countdown's do. */
static int64_t rhythm(const struct sm_outcome *outcome)
{
    if (outcome->real.count <= BEATS_OF_A_RHYTHM)
        return 0;
    int64_t shortest = INT64_MAX, longest = 0;
    for (size_t i = outcome->real.count - BEATS_OF_A_RHYTHM; i < outcome->real.count; i++) {
        int64_t beat = outcome->real.items[i]->t - outcome->real.items[i - 1]->t;
        shortest = SM_MIN(shortest, beat);
        longest = SM_MAX(longest, beat);
    }
    return longest <= shortest + shortest / 2 ? longest : 0;
}

/* Whether the last motion is a short one that follows a pause. */
static bool ends_in_short_motion(const struct sm_outcome *outcome)
{
    int64_t last = sm_vector_last(&outcome->real)->t;
    int64_t pause = SM_MAX(QUIET_MIN, 2 * rhythm(outcome));
    for (size_t i = outcome->real.count; i-- > 0;) {
        int64_t t = outcome->real.items[i]->t;
        if (t - (i ? outcome->real.items[i - 1] : outcome->baseline)->t >= pause)
            return last - t <= LAST_MOTION_MAX;
    }
    return false;
}

static void find_rest(struct sm_outcome *outcome, const struct sm_watched *watched)
{
    int64_t still = watched->end - sm_vector_last(&outcome->real)->t;
    int64_t beat = rhythm(outcome);
    outcome->complete =
        still >= (watched->quiet ? watched->quiet : SM_MAX(QUIET_MIN, beat + beat / 8));
    if (!outcome->complete && watched->end_is_unknown)
        outcome->complete = outcome->ends_on_it = ends_in_short_motion(outcome);
}

static void find_image(struct sm_outcome *outcome, double enough, bool first_match)
{
    SM_EACH (change, &outcome->real)
        outcome->best_similarity = fmax(outcome->best_similarity, (*change)->similarity);
    if (!first_match)
        enough = fmax(enough, outcome->best_similarity - AS_SIMILAR);
    for (size_t i = 0; i < outcome->real.count && !outcome->complete; i++)
        if (outcome->real.items[i]->similarity >= enough) {
            outcome->real.count = i + 1;
            outcome->complete = true;
        }
}

void sm_outcome_find(struct sm_outcome *outcome, const struct sm_history *history,
                     const struct sm_watched *watched, bool first_match)
{
    const struct sm_screen_change *changes = history->changes.items;
    *outcome = (struct sm_outcome){.baseline = changes};
    for (size_t i = 1; i < history->changes.count && changes[i].t <= watched->end; i++) {
        if (!sm_history_is_real(history, i, watched->end))
            continue;
        if (changes[i].t <= watched->start - watched->clock_error)
            outcome->baseline = &changes[i];
        else
            sm_vector_push(&outcome->real, &changes[i]);
    }
    if (history->similar_enough > 0)
        find_image(outcome, history->similar_enough, first_match);
    else if (outcome->real.count)
        find_rest(outcome, watched);
    /* The first picture always has tiles, so this ends. */
    while (!outcome->baseline->tiles)
        outcome->baseline--;
}

void sm_outcome_destroy(struct sm_outcome *outcome)
{
    sm_vector_destroy(&outcome->real);
}
