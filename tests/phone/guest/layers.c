/* The layers that SurfaceFlinger knows, named as each release names them. */
#include "services.h"

#include <stdarg.h>

enum { NAME_BYTES = 640, MAX_LAYERS = 12 + (12 + MAX_DYING) * MAX_APPS };
enum { WINDOW_ID = 5, SURFACE_VIEW_ID = 8, BLAST_ID = 9 };

static struct layer layers[MAX_LAYERS];
static char names[MAX_LAYERS][NAME_BYTES];
static size_t layer_count;

PRINTF(4)
static void add(const struct app *app, int role, int id, const char *pattern, ...)
{
    char *name = names[layer_count];
    va_list list;
    va_start(list, pattern);
    int length = vsnprintf(name, NAME_BYTES - 16, pattern, list);
    va_end(list);
    int suffix =
        world.api < 33 ? (app ? app->surface.duplicate : 0) : id + (app ? app->surface.id : 0);
    if (world.api >= 26 && length < NAME_BYTES - 16)
        snprintf(name + length, 16, "#%d", suffix);
    layers[layer_count++] = (struct layer){name, app, NULL, role};
}

static void add_containers(const struct app *app)
{
    const char *component = short_component(app, app->activity);
    unsigned record = object_hash(app, 0);
    if (world.api >= 30)
        add(app, LAYER_EMPTY, 1, "ActivityRecord{%x u%d %s t23}", record, app_user(app), component);
    else
        add(app, LAYER_EMPTY, 1, "AppWindowToken{%x token=Token{%x ActivityRecord{%x u%d %s t23}}}",
            object_hash(app, 2), object_hash(app, 3), record, app_user(app), component);
    if (world.api >= 33)
        add(app, LAYER_EMPTY, 2, "%x ActivityRecordInputSink %s", object_hash(app, 4), component);
    add(app, LAYER_EMPTY, 3, "%x %s", object_hash(app, 1), app->surface.title);
}

static void add_surface_view(const struct app *app)
{
    const char *title = app->surface.title;
    char view[NAME_BYTES];
    if (world.api >= 36)
        snprintf(view, sizeof view, "%x SurfaceView[%s]@0", object_hash(app, 5), title);
    else if (world.api >= 31)
        snprintf(view, sizeof view, "SurfaceView[%s]", title);
    else if (world.api >= 24)
        snprintf(view, sizeof view, "SurfaceView - %s", title);
    else
        snprintf(view, sizeof view, "SurfaceView");
    if (world.api >= 26)
        add(app, LAYER_EMPTY, 10, "Background for %s%s", world.api < 31 ? "-" : "", view);
    add(app, world.api >= 31 ? LAYER_EMPTY : LAYER_DRAWING, SURFACE_VIEW_ID, "%s", view);
    if (world.api >= 31)
        add(app, LAYER_DRAWING, BLAST_ID, "%s(BLAST)", view);
    if (world.api >= 29)
        add(app, LAYER_EMPTY, 7, "Bounds for - %s", title);
}

static void add_app_layers(const struct app *app)
{
    if (world.api >= 28)
        add_containers(app);
    if (app->has_surface_view)
        add_surface_view(app);
    add(app, app->has_surface_view ? LAYER_BEHIND_SURFACE_VIEW : LAYER_DRAWING, WINDOW_ID, "%s%s",
        app->surface.title, world.api >= 36 ? "$_18078" : "");
}

static void add_dying_layers(const struct app *app)
{
    for (const struct dying_surface *dying = app->dying; dying < app->dying + MAX_DYING; dying++)
        if (dying->until_ns > world.now_ns)
            layers[layer_count++] = (struct layer){dying->surface.layer, app, dying, LAYER_DYING};
}

char *drawing_layer_name(const struct app *app)
{
    layer_count = 0;
    add_app_layers(app);
    size_t i = 0;
    while (layers[i].role != LAYER_DRAWING)
        i++;
    return format("%s", layers[i].name);
}

size_t list_layers(const struct layer **list)
{
    layer_count = 0;
    if (world.api >= 28) {
        add(NULL, LAYER_EMPTY, 3, "Display 0 name=\"Built-in Screen\"");
        add(NULL, LAYER_EMPTY, 63, "WallpaperWindowToken{a967929 token=android.os.Binder@38f29f3}");
    }
    add(NULL, LAYER_EMPTY, 66, "com.android.systemui.ImageWallpaper");
    if (!front_app(0))
        add(NULL, LAYER_EMPTY, 101, LAUNCHER_PACKAGE "/" LAUNCHER_PACKAGE ".Launcher");
    FOR_EACH_APP (app) {
        add_dying_layers(app);
        if (app->surface.exists && app->surface.listed_ns <= world.now_ns)
            add_app_layers(app);
    }
    add(NULL, LAYER_STATUS_BAR, 93, "StatusBar");
    add(NULL, LAYER_EMPTY, 92, "NavigationBar0");
    *list = layers;
    return layer_count;
}
