#include "suite/lanes.h"

#include "os/files.h"
#include "os/interrupt.h"
#include "os/loop.h"
#include "recording/append.h"

static void run_lane(const struct sm_lane *lane, struct sm_writer *writer)
{
    SM_EACH (scenario, &lane->scenarios) {
        struct sm_error err;
        if (!sm_interrupted() && !sm_scenario_run(*scenario, lane->driver, writer, &err))
            sm_say("%s: %s", (*scenario)->name, err.text);
    }
}

/* Runs cannot interleave in one file, so each further lane has a whole recording of its own beside
 * the main one until it is done. Nothing is lost if silkmeter is killed. */
struct worker {
    const struct sm_lane *lane;
    struct sm_writer writer;
    uv_thread_t thread;
};

static void work(void *argument)
{
    struct worker *worker = argument;
    run_lane(worker->lane, &worker->writer);
}

static bool start_worker(struct worker *worker, const struct sm_writer *main, size_t number,
                         struct sm_error *err)
{
    char suffix[32];
    snprintf(suffix, sizeof suffix, ".part%zu.silk", number);
    char *path = sm_path_beside(main->path, suffix);
    bool opened =
        sm_path_exists(path)
            ? sm_fail_input(err, "%s may hold runs of an earlier attempt. Move it away.", path)
            : sm_writer_open(&worker->writer, path, false, err);
    free(path);
    if (!opened)
        return false;
    worker->writer.run_info = main->run_info;
    sm_thread_start(&worker->thread, work, worker);
    return true;
}

bool sm_lanes_run(const struct sm_lane *lanes, size_t count, struct sm_writer *writer,
                  struct sm_error *err)
{
    struct worker *workers = sm_alloc(count, sizeof *workers);
    size_t started = 1;
    for (; started < count; started++) {
        workers[started].lane = &lanes[started];
        if (!start_worker(&workers[started], writer, started + 1, err))
            break;
    }
    bool ok = started >= count;
    if (!ok)
        sm_interrupt_request();
    if (count)
        run_lane(&lanes[0], writer);
    for (size_t i = 1; i < started; i++) {
        uv_thread_join(&workers[i].thread);
        ok &= sm_append_part(writer, &workers[i].writer, err);
    }
    free(workers);
    return ok && sm_writer_check(writer, err);
}
