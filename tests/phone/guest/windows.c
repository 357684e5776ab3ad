/* The dumps that say what is in front and whether the screen is on. */
#include "services.h"

/* With a NULL app these print the launcher. */
static void print_record(FILE *out, const char *label, const struct app *app)
{
    fprintf(out, "%sActivityRecord{%x ", label, object_hash(app, 0));
    if (world.api >= 17)
        fprintf(out, "u%d ", app ? app_user(app) : 0);
    fprintf(out, "%s%s}", app ? short_component(app, app->activity) : LAUNCHER_PACKAGE "/.Launcher",
            world.api >= 19 ? " t23" : "");
}

static void print_record_line(FILE *out, const char *label, const struct app *app)
{
    print_record(out, label, app);
    fputc('\n', out);
}

static void print_window(FILE *out, const char *label, const struct app *app)
{
    const char *title =
        app ? app->surface.title : LAUNCHER_PACKAGE "/" LAUNCHER_PACKAGE ".Launcher";
    if (world.api >= 17)
        fprintf(out, "%sWindow{%x u%d %s}", label, object_hash(app, 1), app ? app_user(app) : 0,
                title);
    else
        fprintf(out, "%sWindow{%x %s paused=false}", label, object_hash(app, 1), title);
}

/* A second display in use has the focus. */
static const struct app *focused_app(void)
{
    return front_app(1) ? front_app(1) : front_app(0);
}

static void print_task(FILE *out, const struct app *app)
{
    print_record_line(out, "    * Hist #0: ", app);
    if (app && app->state < APP_SPLIT)
        return;
    if (world.screen_off)
        print_record_line(out, "    mLastPausedActivity: ", app);
    else if (world.api >= 33)
        print_record_line(out, "    topResumedActivity=", app);
    else if (!app || app->state == APP_FRONT || world.api >= 29)
        print_record_line(out, "    mResumedActivity: ", app);
}

static void print_activities(FILE *out)
{
    fputs("ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\n", out);
    for (int display = front_app(1) != NULL; display >= 0; display--) {
        fprintf(out, "Display #%d (activities from top to bottom):\n", display);
        if (!front_app(display))
            print_task(out, NULL);
        for (enum app_state state = APP_FRONT; state > APP_STOPPED; state--)
            FOR_EACH_APP (app)
                if (app->display == display && app->state == state && app->has_activity)
                    print_task(out, app);
    }
    if (world.api <= 24)
        print_record_line(out, "\n  mFocusedActivity: ", focused_app());
    else if (!world.screen_off)
        print_record_line(out, "\n  ResumedActivity: ", focused_app());
}

/* An isolated process is named after the app that it runs for. */
static void print_uid(FILE *out, const struct app *app, int uid)
{
    int app_id = app->uid % 100000;
    if (world.api < 17 || app_id < 10000)
        fprintf(out, "%d", uid);
    else
        fprintf(out, "u%da%d", uid / 100000, app_id - 10000);
    if (world.api >= 17 && uid % 100000 >= 90000)
        fprintf(out, "i%d", uid % 100000 - 99000);
}

static void print_processes(FILE *out, const char *package)
{
    fputs("ACTIVITY MANAGER RUNNING PROCESSES (dumpsys activity processes)\n"
          "  All known processes:\n",
          out);
    FOR_EACH_APP (app) {
        FOR_EACH_PROCESS (process, app) {
            if (!process->pid || (package[0] && !same(package, app->package)))
                continue;
            fprintf(out, "  *APP* UID %d ProcessRecord{%x %d:%s/", process->uid,
                    object_hash(app, process->pid), process->pid, process->name);
            print_uid(out, app, process->uid);
            fprintf(out, "}\n    packageList={%s}\n    pid=%d starting=false\n", app->package,
                    process->pid);
        }
    }
}

void dump_activity(FILE *out, struct args args)
{
    const char *part = arg(args, 0);
    if (!part[0] || same(part, "activities") || same(part, "a")) {
        print_activities(out);
    } else if (same(part, "processes") || same(part, "p")) {
        print_processes(out, arg(args, 1));
    } else if (same(part, "top-resumed") && world.api >= 31) {
        fputs("ACTIVITY MANAGER TOP-RESUMED (dumpsys activity top-resumed)\n", out);
        if (!world.screen_off)
            print_record_line(out, "  ", focused_app());
    } else {
        fprintf(out, "Bad activity command, or no activities match: %s\nUse -h for help.\n", part);
    }
}

