#ifndef SM_SUITE_LANES_H
#define SM_SUITE_LANES_H

#include "scenario/driver.h"

/* One device or browser session, and the scenarios that it runs one after the other. */
struct sm_lane {
    struct sm_driver *driver; /* borrowed */
    SM_VECTOR(const struct sm_scenario *) scenarios;
};

/* Runs the lanes side by side. A scenario that fails is recorded as such and does not stop the
 * others; false means that the recording itself is at fault. */
bool sm_lanes_run(const struct sm_lane *lanes, size_t count, struct sm_writer *writer,
                  struct sm_error *err);

#endif
