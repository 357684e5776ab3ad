#include "os/interrupt.h"
#include "os/platform.h"
#include "os/process.h"
#include "scenario/driver.h"

/* How soon the end of a host command is noticed. */
#define COMMAND_POLL (20 * SM_MS)

struct attempt {
    const struct sm_scenario *scenario;
    struct sm_driver *driver;
    int64_t deadline;
    bool measuring;
};

static bool fail_late(const struct attempt *attempt, struct sm_error *err)
{
    return sm_fail(err,
                   "The run went over its time limit of %g s. Raise time_limit if it needs longer.",
                   sm_to_seconds(attempt->scenario->time_limit));
}

static bool pass_time(const struct attempt *attempt, int64_t until, struct sm_error *err)
{
    int64_t limit = SM_MIN(until, attempt->deadline);
    /* A browser needs its requests and dialogs answered even while nothing is measured. */
    if (!attempt->measuring && attempt->scenario->package)
        sm_sleep_until(limit);
    else if (!attempt->driver->idle(attempt->driver, limit, err))
        return false;
    return until <= attempt->deadline || sm_interrupted() || fail_late(attempt, err);
}

static bool run_command(const struct attempt *attempt, const struct sm_step *step,
                        struct sm_error *err)
{
    const char *argv[4];
    sm_platform_shell(step->text, argv);
    struct sm_process *process = sm_process_start(
        &(struct sm_spawn){.argv = step->argv ? step->argv : argv,
                           .extra_env = attempt->driver->command_env,
                           .folder = attempt->scenario->folder,
                           .stdio = {SM_STDIO_NONE, SM_STDIO_TO_STDERR, SM_STDIO_TO_STDERR},
                           .own_group = true},
        err);
    if (!process)
        return false;
    int64_t deadline = step->timeout ? sm_after(step->timeout) : INT64_MAX;
    int status = 0;
    bool ok = true;
    while (ok && sm_process_wait(process, 0, &status) == SM_IO_TIMEOUT)
        ok = sm_now() < deadline ? pass_time(attempt, sm_after(COMMAND_POLL), err)
                                 : sm_fail(err, "The command did not end within its timeout.");
    sm_process_close(process, 2 * SM_SECOND);
    return ok && (status == 0 || sm_fail(err, "The command ended with status %d.", status));
}

static bool run_step(const struct attempt *attempt, const struct sm_step *step,
                     struct sm_error *err)
{
    bool ok;
    if (sm_now() >= attempt->deadline)
        ok = fail_late(attempt, err);
    else if (step->kind == SM_STEP_WAIT)
        ok = pass_time(attempt, sm_after(step->duration), err);
    else if (step->kind == SM_STEP_COMMAND)
        ok = run_command(attempt, step, err);
    else
        ok = attempt->driver->step(attempt->driver, step, attempt->deadline, err);
    if (!ok && step->line)
        sm_error_set(err, err->code, "line %d: %s", step->line, err->text);
    return ok;
}

static bool run_steps(const struct attempt *attempt, const struct sm_steps *steps,
                      struct sm_error *err)
{
    SM_EACH (step, steps)
        if (!sm_interrupted() && !run_step(attempt, step, err))
            return false;
    return true;
}

static bool run_body(const struct attempt *attempt, struct sm_error *err)
{
    const struct sm_scenario *scenario = attempt->scenario;
    struct sm_step open = {.kind = SM_STEP_OPEN, .text = scenario->url};
    return (!scenario->url || run_step(attempt, &open, err)) &&
           run_steps(attempt, &scenario->steps, err);
}

static bool measure(struct attempt *attempt, struct sm_writer *writer, struct sm_error *err)
{
    if (!attempt->driver->start(attempt->driver, writer, err))
        return false;
    attempt->measuring = true;
    bool ok = run_body(attempt, err) || sm_interrupted();
    struct sm_error late;
    sm_cleanup_begin();
    ok &= attempt->driver->stop(attempt->driver, ok ? err : &late);
    sm_cleanup_end();
    return ok && sm_writer_check(writer, err);
}

/* A warm-up has no writer. */
static bool run_once(const struct sm_scenario *scenario, struct sm_driver *driver,
                     struct sm_writer *writer, struct sm_error *err)
{
    if (!driver->open(driver, scenario, err))
        return false;
    struct attempt attempt = {
        scenario, driver, sm_after(scenario->time_limit ? scenario->time_limit : SM_DURATION_MAX)};
    bool ok = run_steps(&attempt, &scenario->setup, err);
    if (ok && !sm_interrupted())
        ok = writer ? measure(&attempt, writer, err) : run_body(&attempt, err);
    sm_cleanup_begin();
    driver->close(driver);
    sm_cleanup_end();
    return ok;
}

void sm_scenario_write_failure(const struct sm_scenario *scenario, struct sm_writer *writer,
                               const char *reason)
{
    sm_write_run(writer, 0, scenario->package ? "app" : "page", scenario->name);
    sm_write_info(writer, "error", reason);
    sm_write_end(writer, 0);
}

bool sm_scenario_run(const struct sm_scenario *scenario, struct sm_driver *driver,
                     struct sm_writer *writer, struct sm_error *err)
{
    const char *name = scenario->name ? scenario->name : "";
    int repeats = SM_MAX(scenario->repeats, 1);
    bool ok = true;
    size_t runs_before = 0;
    for (int i = -scenario->warmups; ok && i < repeats && !sm_interrupted(); i++) {
        if (i < 0)
            sm_say("%s%swarm-up", name, name[0] ? ": " : "");
        else if (repeats > 1 || name[0])
            sm_say("%s%srun %d of %d", name, name[0] ? ": " : "", i + 1, repeats);
        runs_before = writer->runs;
        ok = run_once(scenario, driver, i < 0 ? NULL : writer, err);
    }
    if (ok)
        return true;
    sm_secrets_blank_error(&scenario->secrets, err);
    if (writer->runs > runs_before)
        sm_write_info(writer, "error", err->text);
    else if (scenario->line)
        sm_scenario_write_failure(scenario, writer, err->text);
    return false;
}
