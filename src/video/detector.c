#include "video/detector.h"

#include <math.h>

#define COARSEST (SM_LEVELS - 1)

/* The least difference that can be a change, in levels of 255, by the side of a cell. Compression
 * noise in real screen recordings stays below half of these. */
static double floor_for(int cell)
{
    return cell <= 4 ? 16 : cell <= 8 ? 11 : cell <= 16 ? 7 : 5;
}

/* A key frame redraws everything with fresh errors, and the reference has errors of its own. */
#define KEY_FRAME_CAUTION 1.4
#define REFERENCE_CAUTION 2.0
#define NOISE_MARGIN 1.3
#define NOISE_CAUTION_MAX 2.5
#define NOISE_MEMORY (4.0 * SM_SECOND)

void sm_detector_destroy(struct sm_detector *detector)
{
    sm_pyramid_destroy(&detector->reference);
    for (int level = 0; level < SM_LEVELS; level++)
        sm_difference_destroy(&detector->differences[level]);
}

static int first_level(const struct sm_detector *detector)
{
    return detector->filmed ? 1 : 0;
}

static bool stands_out(const struct sm_detector *detector, int level, double caution)
{
    const struct sm_difference *difference = &detector->differences[level];
    double floor = floor_for(difference->distances.cell);
    double above_noise = fmin(detector->noise[level] * NOISE_MARGIN, floor * NOISE_CAUTION_MAX);
    return sm_difference_stands_out(difference, (int)ceil(fmax(floor * caution, above_noise)));
}

/* The finest level that shows a change; SM_LEVELS if none does. */
static int deciding_level(const struct sm_detector *detector, double caution)
{
    int level = first_level(detector);
    while (level < SM_LEVELS && !stands_out(detector, level, caution))
        level++;
    return level;
}

/* Whether the change is one speck and nothing else. It erases the speck from the differences. */
static bool is_speck(struct sm_detector *detector, const struct sm_pyramid *before,
                     const struct sm_pyramid *after, double caution, struct sm_speck *speck)
{
    int first = first_level(detector);
    const struct sm_difference *finest = &detector->differences[first];
    const struct sm_difference *deciding =
        &detector->differences[deciding_level(detector, caution)];
    int side_max = sm_speck_side_max(&finest->distances);
    if (finest->at_least[(finest->peak + 1) / 2] > 8 * side_max && deciding == finest)
        return false;
    const struct sm_grid *cells = &deciding->distances;
    struct sm_box box =
        sm_difference_peak(deciding, (struct sm_box){0, 0, cells->columns, cells->rows});
    box = sm_difference_peak(finest, sm_box_convert(box, 0, cells, &finest->distances));
    if (!sm_difference_patch(finest, &box, side_max) ||
        !sm_speck_make(speck, box, &before->levels[first], &after->levels[first]))
        return false;
    /* A trembling bar falls into two columns as often as into one. */
    speck->thin |= detector->filmed && box.right - box.left <= 2;
    for (int level = first; level < SM_LEVELS; level++) {
        struct sm_difference *difference = &detector->differences[level];
        sm_difference_erase(difference,
                            sm_box_convert(box, 1, &finest->distances, &difference->distances));
    }
    return deciding_level(detector, caution) == SM_LEVELS;
}

static void compare(struct sm_detector *detector, const struct sm_pyramid *before,
                    const struct sm_pyramid *after, double caution, struct sm_verdict *verdict)
{
    for (int level = first_level(detector); level < SM_LEVELS; level++)
        (detector->filmed ? sm_difference_take_filmed : sm_difference_take)(
            &detector->differences[level], &before->levels[level], &after->levels[level]);
    const struct sm_difference *coarse = &detector->differences[COARSEST];
    verdict->wide = coarse->at_least[2] > coarse->distances.columns * coarse->distances.rows / 20;
    if (deciding_level(detector, caution) < SM_LEVELS)
        verdict->kind =
            is_speck(detector, before, after, caution, &verdict->speck) ? SM_SPECK : SM_CHANGED;
}

static void learn_noise(struct sm_detector *detector, int64_t elapsed)
{
    double kept = exp(-(double)SM_MIN(elapsed, 100 * SM_MS) / NOISE_MEMORY);
    for (int level = 0; level < SM_LEVELS; level++)
        detector->noise[level] =
            fmax(detector->noise[level] * kept, detector->differences[level].peak);
}

static void adopt_speck(struct sm_detector *detector, const struct sm_pyramid *picture,
                        struct sm_box speck)
{
    for (int level = 0; level < SM_LEVELS; level++) {
        const struct sm_grid *from = &picture->levels[level];
        struct sm_box box = sm_box_convert(speck, 1, &picture->levels[first_level(detector)], from);
        for (int plane = 0; plane < SM_PLANES; plane++)
            for (int y = box.top; y < box.bottom; y++)
                for (int x = box.left; x < box.right; x++)
                    sm_grid_row(&detector->reference.levels[level], plane, y)[x] =
                        sm_grid_row(from, plane, y)[x];
    }
}

/* A fade is certain only some way in, so it is dated back to its first trace, and followed to its
 * end by traces alone. */
static void follow_fade(struct sm_detector *detector, const struct sm_sight *sight,
                        struct sm_verdict *verdict)
{
    compare(detector, &detector->reference, sight->picture, REFERENCE_CAUTION, verdict);
    bool has_trace = sm_difference_stands_out(&detector->differences[COARSEST], 3);
    if (has_trace && detector->moved_at <= detector->unmoved_at)
        detector->moved_at = sight->t;
    if (!has_trace)
        detector->unmoved_at = sight->t;
    bool goes_on = has_trace && sight->t <= detector->fading_until && !sight->key_frame;
    if (verdict->kind == SM_UNCHANGED && goes_on)
        verdict->kind = SM_CHANGED;
    if (verdict->kind != SM_CHANGED || !has_trace)
        return;
    verdict->before = detector->unmoved_at;
    verdict->began = detector->moved_at;
    int64_t took = sight->t - verdict->before;
    if (goes_on || verdict->began < sight->t)
        detector->fading_until = sight->t + SM_MIN(3 * took, SM_SECOND);
}

struct sm_verdict sm_detect(struct sm_detector *detector, const struct sm_sight *sight)
{
    struct sm_verdict verdict = {.before = sight->previous_t, .began = sight->t};
    const struct sm_grid *finest = &sight->picture->levels[0];
    if (!sm_grid_same_size(&detector->reference.levels[0], finest)) {
        verdict.kind = SM_CHANGED;
    } else if (detector->filmed) {
        compare(detector, &detector->reference, sight->picture, REFERENCE_CAUTION, &verdict);
    } else if (sm_grid_equal(&sight->previous->levels[0], finest)) {
        if (detector->moved_at <= detector->unmoved_at)
            detector->unmoved_at = sight->t;
    } else {
        compare(detector, sight->previous, sight->picture, sight->key_frame ? KEY_FRAME_CAUTION : 1,
                &verdict);
        verdict.stirred_cells = detector->differences[0].at_least[1];
        if (verdict.kind == SM_UNCHANGED) {
            learn_noise(detector, sight->t - sight->previous_t);
            follow_fade(detector, sight, &verdict);
        }
    }
    if (verdict.kind == SM_SPECK)
        adopt_speck(detector, sight->picture, verdict.speck.box);
    if (verdict.kind == SM_CHANGED) {
        sm_pyramid_copy(&detector->reference, sight->picture);
        detector->moved_at = detector->unmoved_at = sight->t;
    }
    return verdict;
}
