#include "cli/capture_options.h"

#define REST_MIN (100 * SM_MS)

const struct sm_option sm_capture_option_list[] = {
    {"rest", 0, SM_OPTION_DURATION, "TIME",
     "How long the screen must be still to count as resting (default: 2s)"},
    {"minicap", 0, SM_OPTION_FLAG, NULL, "Read the screen from a minicap that runs on the phone"},
    {"minicap-socket", 0, SM_OPTION_TEXT, "NAME",
     "As --minicap, on this abstract socket (default: minicap)"},
    {"screencap", 0, SM_OPTION_FLAG, NULL,
     "Use screenshots, for a phone whose screenrecord gives a wrong picture"},
    {0},
};

bool sm_capture_options_read(struct sm_capture_options *options, const struct sm_args *args,
                             int64_t default_timeout, struct sm_error *err)
{
    *options = (struct sm_capture_options){
        .minicap =
            sm_args_text(args, "minicap-socket", sm_args_has(args, "minicap") ? "minicap" : NULL),
        .screencap = sm_args_has(args, "screencap"),
        .rest = sm_args_duration(args, "rest", SM_SCREEN_REST),
    };
    options->timeout = sm_args_duration(
        args, "timeout",
        SM_MIN(default_timeout + options->rest - SM_SCREEN_REST, SM_CAPTURE_TIMEOUT_MAX));
    if (!sm_screen_options_read(&options->screen, args, err))
        return false;
    if (options->minicap && options->screencap)
        return sm_fail_input(err, "Choose either --minicap or --screencap.");
    if (options->timeout < SM_SECOND || options->timeout > SM_CAPTURE_TIMEOUT_MAX)
        return sm_fail_input(err, "--timeout must be from 1s to %.0fs.",
                             sm_to_seconds(SM_CAPTURE_TIMEOUT_MAX));
    if (!sm_args_has(args, "rest"))
        options->rest = SM_MIN(options->rest, options->timeout / 2);
    return (options->rest >= REST_MIN && options->rest < options->timeout) ||
           sm_fail_input(err, "--rest must be at least 100ms, and shorter than --timeout.");
}

bool sm_capture_options_given(const struct sm_args *args)
{
    const struct sm_option *const lists[] = {sm_capture_option_list, sm_screen_option_list};
    for (size_t i = 0; i < SM_COUNT(lists); i++)
        for (const struct sm_option *option = lists[i]; option->name; option++)
            if (sm_args_has(args, option->name))
                return true;
    return false;
}
