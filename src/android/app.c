#include "android/app.h"

#include <ctype.h>

#include "base/nearest.h"
#include "dumps/focus.h"
#include "dumps/package.h"

#define TWO_TYPOS ((size_t)8) /* as base/nearest.h measures them */

bool sm_package_check_name(const char *package, struct sm_error *err)
{
    size_t len = 0;
    while (isalnum((unsigned char)package[len]) || package[len] == '.' || package[len] == '_')
        len++;
    return (len && !package[len] && len < SM_PACKAGE_MAX) ||
           sm_fail_input(err,
                         "'%.300s' is not a package name. Give one like com.example.app; 'adb "
                         "shell pm list packages' lists them.",
                         package);
}

static bool ask(const struct sm_device *device, const char *command, struct sm_shell_result *answer,
                struct sm_error *err)
{
    return sm_adb_shell(&device->adb, command, sm_after(SM_DEVICE_PATIENCE), answer, err);
}

static bool find_front(struct sm_app *app, const struct sm_device *device,
                       struct sm_shell_result *answer, struct sm_error *err)
{
    static const char *const commands[] = {"dumpsys activity activities", "dumpsys window"};
    for (size_t i = 0; i < SM_COUNT(commands); i++) {
        struct sm_focus focus;
        if (!ask(device, commands[i], answer, err))
            return false;
        if (sm_focus_parse(sm_buffer_text(&answer->output), &focus)) {
            sm_text_copy(focus.package, app->package, sizeof app->package);
            return sm_package_check_name(app->package, err);
        }
    }
    return sm_fail(err, "No app is in front. Unlock the phone and open the app, or name its "
                        "package.");
}

/* A part of a name, such as "chrome", is a better hint than the number of edits. */
static bool fail_not_installed(const char *package, struct sm_text list, struct sm_error *err)
{
    char best[SM_PACKAGE_MAX] = "";
    size_t best_distance = TWO_TYPOS + 1;
    struct sm_text name;
    for (int64_t uid; sm_package_list_next(&list, &name, &uid);) {
        char candidate[SM_PACKAGE_MAX];
        sm_text_copy(name, candidate, sizeof candidate);
        struct sm_nearest nearest = {.typed = package};
        sm_nearest_offer(&nearest, candidate);
        size_t distance =
            strstr(candidate, package) ? SM_MIN(nearest.distance, TWO_TYPOS) : nearest.distance;
        if (distance && distance < best_distance) {
            best_distance = distance;
            memcpy(best, candidate, sizeof best);
        }
    }
    if (*best)
        return sm_fail_input(err, "%s is not installed on the phone. Did you mean %s?", package,
                             best);
    return sm_fail_input(err,
                         "%s is not installed on the phone. Install it, or find its name with "
                         "'adb shell pm list packages'.",
                         package);
}

static bool describe(struct sm_app *app, const struct sm_device *device,
                     struct sm_shell_result *answer, struct sm_error *err)
{
    char *command = sm_format("dumpsys package %s", app->package);
    bool answered = ask(device, command, answer, err);
    free(command);
    if (!answered)
        return false;
    struct sm_package package;
    if (!sm_package_parse(sm_buffer_text(&answer->output), app->package, &package))
        return ask(device, "pm list packages", answer, err) &&
               fail_not_installed(app->package, sm_buffer_text(&answer->output), err);
    sm_text_copy(package.version_name, app->version, sizeof app->version);
    sm_text_copy(package.launcher, app->launcher, sizeof app->launcher);
    return true;
}

bool sm_app_find(struct sm_app *app, const struct sm_device *device, const char *package,
                 struct sm_error *err)
{
    *app = (struct sm_app){0};
    sm_text_copy(sm_text_of(package), app->package, sizeof app->package);
    struct sm_shell_result answer = {0};
    bool ok =
        (package ? sm_package_check_name(package, err) : find_front(app, device, &answer, err)) &&
        describe(app, device, &answer, err);
    sm_buffer_destroy(&answer.output);
    return ok;
}

char *sm_app_launcher(const struct sm_app *app, const struct sm_device *device,
                      struct sm_error *err)
{
    /* Unlike the dump, this knows which aliases are switched off. It came with Android 7. */
    char *command = sm_format("cmd package resolve-activity --brief -a android.intent.action.MAIN "
                              "-c android.intent.category.LAUNCHER %s",
                              app->package);
    struct sm_shell_result answer = {0};
    char *launcher = NULL;
    if (ask(device, command, &answer, err)) {
        struct sm_text component;
        if (sm_resolved_activity_parse(sm_buffer_text(&answer.output), &component))
            launcher = sm_text_dup(component);
        else if (*app->launcher)
            launcher = sm_strdup(app->launcher);
        else
            sm_fail_input(err, "%s has no launcher activity. Name the activity to start.",
                          app->package);
    }
    sm_buffer_destroy(&answer.output);
    free(command);
    return launcher;
}

void sm_app_write_info(const struct sm_app *app, struct sm_writer *writer)
{
    sm_write_info(writer, "package", app->package);
    if (*app->version)
        sm_write_info(writer, "app_version", app->version);
}
