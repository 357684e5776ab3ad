#include "video/difference.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"

/* More than this change of overall brightness is the screen's doing, not the light's. */
#define FLICKER_MAX 0.15
enum { FAR_APART = 40, MANY = 100 };

void sm_difference_destroy(struct sm_difference *difference)
{
    sm_grid_destroy(&difference->distances);
}

static void count(struct sm_difference *difference)
{
    /* Neighbours are often equal, and a single table would make each wait for the one before. */
    int tables[4][256] = {{0}};
    const uint8_t *cells = difference->distances.cells;
    size_t size = sm_grid_plane_size(&difference->distances);
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t eight;
        memcpy(&eight, cells + i, sizeof eight);
        if (!eight)
            continue;
#pragma GCC unroll 8
        for (size_t j = 0; j < sizeof eight; j++)
            tables[j % 4][cells[i + j]]++;
    }
    difference->peak = 0;
    for (int distance = 255; distance > 0; distance--) {
        int *at_least = &difference->at_least[distance];
        *at_least = at_least[1];
        for (size_t i = 0; i < SM_COUNT(tables); i++)
            *at_least += tables[i][distance];
        if (*at_least && !difference->peak)
            difference->peak = distance;
    }
}

SM_VECTOR_LOOP void widen(uint8_t *restrict distances, const uint8_t *restrict a,
                          const uint8_t *restrict b, size_t size)
{
    for (const uint8_t *end = a + size; a < end;
         a += SM_LANES, b += SM_LANES, distances += SM_LANES)
        for (int i = 0; i < SM_LANES; i++) {
            uint8_t high = SM_MAX(a[i], b[i]), low = SM_MIN(a[i], b[i]);
            uint8_t distance = (uint8_t)(high - low);
            distances[i] = SM_MAX(distances[i], distance);
        }
}

static void measure(struct sm_grid *distances, const struct sm_grid *before,
                    const struct sm_grid *after)
{
    sm_grid_resize(distances, after->columns, after->rows);
    distances->cell = after->cell;
    size_t size = sm_grid_plane_size(after);
    memset(distances->cells, 0, size);
    for (int plane = 0; plane < SM_PLANES; plane++)
        widen(distances->cells, sm_grid_row(before, plane, 0), sm_grid_row(after, plane, 0), size);
}

void sm_difference_take(struct sm_difference *difference, const struct sm_grid *before,
                        const struct sm_grid *after)
{
    measure(&difference->distances, before, after);
    count(difference);
}

static double brightness(const struct sm_grid *grid)
{
    uint32_t sum = 1;
    for (size_t first = 0; first < sm_grid_plane_size(grid); first += SM_LANES)
        for (int i = 0; i < SM_LANES; i++)
            sum += grid->cells[first + (size_t)i];
    return sum;
}

/* A shift moves edges that both pictures have, and flicker scales all brightness. */
static int unexplained(const struct sm_grid *before, const struct sm_grid *after, int x, int y,
                       int flicker_pct)
{
    int farthest = 0;
    for (int plane = 0; plane < SM_PLANES; plane++) {
        int value = sm_grid_row(after, plane, y)[x];
        int distance = abs(value - sm_grid_row(before, plane, y)[x]) -
                       (plane ? abs(value - 128) : value) * flicker_pct / 100;
        if (distance <= farthest)
            continue;
        int old_edge = sm_grid_contrast(before, plane, x, y);
        int new_edge = sm_grid_contrast(after, plane, x, y);
        distance -= SM_MIN(old_edge, new_edge) + SM_MAX(old_edge, new_edge) / 4;
        farthest = SM_MAX(farthest, distance);
    }
    return farthest;
}

void sm_difference_take_filmed(struct sm_difference *difference, const struct sm_grid *before,
                               const struct sm_grid *after)
{
    double flicker = fabs(brightness(after) / brightness(before) - 1);
    int flicker_pct = 2 + (int)(150 * fmin(flicker, FLICKER_MAX));
    measure(&difference->distances, before, after);
    /* Once the change is beyond doubt, the other rows need no allowance. */
    for (int y = 0, distant = 0; y < after->rows && distant < MANY; y++) {
        uint8_t *row = sm_grid_row(&difference->distances, 0, y);
        for (int x = 0; x < after->columns; x++) {
            row[x] = row[x] > 3 ? (uint8_t)unexplained(before, after, x, y, flicker_pct) : 0;
            distant += row[x] >= FAR_APART;
        }
    }
    count(difference);
}

void sm_difference_erase(struct sm_difference *difference, struct sm_box box)
{
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            sm_grid_row(&difference->distances, 0, y)[x] = 0;
    count(difference);
}

/* Noise thins out quickly: of the cells that reach some distance, few reach twice that. A real
 * change, however small, brings cells that are all about as far apart. */
bool sm_difference_stands_out(const struct sm_difference *difference, int floor)
{
    const int *at_least = difference->at_least;
    if (difference->peak >= 4 * floor)
        return true;
    for (int distance = floor; distance <= difference->peak; distance++) {
        int needed = distance >= 2 * floor ? 1 : 2 * distance >= 3 * floor ? 2 : 6;
        if (at_least[distance] >= needed && at_least[distance] * 3 >= at_least[(distance + 1) / 2])
            return true;
    }
    return false;
}

static int farthest_in(const struct sm_grid *distances, struct sm_box box, struct sm_box *cell)
{
    int farthest = -1;
    for (int y = SM_MAX(box.top, 0); y < SM_MIN(box.bottom, distances->rows); y++) {
        const uint8_t *row = sm_grid_row(distances, 0, y);
        for (int x = SM_MAX(box.left, 0); x < SM_MIN(box.right, distances->columns); x++)
            if (row[x] > farthest) {
                farthest = row[x];
                *cell = (struct sm_box){x, y, x + 1, y + 1};
            }
    }
    return farthest;
}

struct sm_box sm_difference_peak(const struct sm_difference *difference, struct sm_box within)
{
    struct sm_box cell = {0, 0, 1, 1};
    farthest_in(&difference->distances, within, &cell);
    return cell;
}

bool sm_difference_patch(const struct sm_difference *difference, struct sm_box *box, int side_max)
{
    const struct sm_grid *distances = &difference->distances;
    struct sm_box cell;
    int edge = farthest_in(distances, *box, &cell) * 2 / 5;
    while (box->right - box->left <= side_max && box->bottom - box->top <= side_max) {
        struct sm_box b = *box;
        const struct sm_box sides[] = {{b.left - 1, b.top, b.left, b.bottom},
                                       {b.left, b.top - 1, b.right, b.top},
                                       {b.right, b.top, b.right + 1, b.bottom},
                                       {b.left, b.bottom, b.right, b.bottom + 1}};
        box->left -= farthest_in(distances, sides[0], &cell) > edge;
        box->top -= farthest_in(distances, sides[1], &cell) > edge;
        box->right += farthest_in(distances, sides[2], &cell) > edge;
        box->bottom += farthest_in(distances, sides[3], &cell) > edge;
        if (memcmp(&b, box, sizeof b) == 0)
            return true;
    }
    return false;
}
