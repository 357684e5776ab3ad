/* Which app is where, and the surfaces that go with it. */
#include "services.h"

#include <stdlib.h>
#include <string.h>

struct app *find_app(const char *package)
{
    struct app *found = NULL;
    FOR_EACH_APP (app)
        if (same(app->package, package) && (!found || app->state > found->state))
            found = app;
    return found;
}

struct app *front_app(int display)
{
    FOR_EACH_APP (app)
        if (app->state == APP_FRONT && app->display == display)
            return app;
    return NULL;
}

int app_user(const struct app *app)
{
    return app->uid / 100000;
}

const char *short_component(const struct app *app, const char *activity)
{
    static char component[512];
    size_t length = strlen(app->package);
    bool inside = starts_with(activity, app->package) && activity[length] == '.';
    snprintf(component, sizeof component, "%s/%s", app->package, activity + (inside ? length : 0));
    return component;
}

unsigned object_hash(const struct app *app, int salt)
{
    unsigned seed = (unsigned)(app ? app->surface.id : 0) * 16 + (unsigned)salt + 1;
    return (seed * 2654435761U >> 4) | 0x1000000;
}

void set_activity(struct app *app, const char *activity)
{
    char *full = format("%s%s", activity[0] == '.' ? app->package : "", activity);
    free(app->activity);
    app->activity = full;
}

void end_surface(struct app *app)
{
    if (!app->surface.exists)
        return;
    struct dying_surface *dying = &app->dying[app->death_count++ % MAX_DYING];
    bool was_listed = app->surface.listed_ns <= world.now_ns;
    free(dying->surface.title);
    *dying = (struct dying_surface){app->surface, app->frame_count,
                                    was_listed ? now_ns() + world.dying_ns : 0};
    dying->surface.title = format("%s", app->surface.title);
    app->surface.exists = false;
}

static bool is_taken(const struct app *app, int duplicate)
{
    for (const struct dying_surface *dying = app->dying; dying < app->dying + MAX_DYING; dying++)
        if (dying->until_ns > world.now_ns && dying->surface.duplicate == duplicate &&
            same(dying->surface.title, app->surface.title))
            return true;
    return false;
}

void renew_surface(struct app *app, int64_t shown_ns)
{
    static int last_id = 400;
    struct surface *surface = &app->surface;
    end_surface(app);
    free(surface->title);
    last_id += 20;
    *surface = (struct surface){.exists = true,
                                .id = last_id,
                                .listed_ns = (world.now_ns + shown_ns) / 2,
                                .shown_ns = shown_ns,
                                .first_frame = app->frame_count,
                                .title = format("%s/%s", app->package, app->activity)};
    while (is_taken(app, surface->duplicate))
        surface->duplicate++;
    surface->layer = drawing_layer_name(app);
    app->player.next_kind = FRAME_FIRST;
    app->player.next_ns = vsync_after(shown_ns);
    app->player.late_ns = 0;
}

void set_app_state(struct app *app, enum app_state state, int64_t shown_ns)
{
    static const char *const names[] = {"stopped", "background", "split", "front"};
    struct app *covered = state == APP_FRONT ? front_app(app->display) : NULL;
    if (covered && covered != app) {
        covered->state = APP_BACKGROUND;
        end_surface(covered);
        note_event("state", covered, ",\"state\":\"background\"");
    }
    if (state == APP_STOPPED)
        kill_processes(app);
    else if (app->state == APP_STOPPED)
        start_processes(app);
    if (state < APP_SPLIT) {
        end_surface(app);
        cancel_later(app); /* the rest of its launch */
    } else if (!app->surface.exists) {
        renew_surface(app, shown_ns);
    }
    app->has_activity = state >= APP_SPLIT || (state == APP_BACKGROUND && app->has_activity);
    app->state = state;
    note_event("state", app, ",\"state\":\"%s\"", names[state]);
}

void show_front_app(void)
{
    enum scene scene = world.screen_off ? SCENE_OFF : front_app(0) ? SCENE_CONTENT : SCENE_HOME;
    screen_cancel_after(world.now_ns);
    screen_show((struct picture){.ns = vsync_after(world.now_ns), .scene = scene});
}

void set_screen_off(bool off)
{
    world.screen_off = off;
    note_event("screen", NULL, ",\"on\":%s", off ? "false" : "true");
    show_front_app();
}
