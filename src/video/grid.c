#include "video/grid.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/alloc.h"

typedef uint16_t words __attribute__((vector_size(SM_LANES)));
typedef uint8_t bytes __attribute__((vector_size(SM_LANES / 2)));
enum { WORDS = SM_LANES / 2, CACHE_LINE = 64 };

void sm_grid_resize(struct sm_grid *grid, int columns, int rows)
{
    if (grid->cells && grid->columns == columns && grid->rows == rows)
        return;
    free(grid->cells);
    grid->columns = columns;
    grid->rows = rows;
    grid->stride = (columns + SM_LANES - 1) / SM_LANES * SM_LANES;
    grid->cells = sm_alloc(SM_PLANES, sm_grid_plane_size(grid));
}

void sm_grid_destroy(struct sm_grid *grid)
{
    free(grid->cells);
    *grid = (struct sm_grid){0};
}

void sm_grid_copy(struct sm_grid *to, const struct sm_grid *from)
{
    sm_grid_resize(to, from->columns, from->rows);
    to->cell = from->cell;
    to->full_range = from->full_range;
    memcpy(to->cells, from->cells, SM_PLANES * sm_grid_plane_size(from));
}

bool sm_grid_same_size(const struct sm_grid *a, const struct sm_grid *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->cell == b->cell;
}

bool sm_grid_equal(const struct sm_grid *a, const struct sm_grid *b)
{
    return sm_grid_same_size(a, b) &&
           memcmp(a->cells, b->cells, SM_PLANES * sm_grid_plane_size(a)) == 0;
}

struct blocks {
    const uint8_t *pixels;
    ptrdiff_t stride;
    int width, height; /* of one block */
};

/* Every pixel of a video passes through these, so each common size of block gets its own code. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* Eight sums, each of two columns of pixels. */
SPECIALIZED words sum_pairs(const uint8_t *pixels, ptrdiff_t stride, int height)
{
    words both = {0}, high = {0};
#pragma GCC unroll 8
    for (int y = 0; y < height; y++) {
        words pairs;
        memcpy(&pairs, pixels + y * stride, sizeof pairs);
        both += pairs;
        high += pairs >> 8;
    }
    return both + high - (high << 8);
}

SPECIALIZED words add_neighbours(words left, words right)
{
#ifdef __SSE2__ /* The sums fit 15 bits here, and SSE2 has no quick way for the shuffles below. */
    __m128i ones = _mm_set1_epi16(1);
    __m128i bias = _mm_set1_epi32(1 << 15);
    __m128i low = _mm_sub_epi32(_mm_madd_epi16((__m128i)left, ones), bias);
    __m128i high = _mm_sub_epi32(_mm_madd_epi16((__m128i)right, ones), bias);
    return (words)_mm_packs_epi32(low, high) ^ (1 << 15);
#else
    return (words){left[0], left[2], left[4], left[6], right[0], right[2], right[4], right[6]} +
           (words){left[1], left[3], left[5], left[7], right[1], right[3], right[5], right[7]};
#endif
}

/* Eight blocks at a time; the last eight may overlap those before. */
SPECIALIZED void average_blocks(uint8_t *means, int count, struct blocks row, int width, int height)
{
    for (int next = 0; next < count; next += WORDS) {
        int first = SM_MIN(next, count - WORDS);
        /* The processor does not foresee reads that hop between rows. */
        uintptr_t below = (uintptr_t)row.pixels + (uintptr_t)(height * (row.stride + next * width));
#pragma GCC unroll 8
        for (int ahead = 0; ahead < WORDS * width * height; ahead += CACHE_LINE)
            __builtin_prefetch((const void *)(below + (uintptr_t)ahead));
        words sums[WORDS] = {0};
#pragma GCC unroll 8
        for (int i = 0; i < width / 2; i++)
            sums[i] = sum_pairs(row.pixels + first * width + i * SM_LANES, row.stride, height);
#pragma GCC unroll 4
        for (int i = 0; i < width / 4; i++)
            sums[i] = add_neighbours(sums[2 * i], sums[2 * i + 1]);
#pragma GCC unroll 2
        for (int i = 0; i < width / 8; i++)
            sums[i] = add_neighbours(sums[2 * i], sums[2 * i + 1]);
        if (width == 16)
            sums[0] = add_neighbours(sums[0], sums[1]);
        unsigned area = (unsigned)(width * height);
        words mean = (sums[0] + (uint16_t)(area / 2)) >> __builtin_ctz(area);
        bytes narrow = __builtin_convertvector(mean, bytes);
        memcpy(means + first, &narrow, sizeof narrow);
    }
}

static void average_row(uint8_t *means, int count, struct blocks row)
{
    if (row.width == 8 && row.height == 8)
        average_blocks(means, count, row, 8, 8);
    else if (row.width == 4 && row.height == 4)
        average_blocks(means, count, row, 4, 4);
    else if (row.width == 2 && row.height == 2)
        average_blocks(means, count, row, 2, 2);
    else
        average_blocks(means, count, row, row.width, row.height);
}

