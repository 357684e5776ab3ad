#ifndef SM_VIDEO_GRID_H
#define SM_VIDEO_GRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SM_PLANES = 3 }; /* brightness and two of colour */
enum { SM_LANES = 16 }; /* rows are padded to this, so that loops over them become vector code */

/* GCC forgets `restrict` when it inlines, and then leaves the loop scalar. */
#define SM_VECTOR_LOOP static __attribute__((noinline))

/* A picture reduced to the means of square cells. All zeros is empty. */
struct sm_grid {
    int columns, rows;
    int stride;
    int cell; /* its side, in pixels */
    bool full_range;
    uint8_t *cells;
};

/* Cells from `left` and `top` up to, but without, `right` and `bottom`. */
struct sm_box {
    int left, top, right, bottom;
};

/* 8-bit planar YUV pixels. */
struct sm_planes {
    const uint8_t *data[SM_PLANES];
    int stride[SM_PLANES];
    int width, height;
    int chroma_shift_x, chroma_shift_y; /* 0 or 1 */
    bool full_range;
};

static inline size_t sm_grid_plane_size(const struct sm_grid *grid)
{
    return (size_t)grid->stride * (size_t)grid->rows;
}

static inline uint8_t *sm_grid_row(const struct sm_grid *grid, int plane, int y)
{
    return grid->cells + ((size_t)plane * (size_t)grid->rows + (size_t)y) * (size_t)grid->stride;
}

/* Keeps the cells if the size stays, and zeroes them otherwise. */
void sm_grid_resize(struct sm_grid *grid, int columns, int rows);
void sm_grid_destroy(struct sm_grid *grid);
void sm_grid_copy(struct sm_grid *to, const struct sm_grid *from);
bool sm_grid_same_size(const struct sm_grid *a, const struct sm_grid *b);
bool sm_grid_equal(const struct sm_grid *a, const struct sm_grid *b);

/* `cell` is 2, 4, 8 or 16. Pixels beyond the last whole cell of the upright picture are left out.
 */
void sm_grid_reduce(struct sm_grid *grid, const struct sm_planes *planes, int cell,
                    int quarter_turns);
/* Cells of twice the side. */
void sm_grid_halve(struct sm_grid *to, const struct sm_grid *from);

/* The difference between the highest and the lowest of a cell and its four neighbours. */
int sm_grid_contrast(const struct sm_grid *grid, int plane, int x, int y);

/* The cells of `to` that touch a box of `from`'s cells widened by `margin` of them. */
struct sm_box sm_box_convert(struct sm_box box, int margin, const struct sm_grid *from,
                             const struct sm_grid *to);

#endif
