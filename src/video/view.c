#include "video/view.h"

#include <math.h>

enum { SIDE_MIN = 16, COORDINATE_MAX = 100000 };

static int cell_for(int width, int height)
{
    int side = SM_MIN(width, height);
    return side < 900 ? 4 : side < 1800 ? 8 : 16;
}

/* The tallest bars of their kind: phones with a cut-out, tablets, and phones on their side. */
static double status_bar_share(enum sm_status_bar status_bar, int width, int height)
{
    if (status_bar == SM_STATUS_BAR_ABSENT)
        return 0;
    if (height >= 1.6 * width)
        return 0.06;
    if (height >= 1.3 * width)
        return 0.035;
    if (width >= 1.9 * height && width <= 2.3 * height)
        return 0.07;
    return status_bar == SM_STATUS_BAR_PRESENT ? 0.06 : 0;
}

static struct sm_rect clip(const struct sm_view *view, const struct sm_screen_options *options,
                           struct sm_rect rect)
{
    int full_side = SM_MAX(options->full_width, options->full_height);
    double scale = full_side ? (double)SM_MAX(view->width, view->height) / full_side : 1;
    int left = SM_MIN((int)lround(rect.x * scale), view->width);
    int top = SM_MIN((int)lround(rect.y * scale), view->height);
    int right = SM_MIN((int)lround((rect.x + rect.width) * scale), view->width);
    int bottom = SM_MIN((int)lround((rect.y + rect.height) * scale), view->height);
    return (struct sm_rect){left, top, right - left, bottom - top};
}

static struct sm_box touched_cells(const struct sm_view *view, struct sm_rect rect, int margin)
{
    struct sm_box pixels = {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
    return sm_box_convert(pixels, margin, &(struct sm_grid){.cell = 1}, &view->mask);
}

/* A cell that straddles the region's edge would see what happens outside. */
static struct sm_box enclosed_cells(const struct sm_view *view, struct sm_rect rect)
{
    int cell = view->mask.cell;
    struct sm_box box = {(rect.x + cell - 1) / cell, (rect.y + cell - 1) / cell,
                         (rect.x + rect.width) / cell, (rect.y + rect.height) / cell};
    return box.left < box.right && box.top < box.bottom ? box : touched_cells(view, rect, 0);
}

static void fill(struct sm_grid *mask, struct sm_box box, uint8_t value)
{
    for (int y = box.top; y < box.bottom && box.left < box.right; y++)
        memset(sm_grid_row(mask, 0, y) + box.left, value, (size_t)(box.right - box.left));
}

bool sm_view_fit(struct sm_view *view, const struct sm_screen_options *options, int width,
                 int height, struct sm_error *err)
{
    sm_view_destroy(view);
    if (SM_MIN(width, height) < SIDE_MIN)
        return sm_fail_input(err, "A picture of %dx%d is too small: it needs %d pixels each way.",
                             width, height, SIDE_MIN);
    view->width = width;
    view->height = height;
    int cell = view->mask.cell = cell_for(width, height);
    sm_grid_resize(&view->mask, width / cell, height / cell);

    bool has_region = options->region.width > 0;
    int bar = has_region ? 0 : (int)(status_bar_share(options->status_bar, width, height) * height);
    view->hides_status_bar = bar > 0;
    view->region = has_region ? clip(view, options, options->region)
                              : (struct sm_rect){0, bar, width, height - bar};
    view->bounds = enclosed_cells(view, view->region);
    if (view->region.width && view->region.height)
        fill(&view->mask, view->bounds, 255);
    /* Compression smears a change over the pixels around it. */
    for (size_t i = 0; i < options->ignored_count; i++)
        fill(&view->mask, touched_cells(view, clip(view, options, options->ignored[i]), 4), 0);

    for (size_t i = 0; i < sm_grid_plane_size(&view->mask); i++)
        view->watched_cells += view->mask.cells[i] != 0;
    return view->watched_cells > 0 ||
           sm_fail_input(err,
                         "--region and --ignore leave nothing of the %dx%d picture to watch. "
                         "Give them as X,Y,W,H in its pixels, from the top left corner.",
                         width, height);
}

void sm_view_destroy(struct sm_view *view)
{
    sm_grid_destroy(&view->mask);
    *view = (struct sm_view){0};
}

SM_VECTOR_LOOP void blank(uint8_t *restrict cells, const uint8_t *restrict mask, size_t count)
{
    for (size_t first = 0; first < count; first += SM_LANES, cells += SM_LANES, mask += SM_LANES)
        for (int i = 0; i < SM_LANES; i++)
            cells[i] &= mask[i];
}

void sm_view_apply(const struct sm_view *view, struct sm_pyramid *pyramid)
{
    for (int plane = 0; plane < SM_PLANES; plane++)
        blank(sm_grid_row(&pyramid->levels[0], plane, 0), view->mask.cells,
              sm_grid_plane_size(&view->mask));
    for (int level = 1; level < SM_LEVELS; level++)
        sm_grid_halve(&pyramid->levels[level], &pyramid->levels[level - 1]);
}

void sm_pyramid_copy(struct sm_pyramid *to, const struct sm_pyramid *from)
{
    for (int level = 0; level < SM_LEVELS; level++)
        sm_grid_copy(&to->levels[level], &from->levels[level]);
}

void sm_pyramid_destroy(struct sm_pyramid *pyramid)
{
    for (int level = 0; level < SM_LEVELS; level++)
        sm_grid_destroy(&pyramid->levels[level]);
}

bool sm_rect_parse(struct sm_text text, struct sm_rect *out)
{
    int64_t numbers[4];
    for (size_t i = 0; i < SM_COUNT(numbers); i++)
        if ((i && !sm_text_skip(&text, ",")) || !sm_text_next_int(&text, &numbers[i]) ||
            numbers[i] < (i < 2 ? 0 : 1) || numbers[i] > COORDINATE_MAX)
            return false;
    *out = (struct sm_rect){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    return sm_text_trim(text).len == 0;
}
