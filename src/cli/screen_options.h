#ifndef SM_CLI_SCREEN_OPTIONS_H
#define SM_CLI_SCREEN_OPTIONS_H

#include "cli/args.h"
#include "video/screen.h"

/* --region, --ignore, --until and --similarity */
extern const struct sm_option sm_screen_option_list[];

/* Destroy the result even on false. */
bool sm_screen_options_read(struct sm_screen_options *options, const struct sm_args *args,
                            struct sm_error *err);
void sm_screen_options_destroy(struct sm_screen_options *options);

#endif
