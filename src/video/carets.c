#include "video/carets.h"

enum { RECENT_SPOTS = 16 };
#define BLINK_MIN (150 * SM_MS)

int sm_speck_side_max(const struct sm_grid *grid)
{
    return SM_MAX(SM_MAX(grid->columns, grid->rows) / 14, 48 / grid->cell) + 1;
}

bool sm_speck_make(struct sm_speck *speck, struct sm_box box, const struct sm_grid *before,
                   const struct sm_grid *after)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    *speck = (struct sm_speck){.box = box, .thin = width <= 2 && height >= 2 * width};
    for (int plane = 0; plane < SM_PLANES; plane++)
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++)
                speck->shift[plane] +=
                    sm_grid_row(after, plane, y)[x] - sm_grid_row(before, plane, y)[x];
    return speck->thin || (height > width && width * after->cell <= 16);
}

static bool same_place(struct sm_box a, struct sm_box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static bool undoes(const struct sm_speck *a, const struct sm_speck *b)
{
    int64_t agreement = 0;
    for (int plane = 0; plane < SM_PLANES; plane++)
        agreement += (int64_t)a->shift[plane] * b->shift[plane];
    return agreement < 0;
}

size_t sm_spots_add(struct sm_spots *spots, int64_t t, const struct sm_speck *speck)
{
    for (size_t age = 1; age <= SM_MIN(spots->count, (size_t)RECENT_SPOTS); age++) {
        struct sm_spot *spot = &spots->items[spots->count - age];
        if (!same_place(spot->latest.box, speck->box))
            continue;
        /* Quick turns are a spinner's, unless the caret fades in and out. */
        bool in_rhythm = t - spot->t <= SM_BLINK_MAX && (speck->thin || t - spot->t >= BLINK_MIN);
        spot->blinks += in_rhythm && undoes(&spot->latest, speck);
        spot->t = t;
        bool thin = spot->latest.thin;
        spot->latest = *speck;
        spot->latest.thin |= thin;
        return spots->count - age;
    }
    sm_vector_push(spots, (struct sm_spot){.latest = *speck, .t = t});
    return spots->count - 1;
}

bool sm_spot_is_caret(const struct sm_spot *spot)
{
    return spot->blinks >= (spot->latest.thin ? 1 : 2);
}
