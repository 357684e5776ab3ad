/* am: launches, with their log lines and their pictures on the screen. */
#include "services.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CLEAR_TASK_FLAG = 0x8000 };
enum launch_mode { COLD, WARM, HOT };

struct launch {
    struct app *app;
    enum launch_mode mode;
    int64_t start_ns, total_ns, last_activity_ns;
};

static const char *log_tag(void)
{
    return world.api >= 29 ? "ActivityTaskManager" : "ActivityManager";
}

static void force_stop(struct app *app)
{
    note_event("force-stop", app, "%s", "");
    set_app_state(app, APP_STOPPED, 0);
    show_front_app();
}

/* Android's "+1s234ms". */
static const char *duration_text(char text[32], int64_t ns)
{
    if (ns >= SECOND)
        snprintf(text, 32, "+%" PRId64 "s%" PRId64 "ms", ns / SECOND, ns % SECOND / MS);
    else
        snprintf(text, 32, "+%" PRId64 "ms", ns / MS);
    return text;
}

static void log_timing(const struct launch *launch, const char *what, int64_t total_ns)
{
    char total[32];
    char own[32];
    char user[32] = "";
    struct app *app = launch->app;
    if (world.api >= 34 && same(what, "Displayed"))
        snprintf(user, sizeof user, " for user %d", app_user(app));
    int64_t earlier_ns = world.api <= 28 ? launch->total_ns - launch->last_activity_ns : 0;
    run_later(launch->start_ns + total_ns, app,
              format("log\t%d\tI\t%s\t0\t%s %s%s: %s%s%s%s", LOG_SYSTEM, log_tag(), what,
                     short_component(app, app->activity), user,
                     duration_text(own, total_ns - earlier_ns), earlier_ns ? " (total " : "",
                     earlier_ns ? duration_text(total, total_ns) : "", earlier_ns ? ")" : ""));
}

static void show_launch(const struct launch *launch)
{
    static const char *const modes[] = {"cold", "warm", "hot"};
    struct app *app = launch->app;
    bool hot = launch->mode == HOT;
    int64_t displayed_ns = launch->start_ns + launch->total_ns;
    int64_t content_ns = hot ? 0 : app->launch.content_ns;
    int64_t first_ns = vsync_after(hot ? displayed_ns : launch->start_ns + app->launch.splash_ns);
    int64_t last_ns = vsync_after(displayed_ns + content_ns);
    screen_cancel_after(world.now_ns);
    if (!hot)
        screen_show((struct picture){.ns = first_ns, .scene = SCENE_SPLASH});
    if (vsync_after(displayed_ns) < last_ns)
        screen_show((struct picture){.ns = vsync_after(displayed_ns), .scene = SCENE_SKELETON});
    screen_show((struct picture){.ns = last_ns, .scene = SCENE_CONTENT});
    run_later(displayed_ns, app, format("animate\t2"));

    char fully_drawn[32] = "null";
    if (!hot)
        log_timing(launch, "Displayed", launch->total_ns);
    if (!hot && app->launch.fully_drawn) {
        log_timing(launch, "Fully drawn", launch->total_ns + content_ns);
        snprintf(fully_drawn, sizeof fully_drawn, "%" PRId64, (launch->total_ns + content_ns) / MS);
    }
    note_event("launch", app,
               ",\"mode\":\"%s\",\"totalMs\":%" PRId64
               ",\"fullyDrawnMs\":%s,\"firstChangeNs\":%" PRId64 ",\"lastChangeNs\":%" PRId64,
               modes[launch->mode], launch->total_ns / MS, fully_drawn, first_ns, last_ns);
}

static struct launch begin_launch(struct app *app, const char *activity, bool clear_task)
{
    struct launch launch = {.app = app, .start_ns = world.now_ns};
    launch.mode = app->state == APP_STOPPED ? COLD : app->has_activity && !clear_task ? HOT : WARM;
    const int64_t totals_ns[] = {app->launch.cold_ns, app->launch.warm_ns, app->launch.hot_ns};
    launch.total_ns = launch.last_activity_ns = totals_ns[launch.mode];
    char *line = format("START u%d {flg=0x10000000 cmp=%s} from uid %d", app_user(app),
                        short_component(app, activity), SHELL_UID);
    logd_write(LOG_SYSTEM, getpid(), 'I', log_tag(), line);
    free(line);
    if (launch.mode != HOT) {
        bool passes_on = app->launch.trampoline && same(activity, app->launcher);
        set_activity(app, passes_on ? app->launch.trampoline : activity);
        launch.last_activity_ns = passes_on ? launch.total_ns / MS / 2 * MS : launch.total_ns;
        end_surface(app);
    }
    show_launch(&launch);
    set_app_state(app, APP_FRONT, launch.start_ns + launch.total_ns);
    return launch;
}