static void print_focus(FILE *out, int display)
{
    const struct app *app = front_app(display);
    if (app != focused_app() || (app && app->surface.shown_ns > world.now_ns))
        fputs("  mCurrentFocus=null", out);
    else if (world.screen_off)
        fputs("  mCurrentFocus=Window{a4e8317 u0 StatusBar}", out);
    else
        print_window(out, "  mCurrentFocus=", app);
    if (world.api >= 30) {
        print_record_line(out, "\n  mFocusedApp=", app);
    } else {
        print_record(out, "\n  mFocusedApp=AppWindowToken{dcae5f9 token=Token{6147643 ", app);
        fputs("}}\n", out);
    }
}

static void print_displays(FILE *out)
{
    int width = world.rotated ? SCREEN_HEIGHT : SCREEN_WIDTH;
    int height = world.rotated ? SCREEN_WIDTH : SCREEN_HEIGHT;
    fputs("WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n", out);
    for (int display = 0; display <= (front_app(1) != NULL); display++) {
        fprintf(out, "  Display: mDisplayId=%d\n    init=%dx%d 320dpi cur=%dx%d app=%dx%d\n",
                display, SCREEN_WIDTH, SCREEN_HEIGHT, width, height, width, height);
        if (world.api >= 29)
            print_focus(out, display);
    }
}

static void print_windows(FILE *out)
{
    fputs("WINDOW MANAGER WINDOWS (dumpsys window windows)\n"
          "  Window #0 Window{a4e8317 u0 StatusBar}:\n",
          out);
    FOR_EACH_APP (app) {
        if (app->surface.exists) {
            fprintf(out, "  Window #%d", (int)(app - world.apps) + 1);
            print_window(out, " ", app);
            fprintf(out, ":\n    mOwnerUid=%d package=%s\n", app->uid, app->package);
        }
    }
    if (world.api < 29)
        print_focus(out, front_app(1) != NULL);
    fprintf(out, "  mRotation=%d mAltOrientation=false\n", world.rotated);
}

void dump_window(FILE *out, struct args args)
{
    const char *on = world.screen_off ? "false" : "true";
    bool all = args.count == 0 || has_arg(args, "-a");
    if (all || has_arg(args, "policy"))
        fprintf(out,
                "WINDOW MANAGER POLICY STATE (dumpsys window policy)\n    mAwake=%s\n"
                "    mScreenOnEarly=%s mScreenOnFully=%s\n",
                on, on, on);
    if (all || has_arg(args, "displays"))
        print_displays(out);
    if (all || has_arg(args, "windows"))
        print_windows(out);
}

void dump_power(FILE *out, struct args args)
{
    (void)args;
    bool off = world.screen_off;
    if (world.api < 17) {
        fprintf(out,
                "Power Manager State:\n  mIsPowered=true mPowerState=%d mScreenOffTime=0 ms\n"
                "  mPowerState=%s\n",
                off ? 0 : 3, off ? "" : "SCREEN_BRIGHT_BIT SCREEN_ON_BIT ");
        return;
    }
    fprintf(
        out,
        "POWER MANAGER (dumpsys power)\n\nPower Manager State:\n  mDirty=0x0\n  mWakefulness=%s\n",
        off ? "Asleep" : "Awake");
    if (world.api < 21)
        fprintf(out, "  mScreenOn=%s\n", off ? "false" : "true");
    else if (world.api < 31)
        fprintf(out, "\nDisplay Power: state=%s\n", off ? "OFF" : "ON");
}

void dump_display(FILE *out, struct args args)
{
    (void)args;
    const char *state = world.screen_off ? "OFF" : "ON";
    fprintf(
        out,
        "DISPLAY MANAGER (dumpsys display)\n  mGlobalDisplayState=%s\n\nDisplay Devices: size=1\n"
        "  DisplayDeviceInfo{\"Built-in Screen\": %d x %d, %.1f fps, density 320, state %s}\n"
        "\nDisplay Power State:\n  mScreenState=%s\n",
        state, SCREEN_WIDTH, SCREEN_HEIGHT, (double)SECOND / (double)world.period_ns, state, state);
}
