#ifndef SM_CLI_GATE_H
#define SM_CLI_GATE_H

#include "cli/args.h"
#include "metrics/budget.h"

/* --junit and --markdown */
extern const struct sm_option sm_gate_options[];

/* Writes the file that an option names, if it was given, and empties `content`. */
bool sm_gate_write(const struct sm_args *args, const char *option, struct sm_buffer *content,
                   struct sm_error *err);

/* Prints and writes the findings of budgets, after the summary if `with_summary`, and gives the
 * gate's result. `failure` is as for sm_summary_json(). */
bool sm_gate_conclude(const struct sm_args *args, const struct sm_summary *summary,
                      const struct sm_findings *findings, bool with_summary, const char *failure,
                      struct sm_error *err);

#endif