static void print_result(FILE *out, const struct launch *launch, const char *state)
{
    const struct app *app = launch->app;
    bool timed_out = app->launch.times_out;
    fprintf(out, "Status: %s\n", timed_out ? "timeout" : "ok");
    if (world.api >= 29)
        fprintf(out, "LaunchState: %s\n", timed_out ? "UNKNOWN (-1)" : state);
    fprintf(out, "Activity: %s\n", short_component(app, app->activity));
    if (!timed_out && world.api < 29)
        fprintf(out, "ThisTime: %" PRId64 "\n", launch->last_activity_ns / MS);
    if (!timed_out)
        fprintf(out, "TotalTime: %" PRId64 "\n", launch->total_ns / MS);
    if (world.api >= 21)
        fprintf(out, "WaitTime: %" PRId64 "\n", (world.now_ns - launch->start_ns) / MS + 3);
    fputs("Complete\n", out);
}

/* The app that an intent is for, and its activity, which the caller frees. Links open the first. */
static struct app *resolve(struct args args, char **activity)
{
    const char *last = arg(args, args.count - 1);
    const char *link = option_value(args, "-d");
    const char *target = option_value(args, "-n");
    if (!target)
        target = option_value(args, "-p");
    if (!target)
        target = strstr(last, "://") || (link && !find_app(last)) ? world.apps[0].package : last;
    char *package = format("%.*s", (int)strcspn(target, "/"), target);
    struct app *app = find_app(package);
    const char *name = target[strlen(package)] ? target + strlen(package) + 1 : NULL;
    *activity = format("%s%s", name && name[0] == '.' ? package : "",
                       name  ? name
                       : app ? app->launcher
                             : "");
    free(package);
    return app;
}

/* Beside the launcher and the trampoline's target, every app has a .SecondActivity. */
static bool has_activity(const struct app *app, const char *activity)
{
    const char *name = strrchr(activity, '.');
    return same(activity, app->launcher) || (name && same(name, ".SecondActivity")) ||
           (name && app->launch.trampoline && strstr(app->launch.trampoline, name));
}

static int start_activity(struct command command, struct app *app, const char *activity)
{
    static const char *const states[] = {"COLD", "WARM", "HOT"};
    struct args args = command.args;
    const char *flags = option_value(args, "-f");
    bool clear_task =
        has_arg(args, "--activity-clear-task") || (flags && number(flags) & CLEAR_TASK_FLAG);
    if (has_arg(args, "-S")) {
        fprintf(command.out, "Stopping: %s\n", app->package);
        force_stop(app);
        world_sleep_until(now_ns() + 250 * MS);
    }
    fprintf(command.out, "Starting: Intent { cmp=%s }\n", short_component(app, activity));
    bool on_top = app->state == APP_FRONT && !clear_task;
    struct launch launch = {.app = app, .start_ns = world.now_ns};
    if (!on_top)
        launch = begin_launch(app, activity, clear_task);
    if (on_top || launch.mode == HOT)
        fprintf(command.out, "Warning: Activity not started, %s\n",
                on_top ? "intent has been delivered to currently running top-most instance."
                       : "its current task has been brought to the front");
    if (has_arg(args, "-W")) {
        world_sleep_until(launch.start_ns + launch.total_ns * (app->launch.times_out ? 1 : 2) / 2);
        print_result(command.out, &launch, on_top ? "UNKNOWN (0)" : states[launch.mode]);
    }
    return 0;
}

static int start(struct command command)
{
    if (has_arg(command.args, "android.intent.category.HOME")) {
        fputs("Starting: Intent { act=android.intent.action.MAIN "
              "cat=[android.intent.category.HOME] }\n",
              command.out);
        go_home();
        return 0;
    }
    char *activity = NULL;
    struct app *app = resolve(command.args, &activity);
    int code = 1;
    if (app && has_activity(app, activity))
        code = start_activity(command, app, activity);
    else if (activity[0])
        fprintf(command.err, "Error type 3\nError: Activity class {%s/%s} does not exist.\n",
                app ? app->package : "", activity);
    else
        fputs("Error: Activity not started, unable to resolve Intent { flg=0x10000000 }\n",
              command.err);
    free(activity);
    return code;
}

int run_am(struct command command)
{
    const char *verb = arg(command.args, 1);
    if (world.api < 26) /* it is a Java program there */
        world_sleep_until(now_ns() + world.tool_delay_ns);
    if (same(verb, "start") || same(verb, "start-activity"))
        return start(command);
    if (same(verb, "force-stop")) {
        struct app *app = find_app(arg(command.args, command.args.count - 1));
        if (app)
            force_stop(app);
        return 0;
    }
    if (same(verb, "get-current-user")) {
        fputs("0\n", command.out);
        return 0;
    }
    fprintf(command.err, "Unknown command: %s\n", verb);
    return 255;
}