static void average_narrow_row(uint8_t *means, int count, struct blocks row)
{
    int area = row.width * row.height;
    for (int column = 0; column < count; column++) {
        int sum = area / 2;
        for (int y = 0; y < row.height; y++)
            for (int x = 0; x < row.width; x++)
                sum += row.pixels[y * row.stride + column * row.width + x];
        means[column] = (uint8_t)(sum / area);
    }
}

static void average_plane(struct sm_grid *grid, int plane, struct blocks blocks)
{
    int width = grid->columns * blocks.width;
    for (int y = 0; y < grid->rows; y++) {
        uint8_t *means = sm_grid_row(grid, plane, y);
        if (blocks.width * blocks.height == 1)
            memcpy(means, blocks.pixels, (size_t)width);
        else if (blocks.width == 1 || grid->columns < WORDS)
            average_narrow_row(means, grid->columns, blocks);
        else
            average_row(means, grid->columns, blocks);
        blocks.pixels += blocks.height * blocks.stride;
    }
}

static void turn(struct sm_grid *to, const struct sm_grid *from, int quarter_turns)
{
    bool sideways = quarter_turns % 2;
    sm_grid_resize(to, sideways ? from->rows : from->columns,
                   sideways ? from->columns : from->rows);
    /* Where the upright picture's first cell is, and the way to the next in a row and a column. */
    ptrdiff_t down = from->stride, bottom = (from->rows - 1) * down, right = from->columns - 1;
    const ptrdiff_t walks[][3] = {
        {bottom, -down, 1}, {bottom + right, -1, -down}, {right, down, -1}};
    const ptrdiff_t *walk = walks[quarter_turns - 1];
    for (int plane = 0; plane < SM_PLANES; plane++)
        for (int y = 0; y < to->rows; y++) {
            const uint8_t *first = sm_grid_row(from, plane, 0) + walk[0] + y * walk[2];
            uint8_t *row = sm_grid_row(to, plane, y);
            for (int x = 0, columns = to->columns; x < columns; x++)
                row[x] = first[x * walk[1]];
        }
}

void sm_grid_reduce(struct sm_grid *grid, const struct sm_planes *planes, int cell,
                    int quarter_turns)
{
    struct sm_grid unturned = {0};
    struct sm_grid *target = quarter_turns ? &unturned : grid;
    sm_grid_resize(target, planes->width / cell, planes->height / cell);
    int left = quarter_turns >= 2 ? planes->width % cell : 0;
    int top = quarter_turns == 1 || quarter_turns == 2 ? planes->height % cell : 0;
    for (int plane = 0; plane < SM_PLANES; plane++) {
        int shift_x = plane ? planes->chroma_shift_x : 0;
        int shift_y = plane ? planes->chroma_shift_y : 0;
        ptrdiff_t stride = planes->stride[plane];
        const uint8_t *first = planes->data[plane] + (top >> shift_y) * stride + (left >> shift_x);
        average_plane(target, plane,
                      (struct blocks){first, stride, cell >> shift_x, cell >> shift_y});
    }
    if (quarter_turns)
        turn(grid, &unturned, quarter_turns);
    sm_grid_destroy(&unturned);
    grid->cell = cell;
    grid->full_range = planes->full_range;
}

void sm_grid_halve(struct sm_grid *to, const struct sm_grid *from)
{
    sm_grid_resize(to, from->columns / 2, from->rows / 2);
    for (int plane = 0; plane < SM_PLANES; plane++)
        average_plane(to, plane, (struct blocks){sm_grid_row(from, plane, 0), from->stride, 2, 2});
    to->cell = from->cell * 2;
    to->full_range = from->full_range;
}

int sm_grid_contrast(const struct sm_grid *grid, int plane, int x, int y)
{
    const uint8_t *cell = sm_grid_row(grid, plane, y) + x;
    const int around[] = {cell[x > 0 ? -1 : 0], cell[x + 1 < grid->columns ? 1 : 0],
                          cell[y > 0 ? -grid->stride : 0],
                          cell[y + 1 < grid->rows ? grid->stride : 0]};
    int low = *cell, high = *cell;
    for (size_t i = 0; i < SM_COUNT(around); i++) {
        low = SM_MIN(low, around[i]);
        high = SM_MAX(high, around[i]);
    }
    return high - low;
}

struct sm_box sm_box_convert(struct sm_box box, int margin, const struct sm_grid *from,
                             const struct sm_grid *to)
{
    int right = ((box.right + margin) * from->cell + to->cell - 1) / to->cell;
    int bottom = ((box.bottom + margin) * from->cell + to->cell - 1) / to->cell;
    return (struct sm_box){SM_MAX(box.left - margin, 0) * from->cell / to->cell,
                           SM_MAX(box.top - margin, 0) * from->cell / to->cell,
                           SM_MIN(right, to->columns), SM_MIN(bottom, to->rows)};
}
