#ifndef SM_CLI_CAPTURE_OPTIONS_H
#define SM_CLI_CAPTURE_OPTIONS_H

#include "android/visual/capture.h"
#include "cli/screen_options.h"

/* --rest, --minicap, --minicap-socket and --screencap */
extern const struct sm_option sm_capture_option_list[];

/* Reads those, the screen's options and --timeout. Destroy options->screen even on false. */
bool sm_capture_options_read(struct sm_capture_options *options, const struct sm_args *args,
                             int64_t default_timeout, struct sm_error *err);

/* Whether the user gave any option that is about the screen's capture. */
bool sm_capture_options_given(const struct sm_args *args);

#endif
