#include <inttypes.h>

#include "base/time.h"
#include "dumps/layers.h"
#include "dumps/records.h"
#include "dumps/timestats.h"
#include "readings.h"
#include "recording/decoder.h"
#include "support.h"

#define PENDING "9223372036854775807"

TEST(latency_skips_warnings_and_rows_that_are_no_frames)
{
    assert_reads("latency",
                 "SurfaceFlinger appears to be unresponsive, dumping anyways (no locks held)\n"
                 "8333333\n0\t0\t0\n5\t-1\t6\n10\t1000000\t11\n12\t11000000\t13\n14\t" PENDING
                 "\t15\n",
                 "period_ns=8333333; rows=5; pending_rows=1; frames=2; fps=100.0");
}

TEST(latency_merges_the_tables_of_layers_that_share_a_name)
{
    assert_reads("latency",
                 "16666666\n1 10000000 1\n1 30000000 1\n\n1 20000000 1\n1 30000000 1\n\n",
                 "rows=4; frames=3; max_interval_ms=10.0");
}

TEST(latency_ignores_a_row_that_was_cut_off)
{
    assert_reads("latency", "16666666\n1 10000000 1\n1 2000", "rows=1; frames=1");
}

typedef SM_VECTOR(int64_t) times;

/* The display times in the `frames` records of encoded lines. */
static times shown_in(struct sm_text lines)
{
    times shown = {0};
    struct sm_decoder *decoder = sm_decoder_new();
    struct sm_record record;
    for (struct sm_text line; sm_text_next_line(&lines, &line);) {
        assert_int_equal(sm_decode(decoder, line, &record), SM_DECODED_RECORD);
        for (size_t i = 0; record.type == SM_RECORD_FRAMES && i < record.frames.at.count; i++)
            sm_vector_push(&shown, record.frames.at.items[i]);
    }
    sm_decoder_free(decoder);
    return shown;
}

enum { RING = 127 };

/* The ring once `count` frames are on the display and one more is on its way. */
static void print_ring(struct sm_buffer *out, const times *truth, size_t count)
{
    out->len = 0;
    sm_buffer_puts(out, "8333333\n");
    for (int64_t i = (int64_t)count - (RING - 1); i < (int64_t)count; i++)
        sm_buffer_printf(out, "1\t%" PRId64 "\t1\n", i < 0 ? 0 : truth->items[i]);
    sm_buffer_puts(out, "1\t" PENDING "\t1\n\n");
}

TEST(polls_at_any_pace_give_each_frame_once_or_own_up_to_the_loss)
{
    uint64_t seed = 7;
    times truth = {0};
    for (int64_t at = SM_SECOND; truth.count < 20000; at += random_between(&seed, 1, 30) * 8333333)
        sm_vector_push(&truth, at);
    struct sm_buffer dump = {0};
    struct sm_buffer lines = {0};
    struct sm_latency poll = {0};
    int64_t newest = 0;
    for (size_t count = 0, step = 5; count + step <= truth.count;
         step = (size_t)random_between(&seed, 0, 150)) {
        count += step;
        print_ring(&dump, &truth, count);
        struct sm_text text = sm_buffer_text(&dump);
        assert_true(sm_latency_next(&text, &poll));
        assert_int_equal(sm_latency_overran(&poll, newest), step >= RING - 1);
        lines.len = 0;
        size_t fresh = sm_records_latency(&lines, &poll, "game", SM_DRAWING_CONTINUOUS, &newest);
        assert_int_equal(fresh, SM_MIN(step, RING - 1));
        times shown = shown_in(sm_buffer_text(&lines));
        assert_int_equal(shown.count, fresh);
        for (size_t i = 0; i < shown.count; i++)
            assert_int_equal(shown.items[i], truth.items[count - fresh + i]);
        sm_vector_destroy(&shown);
    }
    sm_latency_destroy(&poll);
    sm_buffer_destroy(&dump);
    sm_buffer_destroy(&lines);
    sm_vector_destroy(&truth);
}

