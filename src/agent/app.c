#include "agent/app.h"

#include "dumps/focus.h"
#include "dumps/package.h"

static bool find_front(struct sm_services *services, bool needed, struct sm_focus *focus)
{
    struct sm_text text;
    return (sm_services_dump(services, SM_WORDS("activity", "activities"), &text) &&
            sm_focus_parse(text, focus)) ||
           (needed && sm_services_dump(services, SM_WORDS("window"), &text) &&
            sm_focus_parse(text, focus));
}

/* Without the package manager, the app's processes are still known by their names. */
static bool identify(struct sm_app *app, struct sm_services *services, struct sm_error *err)
{
    const char *name = app->identity.package;
    struct sm_text text;
    struct sm_package package;
    if (!sm_services_dump(services, SM_WORDS("package", name), &text))
        return true;
    if (!sm_package_parse(text, name, &package))
        return sm_fail_input(err,
                             "%s is not installed on this phone. Check the name with "
                             "'adb shell pm list packages', or leave it out to measure the app "
                             "in front.",
                             name);
    app->identity.app_id = package.app_id;
    app->identity.shares_uid = package.shares_uid;
    app->version = sm_text_dup(package.version_name);
    return true;
}

bool sm_app_init(struct sm_app *app, const char *package, struct sm_error *err)
{
    *app = (struct sm_app){.identity = {.app_id = SM_ABSENT, .user = SM_ABSENT}};
    pthread_mutex_init(&app->lock, NULL);
    struct sm_services services = {0};
    struct sm_focus focus = {0};
    /* With a package too: its copy in a work profile may be the one in front. */
    bool found = find_front(&services, !package, &focus);
    if (found && (!package || sm_text_is(focus.package, package)))
        app->identity.user = (int)focus.user;
    if (package || found)
        app->identity.package = package ? package : sm_text_dup(focus.package);

    bool identified = app->identity.package
                          ? identify(app, &services, err)
                          : sm_fail(err, "No app is in front. Unlock the phone and open the app, "
                                         "or name its package.");
    sm_services_destroy(&services);
    return identified;
}

int64_t sm_app_uid(const struct sm_app *app)
{
    int user = app->identity.user;
    if (app->identity.app_id == SM_ABSENT)
        return SM_ABSENT;
    return (int64_t)SM_MAX(user, 0) * SM_UIDS_PER_USER + app->identity.app_id;
}

void sm_app_add(struct sm_app *app, const struct sm_app_process *process, bool is_main)
{
    pthread_mutex_lock(&app->lock);
    sm_vector_push(&app->processes, *process);
    if (is_main) {
        sm_vector_last(&app->processes) = app->processes.items[0];
        app->processes.items[0] = *process;
    }
    pthread_mutex_unlock(&app->lock);
}

void sm_app_remove(struct sm_app *app, int pid)
{
    pthread_mutex_lock(&app->lock);
    size_t kept = 0;
    SM_EACH (process, &app->processes)
        if (process->pid != pid)
            app->processes.items[kept++] = *process;
    app->processes.count = kept;
    app->gone[app->gone_count++ % SM_COUNT(app->gone)] = pid;
    pthread_mutex_unlock(&app->lock);
}

void sm_app_claim_guest(struct sm_app *app, int pid)
{
    pthread_mutex_lock(&app->lock);
    sm_vector_push(&app->guests, pid);
    pthread_mutex_unlock(&app->lock);
}

int sm_app_take_guest(struct sm_app *app)
{
    pthread_mutex_lock(&app->lock);
    int pid = app->guests.count ? app->guests.items[--app->guests.count] : 0;
    pthread_mutex_unlock(&app->lock);
    return pid;
}

void sm_app_copy_processes(struct sm_app *app, sm_app_processes *out)
{
    out->count = 0;
    pthread_mutex_lock(&app->lock);
    SM_EACH (process, &app->processes)
        sm_vector_push(out, *process);
    pthread_mutex_unlock(&app->lock);
}

static bool knows(struct sm_app *app, int pid, bool if_gone)
{
    bool found = false;
    pthread_mutex_lock(&app->lock);
    SM_EACH (process, &app->processes)
        found |= process->pid == pid;
    for (size_t i = 0; if_gone && i < SM_MIN(app->gone_count, SM_COUNT(app->gone)); i++)
        found |= app->gone[i] == pid;
    pthread_mutex_unlock(&app->lock);
    return found;
}

bool sm_app_runs(struct sm_app *app, int pid)
{
    return knows(app, pid, false);
}

bool sm_app_has_run(struct sm_app *app, int pid)
{
    return knows(app, pid, true);
}
