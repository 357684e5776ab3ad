/* When each frame of an app reaches the display. */
#include "world.h"

enum { FRAME_BLOCK = 4096 };

int64_t vsync_after(int64_t ns)
{
    int64_t past = (ns - world.vsync_origin_ns) % world.period_ns;
    return ns - past + (past < 0 ? 0 : world.period_ns);
}

void set_refresh_period(int64_t period_ns)
{
    if (world.period_ns)
        world.vsync_origin_ns = vsync_after(world.now_ns);
    world.period_ns = period_ns;
    FOR_EACH_APP (app)
        if (app->player.next_ns < world.vsync_origin_ns)
            app->player.next_ns = world.vsync_origin_ns;
}

/* The allowance absorbs rounding, and settles the ties of 24 fps on 60 Hz. */
static int64_t vsync_for(int64_t wanted_ns)
{
    return vsync_after(wanted_ns - world.period_ns / 4);
}

static int64_t interval_of(const struct player *player)
{
    return player->interval_ns > world.period_ns ? player->interval_ns : world.period_ns;
}

/* A frame is on the display two vsyncs after the one that began it. */
int64_t frame_intended_ns(const struct frame *frame)
{
    return frame->ns - frame->late_ns - 2 * frame->period_ns;
}

int64_t frame_completed_ns(const struct frame *frame)
{
    return frame->ns - frame->period_ns * 7 / 5;
}

static bool can_draw(const struct app *app)
{
    return app->surface.exists && !world.screen_off;
}

static struct frame next_frame(const struct app *app)
{
    const struct player *player = &app->player;
    struct frame frame = {.ns = vsync_for(player->next_ns),
                          .late_ns = player->late_ns,
                          .period_ns = world.period_ns,
                          .layer = app->surface.layer,
                          .kind = player->next_kind};
    if (app->jitter_ns)
        frame.ns -= (int64_t)(app->frame_count * 2654435761U % (size_t)app->jitter_ns);
    if (frame.kind == FRAME_STALL)
        frame.time_ns = frame.ns - player->stall_from_ns;
    else if (frame.kind == FRAME_SMOOTH)
        frame.time_ns = frame.ns - app->frames[app->frame_count - 1].ns;
    return frame;
}

static void count_for_hwui(struct hwui *hwui, const struct frame *frame)
{
    int64_t duration_ms = (frame_completed_ns(frame) - frame_intended_ns(frame)) / MS;
    hwui->histogram[duration_ms < HISTOGRAM_MS ? duration_ms : HISTOGRAM_MS - 1]++;
    hwui->total++;
    hwui->janky += frame->late_ns > 0;
}

static void present(struct app *app, struct frame frame)
{
    if (app->frame_count % FRAME_BLOCK == 0)
        app->frames = grow(app->frames, (app->frame_count + FRAME_BLOCK) * sizeof frame);
    app->frames[app->frame_count++] = frame;
    if (!app->has_surface_view)
        count_for_hwui(&app->hwui, &frame);
    struct player *player = &app->player;
    if (interval_of(player) == world.period_ns)
        player->next_ns = vsync_for(player->next_ns);
    player->next_ns += interval_of(player);
    player->next_kind = FRAME_SMOOTH;
    player->late_ns = 0;
}

void draw_until(struct app *app, int64_t ns)
{
    struct player *player = &app->player;
    if (!can_draw(app)) {
        player->next_kind = FRAME_FIRST;
        player->late_ns = 0;
    }
    if (!can_draw(app) || !player->drawing) {
        player->next_ns = vsync_after(ns);
        return;
    }
    if (player->next_ns < app->surface.shown_ns)
        player->next_ns = vsync_for(app->surface.shown_ns);
    while (vsync_for(player->next_ns) <= ns)
        present(app, next_frame(app));
}

bool pending_frame(const struct app *app, struct frame *frame)
{
    if (!can_draw(app) || !app->player.drawing)
        return false;
    *frame = next_frame(app);
    return frame->ns - world.now_ns <= world.period_ns;
}

int64_t begin_draw(struct app *app, int64_t duration_ns, int64_t interval_ns)
{
    app->player.drawing = true;
    app->player.interval_ns = interval_ns ? interval_ns : app->interval_ns;
    return world.now_ns + duration_ns;
}

int64_t begin_frames(struct app *app, int64_t count, int64_t interval_ns)
{
    begin_draw(app, 0, interval_ns);
    struct player *player = &app->player;
    if (app->surface.exists && player->next_ns < app->surface.shown_ns)
        player->next_ns = vsync_for(app->surface.shown_ns);
    return vsync_for(player->next_ns + (count - 1) * interval_of(player));
}

int64_t begin_stall(struct app *app, int64_t duration_ns)
{
    struct player *player = &app->player;
    int64_t due_ns = vsync_for(player->next_ns);
    player->stall_from_ns = player->next_kind == FRAME_SMOOTH ? app->frames[app->frame_count - 1].ns
                                                              : due_ns - world.period_ns;
    int64_t late_ns = vsync_after(player->stall_from_ns + duration_ns - world.period_ns / 2);
    player->next_ns = late_ns > due_ns ? late_ns : due_ns;
    player->late_ns = player->next_ns - due_ns;
    player->drawing = true;
    if (player->next_kind != FRAME_FIRST)
        player->next_kind = FRAME_STALL;
    note_event("stall", app, ",\"endNs\":%" PRId64, player->next_ns);
    return player->next_ns;
}

int64_t begin_idle(struct app *app, int64_t duration_ns)
{
    app->player.drawing = false;
    if (app->player.next_kind != FRAME_FIRST)
        app->player.next_kind = FRAME_IDLE;
    return world.now_ns + duration_ns;
}

void begin_rest(struct app *app)
{
    if (app->has_surface_view)
        begin_draw(app, 0, 0);
    else
        begin_idle(app, 0);
}
