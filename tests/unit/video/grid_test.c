#include "../support.h"
#include "video/grid.h"
#include "video/time_track.h"

static int mean_of(const uint8_t *pixels, int stride, int width, int height)
{
    int sum = width * height / 2;
    for (int i = 0; i < width * height; i++)
        sum += pixels[i / width * stride + i % width];
    return sum / (width * height);
}

TEST(cells_are_means_at_any_size_and_subsampling)
{
    for (uint64_t round = 0, seed = 7; round < 200; round++) {
        int width = (int)random_between(&seed, 16, 150),
            height = (int)random_between(&seed, 16, 50);
        int cell = 1 << random_between(&seed, 1, 4);
        int shift_x = (int)random_between(&seed, 0, 1), shift_y = (int)random_between(&seed, 0, 1);
        uint8_t *pixels = sm_alloc((size_t)width, (size_t)height);
        for (int i = 0; i < width * height; i++)
            pixels[i] = round % 5 ? (uint8_t)random_next(&seed) : 255;
        struct sm_planes planes = {
            {pixels, pixels, pixels}, {width, width, width}, width, height, shift_x, shift_y};
        struct sm_grid grid = {0};
        sm_grid_reduce(&grid, &planes, cell, 0);
        for (int plane = 0; plane < SM_PLANES; plane++) {
            int across = plane ? cell >> shift_x : cell, down = plane ? cell >> shift_y : cell;
            for (int y = 0; y < height / cell; y++)
                for (int x = 0; x < width / cell; x++)
                    assert_int_equal(
                        sm_grid_row(&grid, plane, y)[x],
                        mean_of(pixels + y * down * width + x * across, width, across, down));
        }
        sm_grid_destroy(&grid);
        free(pixels);
    }
}

TEST(a_time_track_is_read_whole_or_not_at_all)
{
    const char sample[] = "#VV1NSC0PET1ME2#\1\0\0\0\5\0\0\0\0\0\0\0\2\0\0\0"
                          "\7\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0";
    struct sm_time_track track = {0};
    for (size_t len = 0; len < sizeof sample - 1; len++)
        assert_false(sm_time_track_parse((struct sm_text){sample, len}, &track));
    assert_true(sm_time_track_parse((struct sm_text){sample, sizeof sample - 1}, &track));
    assert_false(track.counts_sleep);
    assert_memory_equal(track.times.items, ((int64_t[]){7, 256}), 2 * sizeof(int64_t));
    sm_time_track_destroy(&track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_means_at_any_size_and_subsampling),
        cmocka_unit_test(a_time_track_is_read_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
