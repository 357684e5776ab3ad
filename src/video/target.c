#include "video/target.h"

#include <math.h>

#include "base/file.h"
#include "video/pixels.h"

#define IMAGE_BYTES_MAX ((size_t)128 << 20)
enum { ALIKE = 12 };

bool sm_target_load(struct sm_target *target, const char *path, struct sm_error *err)
{
    target->path = path;
    struct sm_buffer bytes = {0};
    bool loaded = sm_file_read(path, IMAGE_BYTES_MAX, &bytes, err) &&
                  (sm_codec_decode_image(&target->image, sm_buffer_text(&bytes), err) ||
                   sm_fail_input(err, "%s: %s Give --until a screenshot.", path, err->text));
    sm_buffer_destroy(&bytes);
    return loaded;
}

void sm_target_destroy(struct sm_target *target)
{
    sm_codec_close(&target->image);
    sm_pyramid_destroy(&target->picture);
}

static double shape_mismatch(const AVFrame *image, struct sm_rect rect)
{
    return fabs(log((double)image->width * rect.height / ((double)image->height * rect.width)));
}

static void find_background(struct sm_target *target, const struct sm_view *view)
{
    const struct sm_grid *grid = &target->picture.levels[0];
    for (int plane = 0; plane < SM_PLANES; plane++) {
        int counts[256] = {0};
        const uint8_t *cells = sm_grid_row(grid, plane, 0);
        uint8_t *commonest = &target->background[plane];
        for (size_t i = 0; i < sm_grid_plane_size(grid); i++)
            if (view->mask.cells[i] && ++counts[cells[i]] > counts[*commonest])
                *commonest = cells[i];
    }
}

bool sm_target_fit(struct sm_target *target, const struct sm_view *view, const AVFrame *like,
                   bool full_range, struct sm_error *err)
{
    const AVFrame *image = target->image.frame;
    struct sm_rect part = {0, 0, view->width, view->height};
    bool is_cropped = image->width == view->region.width && image->height == view->region.height;
    if (is_cropped || shape_mismatch(image, view->region) + 0.01 < shape_mismatch(image, part))
        part = view->region;
    if (shape_mismatch(image, part) > 0.03)
        return sm_fail_input(err,
                             "%s is %dx%d, which is not the shape of the %dx%d screen. Give "
                             "--until a whole screenshot, or give --region for the part it shows.",
                             target->path, image->width, image->height, view->width, view->height);

    AVFrame *canvas = sm_frame_new_sized(view->width, view->height, AV_PIX_FMT_YUV444P);
    canvas->colorspace = like->colorspace;
    canvas->color_range = full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    for (int plane = 0; plane < SM_PLANES; plane++)
        memset(canvas->data[plane], 128, (size_t)canvas->linesize[plane] * (size_t)canvas->height);
    struct sm_pixels pixels = {0};
    bool fitted = sm_pixels_paint(canvas, part, image) &&
                  sm_pixels_reduce(&pixels, canvas, view->mask.cell, 0, &target->picture.levels[0]);
    sm_pixels_destroy(&pixels);
    sm_avutil.av_frame_free(&canvas);
    if (!fitted)
        return sm_fail_input(err, "%s cannot be scaled to the screen's size.", target->path);
    sm_view_apply(view, &target->picture);
    find_background(target, view);
    return true;
}

double sm_target_similarity(const struct sm_target *target, const struct sm_view *view,
                            const struct sm_pyramid *picture)
{
    const struct sm_grid *wanted = &target->picture.levels[0], *shown = &picture->levels[0];
    if (!sm_grid_same_size(wanted, shown))
        return 0;
    int content = 0, unlike = 0;
    for (int y = view->bounds.top; y < view->bounds.bottom; y++)
        for (int x = view->bounds.left; x < view->bounds.right; x++) {
            if (!sm_grid_row(&view->mask, 0, y)[x])
                continue;
            bool differs = false, is_content = false;
            for (int plane = 0; plane < SM_PLANES && !differs; plane++) {
                int value = sm_grid_row(wanted, plane, y)[x];
                int excess = abs(value - sm_grid_row(shown, plane, y)[x]) - ALIKE;
                /* Scaling and compression blur edges. */
                differs = excess > 0 && excess > sm_grid_contrast(wanted, plane, x, y) / 4;
                is_content |= abs(value - target->background[plane]) > ALIKE;
            }
            content += differs || is_content;
            unlike += differs;
        }
    /* On a blank screen, a caret alone would be all the content. */
    return 1 - (double)unlike / SM_MAX(content, view->watched_cells / 100 + 1);
}
