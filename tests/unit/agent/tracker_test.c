/* The tracker polls a compositor whose layers draw on a script. Times are in milliseconds. */
#include "agent/frames/tracker.h"

#include "base/time.h"
#include "support.h"

#define WINDOW "com.example/com.example.Main#1"
#define SURFACE "SurfaceView[com.example/com.example.Main](BLAST)#3"
#define CONTAINER "SurfaceView[com.example/com.example.Main]#2"

enum { START = 10000, FOREVER = 1000000, PERIOD = 8, LAYERS_MAX = 5 };

/* It is listed from `from` until `gone`, and shows a frame each period from `from` until `until`,
 * but none inside the hole. */
struct layer {
    const char *name;
    int from, until, gone, hole_from, hole_until;
};

struct rig {
    struct layer layers[LAYERS_MAX];
    const char *wanted;
    int ring;
    int now, dumps;
    bool wanted_renders;
    struct sm_tracker tracker;
    struct sm_buffer dump, records;
};

static bool shows_at(const struct layer *layer, int t)
{
    return t >= layer->from && t < layer->until && (t - layer->from) % PERIOD == 0 &&
           (t < layer->hole_from || t >= layer->hole_until);
}

static void print_ring(struct rig *rig, const struct layer *layer)
{
    int rows = 0;
    int first = rig->now + PERIOD;
    for (; first > 0 && rows < rig->ring; first--)
        rows += shows_at(layer, first);
    for (; rig->ring == 127 && rows < 127; rows++)
        sm_buffer_puts(&rig->dump, "0\t0\t0\n");
    for (int t = first + 1; t <= rig->now + PERIOD; t++)
        if (shows_at(layer, t))
            sm_buffer_printf(&rig->dump, "1\t%lld\t1\n",
                             (long long)(t > rig->now ? INT64_MAX : t * SM_MS));
}

static bool dump(void *context, const char *option, const char *name, struct sm_text *out)
{
    struct rig *rig = context;
    bool lists = strcmp(option, "--list") == 0;
    rig->dumps++;
    rig->dump.len = 0;
    sm_buffer_printf(&rig->dump, lists ? "StatusBar#%d\n" : "%d000000\n", PERIOD);
    for (const struct layer *layer = rig->layers; layer->name; layer++) {
        if (rig->now < layer->from || (layer->gone && rig->now >= layer->gone))
            continue;
        if (lists)
            sm_buffer_printf(&rig->dump, "%s\n", layer->name);
        else if (strcmp(name, layer->name) == 0)
            print_ring(rig, layer);
    }
    *out = sm_buffer_text(&rig->dump);
    return true;
}

static void poll_at(struct rig *rig, int now, bool last)
{
    if (!rig->now) {
        rig->ring = rig->ring ? rig->ring : 127;
        sm_tracker_init(&rig->tracker, "com.example", rig->wanted, START * SM_MS, dump, rig);
    }
    rig->now = now;
    assert_true(sm_tracker_poll(&rig->tracker, now * SM_MS, last, &rig->records));
    rig->wanted_renders |= rig->tracker.wants_renders;
}

/* Polls as often as the tracker asks. */
static void run_until(struct rig *rig, int end)
{
    for (int now = SM_MAX(rig->now + 1, START); now < end;
         now += (int)(sm_tracker_interval(&rig->tracker) / SM_MS))
        poll_at(rig, now, false);
    poll_at(rig, end, true);
}

/* Requires that the frames written for a name are those that its layers showed in a span. */
static void assert_frames(struct rig *rig, const char *name, int from, int to)
{
    int t = from - 1;
    int count = 0;
    struct sm_text rest = sm_buffer_text(&rig->records);
    for (struct sm_text line; sm_text_next_line(&rest, &line);) {
        int64_t at = sm_scan_count_after(line, "\"t\":");
        if (!sm_text_has(line, name) || !sm_text_cut(line, "\"at\":[", NULL, &line))
            continue;
        for (int64_t step; sm_text_next_int(&line, &step); sm_text_skip(&line, ",")) {
            at += step;
            assert_in_range(at / SM_MS, t + 1, to);
            t = (int)(at / SM_MS);
            count++;
        }
    }
    for (const struct layer *layer = rig->layers; layer->name; layer++)
        for (t = from; t <= to && strcmp(layer->name, name) == 0; t++)
            count -= shows_at(layer, t);
    assert_int_equal(count, 0);
}

