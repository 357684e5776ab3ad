#ifndef SM_CLI_BROWSER_OPTIONS_H
#define SM_CLI_BROWSER_OPTIONS_H

#include "cli/args.h"
#include "web/driver.h"

/* Which browser to use and how to reach it, --keep-trace and --visual. */
extern const struct sm_option sm_browser_options[];

/* Also takes the command's own --serial and --adb-server. False for options that contradict
 * each other. The result borrows from `args`. */
bool sm_browser_options_read(const struct sm_args *args, struct sm_web_options *out,
                             struct sm_error *err);

#endif
