#include "android/detached.h"
#include "cli/phone.h"

/* NULL if it is not set, or empty. */
static const char *variable(const char *name)
{
    return sm_text_of(getenv(name)).len ? getenv(name) : NULL;
}

/* It starts no adb server: a mark that has nowhere to go should change nothing. */
static size_t mark_detached(const struct sm_args *args, const struct sm_adb_server *server,
                            struct sm_mark mark, struct sm_error *err)
{
    struct sm_device device;
    struct sm_agents agents = {0};
    size_t taken = 0;
    if (sm_adb_server_answers(server) && sm_phone_open(args, &device, err) &&
        sm_detached_find(&device, &agents, err))
        SM_EACH (agent, &agents)
            taken += sm_detached_mark(agent, mark);
    sm_vector_destroy(&agents);
    return taken;
}

static bool fail_undelivered(struct sm_mark_address to, struct sm_error *err)
{
    return sm_fail_input(
        err, "No recording is running%s%s. %s", to.serial ? " on " : "", to.serial ? to.serial : "",
        to.group ? "To mark one that did not start this command, unset " SM_MARK_GROUP_VARIABLE "."
                 : "Start one with 'silkmeter record'; for a detached one, plug "
                   "its phone in and name it with -s.");
}

/* A wrapped command's group says more than the rest of its environment does. */
static bool deliver(const struct sm_args *args, struct sm_mark mark, struct sm_error *err)
{
    struct sm_phone_name name = sm_phone_name(args, sm_args_text(args, "serial", NULL));
    struct sm_adb_server server;
    if (!sm_adb_server_locate(&server, name.server, err))
        return false;
    char *address = sm_adb_server_address(&server);
    struct sm_mark_address to = {.group = variable(SM_MARK_GROUP_VARIABLE)};
    if (name.server ||
        (!to.group && (variable("ADB_SERVER_SOCKET") || variable("ANDROID_ADB_SERVER_PORT"))))
        to.server = address;
    to.serial = *name.serial ? name.serial : to.group ? NULL : variable("ANDROID_SERIAL");
    bool taken = sm_mark_send(mark, to) || (!to.group && mark_detached(args, &server, mark, err));
    free(address);
    return taken || fail_undelivered(to, err);
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    bool ends = sm_args_has(args, "end");
    bool nests = sm_args_has(args, "begin");
    if (ends && nests)
        return sm_fail_input(err, "Give --begin or --end, not both.");
    struct sm_mark mark = {
        .edge = ends    ? SM_SCENE_END
                : nests ? SM_SCENE_BEGIN
                        : SM_SCENE_SWITCH,
        .name = args->operands.count ? args->operands.items[0] : "",
    };
    return sm_mark_check(mark, err) && deliver(args, mark, err);
}

static const struct sm_option options[] = {
    {"end", 0, SM_OPTION_FLAG, NULL, "End the scene, or with no NAME the one that began last"},
    {"begin", 0, SM_OPTION_FLAG, NULL, "Begin the scene without ending the one before"},
    {0},
};

const struct sm_command sm_command_mark = {
    .name = "mark",
    .operands = "[NAME]",
    .summary = "Start or end a named scene in the running recording",
    .description =
        "Starts a scene, which gets figures of its own, and ends the one that the last mark "
        "started.\n\n"
        "Inside 'silkmeter record -- COMMAND' it reaches that recording alone. Elsewhere it "
        "reaches all your running recordings, or those of the phone that -s or ANDROID_SERIAL "
        "names; with none running, the phone's detached ones.",
    .examples = "silkmeter mark checkout\n"
                "silkmeter mark checkout --end\n",
    .max_operands = 1,
    .options = {options, sm_phone_options},
    .run = run,
};
