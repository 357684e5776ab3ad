#ifndef SM_CLI_INPUTS_H
#define SM_CLI_INPUTS_H

#include "cli/args.h"
#include "metrics/summary.h"
#include "report/terminal.h"

/* Recordings named on the command line. A folder stands for the .silk files under it. Damaged
 * lines are reported on stderr. Destroy the results even on false. */

bool sm_inputs_load(struct sm_words paths, struct sm_recordings *out, struct sm_error *err);

/* Holds one recording in memory at a time. `window` is as for sm_summary_add(). */
bool sm_inputs_summarize(struct sm_words paths, const struct sm_range *window,
                         struct sm_summary *out, struct sm_error *err);

/* As sm_file_write(), but it never replaces a recording. */
bool sm_inputs_write(const char *path, struct sm_text content, struct sm_error *err);
/* The same to -o, or else to `otherwise` (NULL: stdout). */
bool sm_inputs_write_result(const struct sm_args *args, const char *otherwise,
                            struct sm_text content, struct sm_error *err);

/* The user's language, and colour if the text goes to a terminal. */
struct sm_terminal_style sm_inputs_style(const struct sm_args *args);

#endif
