#ifndef SM_CLI_OUTPUT_H
#define SM_CLI_OUTPUT_H

#include "cli/args.h"
#include "metrics/summary.h"
#include "recording/writer.h"

/* What every measuring command does with its result: the recording, the report, the summary. */

/* --output, --force, --no-report, --json, --label and --commit */
extern const struct sm_option sm_output_options[];

struct sm_output {
    const struct sm_args *args;
    struct sm_writer writer;
    const char *run_info[5];
    char *commit;
    /* Optional: judges the result, in place of printing the summary. */
    bool (*judge)(const struct sm_output *output, const struct sm_summary *summary,
                  const char *failure, struct sm_error *err);
};

/* Call this before anything that can fail to measure, so that --json is always answered.
 * `subject` (a package, a URL, a file; may be NULL) goes into the default name. The struct must
 * not move until it is finished. From here on Ctrl-C asks for an orderly end. */
bool sm_output_open(struct sm_output *output, const struct sm_args *args, const char *subject,
                    struct sm_error *err);

/* Closes the recording, writes the report and prints the summary. Pass `measured` false with *err
 * set after a failure: what was recorded is still reported. Returns what `run` should return. */
bool sm_output_finish(struct sm_output *output, bool measured, struct sm_error *err);

#endif