static void finish(struct rig *rig, const char *pause)
{
    if (pause)
        assert_contains(sm_buffer_str(&rig->records), pause);
    else
        assert_null(strstr(sm_buffer_str(&rig->records), "pause"));
    sm_tracker_destroy(&rig->tracker);
    sm_buffer_destroy(&rig->dump);
    sm_buffer_destroy(&rig->records);
}

TEST(each_frame_of_the_run_is_written_once_from_either_ring)
{
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        int stall = (int)random_between(&seed, START + 100, START + 2000);
        struct rig rig = {{{WINDOW, 100, 120},
                           {CONTAINER},
                           {SURFACE, 101, FOREVER, 0, stall, stall + 100 * round}},
                          .ring = round % 2 ? 64 : 127};
        for (int now = START; now < START + 5000;
             now += (int)random_between(&seed, 1, rig.ring * 6))
            poll_at(&rig, now, false);
        run_until(&rig, START + 6000);
        assert_frames(&rig, SURFACE, START + 1, START + 6000);
        assert_frames(&rig, WINDOW, 0, -1);
        assert_false(rig.wanted_renders);
        finish(&rig, NULL);
    }
}

TEST(a_drawing_surface_costs_one_dump_a_poll)
{
    struct rig rig = {{{WINDOW, 100, FOREVER}, {CONTAINER}, {SURFACE, 100, FOREVER}}};
    run_until(&rig, START + 1000);
    rig.dumps = 0;
    run_until(&rig, START + 11000);
    assert_int_equal(rig.dumps, 21);
    assert_frames(&rig, WINDOW, 0, -1);
    finish(&rig, NULL);
}

TEST(the_poll_keeps_ahead_of_the_ring)
{
    struct sm_tracker tracker = {.period = SM_SECOND / 60};
    assert_int_equal(sm_tracker_interval(&tracker), 500 * SM_MS);
    tracker.period = SM_SECOND / 240;
    assert_int_equal(sm_tracker_interval(&tracker), 250 * SM_MS);
    tracker.short_ring = true;
    assert_int_equal(sm_tracker_interval(&tracker), 125 * SM_MS);
}

TEST(a_ring_that_overflowed_leaves_a_hole_and_no_stall)
{
    struct rig rig = {{{SURFACE, 8, FOREVER}}};
    run_until(&rig, START + 1000);
    poll_at(&rig, START + 3000, true);
    finish(&rig, "\"t\":11000000000,\"reason\":\"lost\",\"until\":12000000000");
}

TEST(a_new_surface_is_followed_from_its_first_frame)
{
    const char *next = "SurfaceView[com.example/com.example.Level](BLAST)#9";
    struct rig rig = {{{SURFACE, 8, 11010, 12600}, {next, 11100, FOREVER}}};
    run_until(&rig, START + 5000);
    assert_frames(&rig, SURFACE, START + 1, 11010);
    assert_frames(&rig, next, 11100, START + 5000);
    finish(&rig, "\"t\":11008000000,\"reason\":\"no_layer\"");
}

TEST(a_new_surface_under_the_old_name_is_no_stall)
{
    const char *name = "SurfaceView - com.example/com.example.Main#0";
    struct rig rig = {{{name, 8, 11001, 11100}, {name, 11300, FOREVER}}};
    run_until(&rig, START + 3000);
    assert_frames(&rig, name, START + 1, START + 3000);
    finish(&rig, "\"t\":11000000000,\"reason\":\"no_layer\"");
}