TEST(every_form_of_layer_name_is_classified)
{
    static const struct {
        const char *name;
        enum sm_layer_kind kind;
    } layers[] = {
        {"SurfaceView", SM_LAYER_UNNAMED_SURFACE},
        {"SurfaceView - a.b/a.b.Main", SM_LAYER_SURFACE},
        {"SurfaceView - a.b/a.b.Main@1f2e@0#0", SM_LAYER_SURFACE},
        {"SurfaceView[a.b/c.Main](BLAST)#12", SM_LAYER_SURFACE},
        {"ca6669f SurfaceView[a.b/c.Main]@0(BLAST)#1523", SM_LAYER_SURFACE},
        {"SurfaceView[a.b/c.Main]#11", SM_LAYER_UNLIKELY_SURFACE},
        {"a.b/a.b.Main$Inner#0", SM_LAYER_WINDOW},
        {"VRI-a.b/a.b.Main#99", SM_LAYER_WINDOW},
        {"ffb189 a.b/a.b.Main#0", SM_LAYER_UNLIKELY_WINDOW},
        {"Background for SurfaceView[a.b/c.Main]#13", SM_LAYER_CONTAINER},
        {"Bounds for - a.b/a.b.Main#0", SM_LAYER_CONTAINER},
        {"Splash Screen a.b#7", SM_LAYER_CONTAINER},
        {"Surface(name=a.b/a.b.Main)/@0x1 - animation-leash#0", SM_LAYER_CONTAINER},
        {"a.b.debug/a.b.Main#0", SM_LAYER_FOREIGN},
        {"SurfaceView[x.a.b/x.Main](BLAST)#12", SM_LAYER_FOREIGN},
        {"StatusBar#0", SM_LAYER_FOREIGN},
    };
    for (size_t i = 0; i < SM_COUNT(layers); i++)
        if (sm_layer_classify(sm_text_of(layers[i].name), "a.b") != layers[i].kind)
            fail_msg("%s", layers[i].name);
}

TEST(the_newest_layer_of_the_best_kind_wins)
{
    assert_reads("layers",
                 "RequestedLayerState{a.b/a.b.Second#90 parentId=3 !handle z=1}\n"
                 "RequestedLayerState{a.b/a.b.First#12}\n",
                 "package=a.b; layer=a.b/a.b.Second#90");
    assert_reads("layers", "Splash Screen a.b#7\n", "package=a.b; layer=none");
}

TEST(timestats_that_is_off_has_no_layers)
{
    assert_reads("timestats", "SurfaceFlinger TimeStats:\nstatsStart = 0\ntotalFrames = 0\n",
                 "enabled=0; layer=none");
}

TEST(timestats_gives_each_layer_its_own_rate_and_histogram)
{
    struct sm_text text = sm_text_of("displayRefreshRate = 60 fps\nlayerName = A\ntotalFrames = 3\n"
                                     "displayRefreshRate = 120 fps\nlayerName = B\n"
                                     "present2present histogram is as below:\n8ms=5 9ms=1\n"
                                     "present2presentDelta histogram is as below:\n0ms=4\n");
    struct sm_timestats_layer layer;
    int64_t ms;
    int64_t count;
    assert_true(sm_timestats_next_layer(&text, &layer) && layer.refresh_hz == 60);
    assert_true(sm_timestats_next_layer(&text, &layer) && layer.refresh_hz == 120);
    assert_true(sm_timestats_next_bucket(&layer.present, &ms, &count) && ms == 8 && count == 5);
    assert_false(sm_timestats_next_layer(&text, &layer));
}

#define FRAMESTATS_HEADER \
    "Flags,IntendedVsync,HandleInputStart,AnimationStart,PerformTraversalsStart,DrawStart," \
    "FrameInterval,FrameStartTime,SyncStart,IssueDrawCommandsStart,SwapBuffers,FrameCompleted,\n"

static struct sm_gfxinfo gfxinfo_of(struct sm_text text)
{
    struct sm_gfxinfo info = {0};
    assert_true(sm_gfxinfo_next(&text, &info));
    return info;
}

TEST(framestats_columns_are_found_by_name_even_where_two_labels_are_swapped)
{
    struct sm_gfxinfo info = gfxinfo_of(
        sm_text_of(FRAMESTATS_HEADER "0,100,101,103,106,110,5000000000,8333333,115,121,128,136,\n"
                                     "8,200,0,0,0,0,0,0,0,0,0,0,\n"));
    assert_int_equal(info.frames.count, 1);
    assert_int_equal(info.frames.items[0].period, 8333333);
    for (size_t stage = 0; stage < SM_STAGES; stage++)
        assert_int_equal(info.frames.items[0].stages[stage], stage + 1);
    sm_gfxinfo_destroy(&info);
}

