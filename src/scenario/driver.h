#ifndef SM_SCENARIO_DRIVER_H
#define SM_SCENARIO_DRIVER_H

#include "recording/writer.h"
#include "scenario/scenario.h"

/* What the one runner needs of a phone or a browser. An implementation embeds this struct.
 * All calls come from one thread, for each run in this order:
 *   open, step (set-up)..., start, step..., stop, close
 * `stop` follows every successful `start` and `close` every successful `open`, also after a failed
 * step or Ctrl-C. A warm-up has the same steps without `start` and `stop`. */
struct sm_driver {
    /* Gets a clean browser, or reaches the phone and lets it cool. */
    bool (*open)(struct sm_driver *driver, const struct sm_scenario *scenario,
                 struct sm_error *err);
    /* Begins measuring. The driver writes the run, now or at `stop`, named `scenario->name`. */
    bool (*start)(struct sm_driver *driver, struct sm_writer *writer, struct sm_error *err);
    /* Any step but a wait or a command; fails once the deadline has passed. */
    bool (*step)(struct sm_driver *driver, const struct sm_step *step, int64_t deadline,
                 struct sm_error *err);
    /* Keeps the measurement going until the deadline; false if the target failed meanwhile.
     * Ctrl-C ends it early, with true. */
    bool (*idle)(struct sm_driver *driver, int64_t deadline, struct sm_error *err);
    /* Writes what was measured, and ends the run. */
    bool (*stop)(struct sm_driver *driver, struct sm_error *err);
    void (*close)(struct sm_driver *driver);
    /* NAME=VALUE for host commands, ending in NULL; may be NULL. */
    const char *const *command_env;
};

/* Runs a scenario's warm-ups and repeats, until one fails or Ctrl-C. A page's URL is opened first
 * of the measured steps, unless it is NULL. A run that fails gets the `error` info. */
bool sm_scenario_run(const struct sm_scenario *scenario, struct sm_driver *driver,
                     struct sm_writer *writer, struct sm_error *err);

/* Records a run that failed before it measured anything, so that no gate passes without it. */
void sm_scenario_write_failure(const struct sm_scenario *scenario, struct sm_writer *writer,
                               const char *reason);

#endif
