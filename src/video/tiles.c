#include "video/tiles.h"

enum { ALIKE = 3, NOISE_MAX = 10 };

/* The cells of a tile along one axis. Tiles share cells where there are too few. */
static void span(int from, int to, int tile, int *first, int *end)
{
    *first = from + (to - from) * tile / SM_TILES_A_SIDE;
    *end = SM_MAX(from + (to - from) * (tile + 1) / SM_TILES_A_SIDE, *first + 1);
    *end = SM_MIN(*end, to);
}

struct sm_tiles *sm_tiles_new(const struct sm_view *view, const struct sm_pyramid *picture)
{
    const struct sm_grid *grid = &picture->levels[SM_LEVELS - 1];
    struct sm_box bounds = sm_box_convert(view->bounds, 0, &view->mask, grid);
    struct sm_tiles *tiles = sm_alloc(1, sizeof *tiles);
    for (int i = 0; i < SM_TILES; i++) {
        struct sm_box box;
        span(bounds.left, bounds.right, i % SM_TILES_A_SIDE, &box.left, &box.right);
        span(bounds.top, bounds.bottom, i / SM_TILES_A_SIDE, &box.top, &box.bottom);
        int area = (box.right - box.left) * (box.bottom - box.top);
        for (int plane = 0; plane < SM_PLANES && area > 0; plane++) {
            int sum = 0;
            for (int y = box.top; y < box.bottom; y++)
                for (int x = box.left; x < box.right; x++)
                    sum += sm_grid_row(grid, plane, y)[x];
            tiles->means[i][plane] = (uint8_t)(sum / area);
        }
    }
    return tiles;
}

static int distance(const uint8_t *a, const uint8_t *b)
{
    int farthest = 0;
    for (int plane = 0; plane < SM_PLANES; plane++)
        farthest = SM_MAX(farthest, abs(a[plane] - b[plane]));
    return farthest;
}

double sm_tiles_progress(const struct sm_tiles *first, const struct sm_tiles *now,
                         const struct sm_tiles *last)
{
    int longest_way = 0, changing = 0, done = 0;
    for (int i = 0; i < SM_TILES; i++)
        longest_way = SM_MAX(longest_way, distance(first->means[i], last->means[i]));
    /* Beside a strong change, faint differences are more likely the encoder's. */
    int noise = SM_MAX(ALIKE, SM_MIN(longest_way / 6, NOISE_MAX));
    for (int i = 0; i < SM_TILES; i++) {
        int way = distance(first->means[i], last->means[i]);
        if (way <= noise)
            continue;
        changing++;
        done += distance(now->means[i], last->means[i]) <= SM_MIN(noise, way / 3);
    }
    return changing ? (double)done / changing : 0;
}
