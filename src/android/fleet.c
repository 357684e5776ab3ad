#include "android/fleet.h"

#include "os/files.h"
#include "recording/append.h"

static bool open_part(struct sm_member *member, size_t number, const char *recording, bool replace,
                      struct sm_error *err)
{
    char *suffix = sm_format(".phone%zu.silk", number);
    char *path = sm_path_beside(recording, suffix);
    bool opened = sm_writer_open(&member->part, path, replace, err);
    member->writer = &member->part;
    free(path);
    free(suffix);
    return opened;
}

bool sm_fleet_open(struct sm_fleet *fleet, const struct sm_device *devices, size_t count,
                   struct sm_writer *writer, bool replace, struct sm_error *err)
{
    *fleet = (struct sm_fleet){writer, sm_alloc(count, sizeof *fleet->items)};
    for (; fleet->count < count; fleet->count++) {
        struct sm_member *member = &fleet->items[fleet->count];
        *member = (struct sm_member){&devices[fleet->count], writer};
        if (fleet->count && !open_part(member, fleet->count + 1, writer->path, replace, err)) {
            sm_fleet_finish(fleet, err);
            return false;
        }
    }
    return true;
}

static void finish_session(struct sm_member *member)
{
    if (member->session)
        member->failed = !sm_session_finish(member->session, &member->error);
    member->session = NULL;
}

/* Runs under one name would count as repeats. Phones on two servers can have one serial. */
static char *name_run(const struct sm_fleet *fleet, const struct sm_member *member)
{
    const char *app = member->plan.package ? member->plan.package : "App";
    const char *serial = member->device->adb.serial;
    for (const struct sm_member *earlier = fleet->items; earlier < member; earlier++)
        if (strcmp(earlier->device->adb.serial, serial) == 0)
            return sm_format("%s on %s (%d)", app, serial, (int)(member - fleet->items) + 1);
    return sm_format("%s on %s", app, serial);
}

size_t sm_fleet_start(struct sm_fleet *fleet, struct sm_session_setup setup)
{
    const struct sm_plan *plan = setup.plan;
    SM_EACH (member, fleet) {
        member->plan = *plan;
        if (fleet->count > 1)
            member->plan.scenario = member->scenario = name_run(fleet, member);
        setup.device = member->device;
        setup.plan = &member->plan;
        setup.writer = member->writer;
        member->session = sm_session_start(&setup);
    }
    size_t begun = 0;
    SM_EACH (member, fleet) {
        if (sm_session_await(member->session))
            begun++;
        else
            finish_session(member);
    }
    return begun;
}

bool sm_fleet_is_over(const struct sm_fleet *fleet)
{
    SM_EACH (member, fleet)
        if (member->session && !sm_session_is_over(member->session))
            return false;
    return true;
}

void sm_fleet_stop(struct sm_fleet *fleet)
{
    SM_EACH (member, fleet)
        if (member->session)
            sm_session_stop(member->session);
    SM_EACH (member, fleet)
        finish_session(member);
}

bool sm_fleet_finish(struct sm_fleet *fleet, struct sm_error *err)
{
    sm_fleet_stop(fleet);
    bool ok = true;
    SM_EACH (member, fleet) {
        if (member->writer != fleet->writer &&
            !sm_append_part(fleet->writer, &member->part, &member->error))
            member->failed = true;
        if (member->failed && fleet->count == 1)
            *err = member->error;
        else if (member->failed)
            sm_error_set(err, member->error.code, "%s%s%s: %s", ok ? "" : err->text, ok ? "" : " ",
                         member->device->adb.serial, member->error.text);
        ok &= !member->failed;
        free(member->scenario);
    }
    free(fleet->items);
    return ok;
}
