/* Injected events and real touches, and how the app in front responds to them. */
#include "services.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <linux/input.h>

enum { RECENT_EVENTS = 10 };
enum action { DOWN, UP, MOVE };

static struct {
    int64_t ns;
    bool is_key;
    enum action action;
} recent[RECENT_EVENTS];
static size_t event_count;

static void remember(int64_t ns, bool is_key, enum action action)
{
    size_t slot = event_count++ % RECENT_EVENTS;
    recent[slot].ns = ns;
    recent[slot].is_key = is_key;
    recent[slot].action = action;
}

void dump_input(FILE *out, struct args args)
{
    (void)args;
    size_t count = event_count < RECENT_EVENTS ? event_count : RECENT_EVENTS;
    fputs("INPUT MANAGER (dumpsys input)\n\nEvent Hub State:\n  Devices:\n    1: sim_touchscreen\n"
          "      Path: " TOUCH_NODE "\n\nInput Dispatcher State:\n  DispatchEnabled: 1\n",
          out);
    if (world.api < 19)
        return;
    if (count)
        fprintf(out, "  RecentQueue: length=%zu\n", count);
    else
        fputs("  RecentQueue: <empty>\n", out);
    for (size_t i = event_count - count; i < event_count; i++) {
        size_t slot = i % RECENT_EVENTS;
        int64_t age_ns = world.now_ns - recent[slot].ns;
        fputs(recent[slot].is_key ? "    KeyEvent" : "    MotionEvent", out);
        if (world.api < 29)
            fprintf(out, "(deviceId=-1, source=0x00001002, action=%u), policyFlags=0x6b000000",
                    recent[slot].action);
        if (world.api < 29)
            fprintf(out, ", age=%.1fms\n", (double)age_ns / MS);
        else
            fprintf(out, ", age=%" PRId64 "ms\n", age_ns / MS);
    }
    fputs("  PendingEvent: <none>\n  InboundQueue: <empty>\n", out);
}

/* A panel grows over the content, a step each vsync, in another colour each time. */
static void respond(int64_t ns)
{
    static unsigned responses;
    struct app *app = world.screen_off ? NULL : front_app(0);
    if (!app || app->response_delay_ns < 0)
        return;
    int64_t first_ns = vsync_after(ns + app->response_delay_ns);
    int64_t steps = (app->response_duration_ns + world.period_ns / 2) / world.period_ns;
    responses++;
    screen_cancel_after(first_ns - 1);
    for (int64_t step = 0; step <= steps; step++)
        screen_show((struct picture){.ns = first_ns + step * world.period_ns,
                                     .scene = SCENE_PANEL,
                                     .variant = responses,
                                     .progress = steps ? (int)(1000 * step / steps) : 1000});
    run_later(first_ns - world.period_ns / 2, app, format("animate\t%" PRId64, steps + 1));
    note_event("response", app, ",\"firstChangeNs\":%" PRId64 ",\"lastChangeNs\":%" PRId64,
               first_ns, first_ns + steps * world.period_ns);
}

static void *watch_touchscreen(void *unused)
{
    (void)unused;
    int fd = touchscreen_open_node();
    for (struct input_event event; read(fd, &event, sizeof event) == sizeof event;) {
        if (event.type != EV_KEY)
            continue;
        int64_t ns = (int64_t)event.input_event_sec * SECOND + (int64_t)event.input_event_usec * US;
        world_lock();
        remember(ns, false, event.value ? DOWN : UP);
        if (event.value) {
            note_event("input", NULL, ",\"source\":\"finger\",\"args\":[],\"eventNs\":%" PRId64,
                       ns);
            respond(ns);
        }
        world_unlock();
    }
    return NULL;
}

void input_start(void)
{
    start_thread(watch_touchscreen, NULL);
}

void go_home(void)
{
    if (front_app(0))
        set_app_state(front_app(0), APP_BACKGROUND, 0);
    show_front_app();
}

static bool is_key(const char *given, const char *name, int code)
{
    const char *bare = starts_with(given, "KEYCODE_") ? given + strlen("KEYCODE_") : given;
    return same(bare, name) || number(given) == code;
}

static void press_key(const char *key)
{
    struct app *app = front_app(0);
    bool back = is_key(key, "BACK", 4);
    if (back || is_key(key, "HOME", 3)) {
        go_home();
        if (back && app && world.api < 31)
            app->has_activity = false;
    } else if (is_key(key, "POWER", 26)) {
        set_screen_off(!world.screen_off);
    } else if (is_key(key, "SLEEP", 223) || is_key(key, "WAKEUP", 224)) {
        if (is_key(key, "SLEEP", 223) != world.screen_off)
            set_screen_off(!world.screen_off);
    } else {
        respond(world.now_ns);
    }
}

static void swipe(int64_t duration_ns)
{
    int64_t end_ns = world.now_ns + duration_ns;
    respond(world.now_ns);
    for (int64_t ns = world.now_ns + 8 * MS; ns < end_ns; ns += 8 * MS) {
        world_sleep_until(ns);
        remember(ns, false, MOVE);
    }
    world_sleep_until(end_ns);
    remember(end_ns, false, UP);
}

static void note_command(struct args args)
{
    char *words = json_array(skip_args(args, 1));
    note_event("input", NULL, ",\"source\":\"%s\",\"args\":%s", arg(args, 0), words);
    free(words);
}

int run_input(struct command command)
{
    struct args args = skip_args(command.args, 1);
    if (same(arg(args, 0), "touchscreen") || same(arg(args, 0), "keyboard"))
        args = skip_args(args, 1);
    const char *verb = arg(args, 0);
    bool key = same(verb, "keyevent") || same(verb, "text");
    if (!key && (world.api < 16 || !(same(verb, "tap") || same(verb, "swipe")))) {
        fprintf(command.err, "Error: Unknown command: %s\n", verb);
        return 1;
    }
    world_sleep_until(now_ns() + world.tool_delay_ns);
    note_command(args);
    remember(world.now_ns, key, DOWN);
    if (same(verb, "keyevent"))
        press_key(arg(args, args.count - 1));
    else if (same(verb, "swipe"))
        swipe((args.count > 5 ? number(arg(args, 5)) : 300) * MS);
    else
        respond(world.now_ns);
    if (!same(verb, "swipe"))
        remember(world.now_ns, key, UP);
    world_sleep_until(now_ns() + 15 * MS); /* the app's handling of it */
    return 0;
}