TEST(windows_take_over_from_a_surface_that_rests_and_give_way_again)
{
    struct rig rig = {{{SURFACE, 8, FOREVER, 0, 11000, 16104}, {WINDOW, 11200, FOREVER}}};
    run_until(&rig, START + 9000);
    assert_frames(&rig, SURFACE, START + 1, START + 9000);
    assert_frames(&rig, WINDOW, 11200, 16103);
    finish(&rig, "\"t\":10992000000,\"reason\":\"no_layer\"");
}

TEST(a_spinner_or_a_second_surface_does_not_hide_a_stall)
{
    const char *advert = "SurfaceView[com.example/com.example.Main](BLAST)#7";
    struct rig rig = {
        {{SURFACE, 8, FOREVER, 0, 11000, 12500}, {WINDOW, 8, FOREVER}, {advert, 10700, FOREVER}}};
    run_until(&rig, START + 4000);
    assert_frames(&rig, SURFACE, START + 1, START + 4000);
    assert_frames(&rig, WINDOW, 0, -1);
    finish(&rig, NULL);
}

TEST(a_game_that_waits_behind_its_own_dialog_has_not_stalled)
{
    const char *dialog = "com.example/com.example.Main#8";
    struct rig rig = {{{SURFACE, 8, FOREVER, 0, 11001, 12500}, {dialog, 11040, 11041, 12480}}};
    run_until(&rig, START + 4000);
    assert_frames(&rig, SURFACE, START + 1, START + 4000);
    finish(&rig, "\"t\":11000000000,\"reason\":\"no_layer\"");
}

TEST(only_a_gap_in_a_window_asks_for_gfxinfo)
{
    struct rig rig = {{{WINDOW, 8, FOREVER, 0, 12100, 12200}}};
    run_until(&rig, START + 2000);
    assert_false(rig.wanted_renders);
    run_until(&rig, START + 3000);
    assert_true(rig.wanted_renders);
    assert_frames(&rig, WINDOW, START + 1, START + 3000);
    finish(&rig, NULL);
}

TEST(a_surface_without_a_package_needs_a_window_of_the_app)
{
    struct rig foreign = {{{"SurfaceView", 8, FOREVER}}};
    run_until(&foreign, START + 1000);
    assert_frames(&foreign, "SurfaceView", 0, -1);
    finish(&foreign, NULL);

    struct rig own = {{{"SurfaceView", 8, FOREVER}, {"com.example/com.example.Main"}}};
    run_until(&own, START + 1000);
    assert_frames(&own, "SurfaceView", START + 1, START + 1000);
    finish(&own, NULL);
}

TEST(a_chosen_layer_overrides_the_surface)
{
    struct rig rig = {{{WINDOW, 8, FOREVER}, {SURFACE, 8, FOREVER}}, .wanted = WINDOW};
    run_until(&rig, START + 1000);
    assert_frames(&rig, WINDOW, START + 1, START + 1000);
    assert_frames(&rig, SURFACE, 0, -1);
    finish(&rig, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_of_the_run_is_written_once_from_either_ring),
        cmocka_unit_test(a_drawing_surface_costs_one_dump_a_poll),
        cmocka_unit_test(the_poll_keeps_ahead_of_the_ring),
        cmocka_unit_test(a_ring_that_overflowed_leaves_a_hole_and_no_stall),
        cmocka_unit_test(a_new_surface_is_followed_from_its_first_frame),
        cmocka_unit_test(a_new_surface_under_the_old_name_is_no_stall),
        cmocka_unit_test(windows_take_over_from_a_surface_that_rests_and_give_way_again),
        cmocka_unit_test(a_spinner_or_a_second_surface_does_not_hide_a_stall),
        cmocka_unit_test(a_game_that_waits_behind_its_own_dialog_has_not_stalled),
        cmocka_unit_test(only_a_gap_in_a_window_asks_for_gfxinfo),
        cmocka_unit_test(a_surface_without_a_package_needs_a_window_of_the_app),
        cmocka_unit_test(a_chosen_layer_overrides_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