TEST(a_frame_that_is_still_being_drawn_waits_for_the_next_dump)
{
    struct sm_text text = data_file("device-output/gfxinfo/a14-t865-framestats.txt");
    struct sm_gfxinfo info = {0};
    assert_true(sm_gfxinfo_next(&text, &info) && sm_gfxinfo_next(&text, &info));
    struct sm_buffer lines = {0};
    struct sm_framestats_cursor cursor = {0};
    assert_int_equal(sm_records_framestats(&lines, &info, NULL, false, &cursor), 1);
    assert_int_equal(sm_records_framestats(&lines, &info, NULL, true, &cursor), 1);
    assert_int_equal(info.frames.items[1].completed, 27302540920549);
    sm_buffer_destroy(&lines);
    sm_gfxinfo_destroy(&info);
}

TEST(render_times_on_either_side_of_a_vsync_cost_one_frame_once)
{
    enum { PERIOD = 8333333, FRAMES = 100 };
    uint64_t seed = 3;
    struct sm_buffer dump = {0};
    sm_buffer_puts(&dump, "Flags,IntendedVsync,FrameCompleted,\n");
    for (int64_t i = 1; i <= FRAMES; i++)
        sm_buffer_printf(&dump, "0,%" PRId64 ",%" PRId64 ",\n", i * PERIOD,
                         i * PERIOD + (i < 5 ? 4 : random_between(&seed, 6, 11)) * SM_MS);
    struct sm_gfxinfo info = gfxinfo_of(sm_buffer_text(&dump));
    struct sm_buffer lines = {0};
    sm_records_framestats(&lines, &info, "window", true, &(struct sm_framestats_cursor){0});
    times shown = shown_in(sm_buffer_text(&lines));
    assert_int_equal(shown.count, FRAMES);
    assert_int_equal(sm_vector_last(&shown) - shown.items[0], FRAMES * (int64_t)PERIOD);
    sm_vector_destroy(&shown);
    sm_gfxinfo_destroy(&info);
    sm_buffer_destroy(&lines);
    sm_buffer_destroy(&dump);
}

TEST(the_table_in_ms_may_have_decimal_commas)
{
    struct sm_gfxinfo info =
        gfxinfo_of(sm_text_of("\tDraw\tProcess\tExecute\n\t0,73\t2,47\t10,5\n"));
    assert_int_equal(info.untimed_frames.count, 1);
    assert_int_equal(info.untimed_frames.items[0].stages[SM_STAGE_DRAW], 730 * SM_US);
    assert_int_equal(info.untimed_frames.items[0].stages[SM_STAGE_SWAP], 10500 * SM_US);
    sm_gfxinfo_destroy(&info);
}

TEST(gfxinfo_without_frames_has_no_percentile)
{
    assert_reads("gfxinfo", "Total frames rendered: 0\n90th percentile: 4950ms\n",
                 "total_frames=0; p90_ms=none");
    assert_reads("gfxinfo",
                 "** Graphics info for pid 5 [a.b] **\nFailure while dumping the app: a\n",
                 "pid=5; failed=1; total_frames=none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latency_skips_warnings_and_rows_that_are_no_frames),
        cmocka_unit_test(latency_merges_the_tables_of_layers_that_share_a_name),
        cmocka_unit_test(latency_ignores_a_row_that_was_cut_off),
        cmocka_unit_test(polls_at_any_pace_give_each_frame_once_or_own_up_to_the_loss),
        cmocka_unit_test(every_form_of_layer_name_is_classified),
        cmocka_unit_test(the_newest_layer_of_the_best_kind_wins),
        cmocka_unit_test(timestats_that_is_off_has_no_layers),
        cmocka_unit_test(timestats_gives_each_layer_its_own_rate_and_histogram),
        cmocka_unit_test(framestats_columns_are_found_by_name_even_where_two_labels_are_swapped),
        cmocka_unit_test(a_frame_that_is_still_being_drawn_waits_for_the_next_dump),
        cmocka_unit_test(render_times_on_either_side_of_a_vsync_cost_one_frame_once),
        cmocka_unit_test(the_table_in_ms_may_have_decimal_commas),
        cmocka_unit_test(gfxinfo_without_frames_has_no_percentile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
