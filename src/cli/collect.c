#include "android/detached.h"
#include "cli/output.h"
#include "cli/phone.h"

static bool collect(const struct sm_args *args, struct sm_writer *writer, struct sm_error *err)
{
    struct sm_devices devices = {0};
    struct sm_agents agents = {0};
    bool ok = sm_phones_open(args, &devices, err);
    SM_EACH (device, &devices)
        ok = ok && sm_detached_find(device, &agents, err);
    if (ok && !agents.count)
        ok = sm_fail(err, "The phone holds no detached recording. Start one with 'silkmeter record "
                          "--detach'.");
    SM_EACH (agent, &agents) {
        ok = ok && sm_detached_collect(agent, sm_args_has(args, "keep"), writer, err);
        /* What was said at the start stands, unless it is said anew. */
        for (const char *const *pair = writer->run_info; ok && *pair; pair += 2)
            if (sm_args_has(args, pair[0]))
                sm_write_info(writer, pair[0], pair[1]);
    }
    sm_vector_destroy(&agents);
    sm_vector_destroy(&devices);
    return ok;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct sm_output output;
    return sm_output_open(&output, args, NULL, err) &&
           sm_output_finish(&output, collect(args, &output.writer, err), err);
}

static const struct sm_option options[] = {
    {"keep", 0, SM_OPTION_FLAG, NULL, "Copy what there is so far, and let the recording go on"},
    {0},
};

const struct sm_command sm_command_collect = {
    .name = "collect",
    .summary = "Bring back a detached recording",
    .description = "Ends what 'silkmeter record --detach' began, if it still runs, and brings it "
                   "back. It is removed from the phone only once it is safe on this computer's "
                   "disk. Several recordings become the runs of one file.",
    .examples = "silkmeter collect -o battery.silk\n",
    .options = {options, sm_phones_options, sm_output_options},
    .run = run,
};
