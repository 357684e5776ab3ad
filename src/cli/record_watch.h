#ifndef SM_CLI_RECORD_WATCH_H
#define SM_CLI_RECORD_WATCH_H

#include "android/plan.h"
#include "cli/phone.h"

/* Records the phones and attends to the run: its progress, the live view and the wrapped command.
 * Returns once the time, the command or Ctrl-C has ended it. */
bool sm_record_watch(const struct sm_args *args, const struct sm_devices *devices,
                     const struct sm_plan *plan, struct sm_writer *writer, struct sm_error *err);

#endif
