/* dumpsys package, pm and cmd package */
#include "services.h"

#include <string.h>

#define MAIN_ACTION "android.intent.action.MAIN"

/* Installed, but only a name: it has no process and no frames. */
static const struct app launcher = {.package = LAUNCHER_PACKAGE, .uid = 10050};

static int app_id(const struct app *app)
{
    return app->uid % 100000;
}

static void print_resolver(FILE *out, const struct app *app)
{
    const char *component = short_component(app, app->launcher);
    fprintf(out, "        41a2c3d8 %s filter 41a2c5f0\n", component);
    fputs("          Action: \"" MAIN_ACTION "\"\n"
          "          Category: \"android.intent.category.LAUNCHER\"\n",
          out);
}

static bool shares_uid(const struct app *app)
{
    FOR_EACH_APP (other)
        if (other->uid == app->uid && !same(other->package, app->package))
            return true;
    return false;
}

static void print_package(FILE *out, const struct app *app)
{
    fprintf(out, "  Package [%s] (41b7e2a8):\n    %s=%d%s\n", app->package,
            world.api >= 34 ? "appId" : "userId", app_id(app),
            world.api < 23 ? " gids=[3003]" : "");
    if (shares_uid(app))
        fprintf(out, "    sharedUser=SharedUserSetting{1a2b3c com.example.shared/%d}\n",
                app_id(app));
    fprintf(out,
            "    codePath=/data/app/%s-1\n    versionCode=42 targetSdk=%d\n    versionName=1.4.2\n",
            app->package, world.api);
    if (world.api >= 17)
        fprintf(out, "    User %d: installed=true hidden=false stopped=false enabled=0\n",
                app_user(app));
}

void dump_package(FILE *out, struct args args)
{
    const char *wanted = same(arg(args, 0), "packages") ? "" : arg(args, 0);
    if (same(wanted, launcher.package)) {
        fputs("Packages:\n", out);
        print_package(out, &launcher);
        return;
    }
    if (wanted[0] && !find_app(wanted)) {
        if (world.api >= 26)
            fprintf(out, "Unable to find package: %s\n", wanted);
        return;
    }
    fputs("Activity Resolver Table:\n  Non-Data Actions:\n      " MAIN_ACTION ":\n", out);
    FOR_EACH_APP (app)
        if (!wanted[0] || same(wanted, app->package))
            print_resolver(out, app);
    fputs("\nPackages:\n", out);
    FOR_EACH_APP (app)
        if (!wanted[0] || same(wanted, app->package))
            print_package(out, app);
}

static int list_packages(struct command command)
{
    struct args args = skip_args(command.args, 3);
    const char *user = option_value(args, "--user");
    const char *last = arg(args, args.count - 1);
    const char *filter = last[0] == '-' || last == user ? "" : last;
    if (has_arg(args, "-U") && world.api < 26) {
        fputs("Error: Unknown option: -U\n", command.err);
        return 1;
    }
    if (!has_arg(args, "-3") && strstr(LAUNCHER_PACKAGE, filter))
        fprintf(command.out, "package:" LAUNCHER_PACKAGE "%s\n",
                has_arg(args, "-U") ? " uid:10050" : "");
    FOR_EACH_APP (app) {
        if (!strstr(app->package, filter) || (user && number(user) != app_user(app)))
            continue;
        fputs("package:", command.out);
        if (has_arg(args, "-f"))
            fprintf(command.out, "/data/app/%s-1/base.apk=", app->package);
        fputs(app->package, command.out);
        if (has_arg(args, "-U"))
            fprintf(command.out, " uid:%d", app->uid);
        fputc('\n', command.out);
    }
    return 0;
}

static int resolve_activity(FILE *out, const struct app *app)
{
    if (app)
        fprintf(out,
                "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false\n%s\n",
                short_component(app, app->launcher));
    else
        fputs("No activity found\n", out);
    return 0;
}

int run_pm(struct command command)
{
    struct args args = command.args;
    const char *verb = arg(args, 1);
    const struct app *app = find_app(arg(args, args.count - 1));
    if (same(verb, "list") && starts_with(arg(args, 2), "package"))
        return list_packages(command);
    if (same(verb, "resolve-activity") && world.api >= 24)
        return resolve_activity(command.out, app);
    if (same(verb, "path")) {
        if (app)
            fprintf(command.out, "package:/data/app/%s-1/base.apk\n", app->package);
        return !app;
    }
    if (same(verb, "clear") || same(verb, "install") || same(verb, "uninstall") ||
        same(verb, "grant")) {
        note_state_change("pm", skip_args(args, 1));
        fputs("Success\n", command.out);
        return 0;
    }
    fprintf(command.err, "Error: unknown command '%s'\n", verb);
    return 1;
}
