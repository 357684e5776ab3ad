#include "agent/processes/identity.h"

#include <stdio.h>

enum { SANDBOX_OFFSET = 10000, FIRST_ISOLATED = 90000 };

static bool is_of_user(const struct sm_identity *app, int64_t uid)
{
    int user = app->user;
    return user == SM_ABSENT || uid / SM_UIDS_PER_USER == user;
}

static bool is_isolated(int64_t uid)
{
    return uid % SM_UIDS_PER_USER >= FIRST_ISOLATED;
}

static bool has_app_id(const struct sm_identity *app, int64_t uid)
{
    int64_t id = uid % SM_UIDS_PER_USER;
    return app->app_id != SM_ABSENT &&
           (id == app->app_id || (!app->shares_uid && id == app->app_id + SANDBOX_OFFSET));
}

bool sm_identity_admits(const struct sm_identity *app, int64_t uid)
{
    return is_of_user(app, uid) &&
           (app->app_id == SM_ABSENT || has_app_id(app, uid) || is_isolated(uid));
}

bool sm_identity_owns(const struct sm_identity *app, int64_t uid)
{
    return is_of_user(app, uid) && has_app_id(app, uid) && !app->shares_uid;
}

bool sm_identity_names(const struct sm_identity *app, struct sm_text name)
{
    return sm_text_skip(&name, app->package) && (!name.len || name.data[0] == ':');
}

enum sm_kinship sm_identity_judge(const struct sm_identity *app, int64_t uid, struct sm_text name)
{
    if (sm_text_starts(name, "usap") || sm_text_is(name, "<pre-initialized>"))
        return SM_UNNAMED;
    if (!sm_identity_admits(app, uid))
        return SM_STRANGER;
    if (sm_identity_names(app, name))
        return is_isolated(uid) ? SM_ISOLATED : SM_BY_NAME;
    if (is_isolated(uid) && sm_text_has(name, ":sandboxed_process"))
        return SM_GUEST;
    if (!sm_identity_owns(app, uid))
        return SM_STRANGER;
    return !name.len || sm_text_starts(name, "zygote") ? SM_UNNAMED : SM_BY_UID;
}

/* "ProcessRecord{1a2b3c 4321:NAME/u0a212i1}" is isolated, and runs for uid 10212 of user 0. */
bool sm_identity_next_guest(const struct sm_identity *app, struct sm_text *rest, int *pid)
{
    char owner[32];
    int user = app->user;
    snprintf(owner, sizeof owner, "/u%da%di", user == SM_ABSENT ? 0 : user,
             (int)(app->app_id - SM_FIRST_APP_ID));
    struct sm_text record;
    while (!app->shares_uid && sm_text_cut(*rest, "ProcessRecord{", NULL, rest) &&
           sm_text_cut(*rest, "}", &record, rest)) {
        int64_t number;
        if (sm_text_has(record, owner) && sm_scan_skip_words(&record, 1) &&
            sm_text_next_int(&record, &number) && number > 0 && number <= INT32_MAX) {
            *pid = (int)number;
            return true;
        }
    }
    return false;
}
