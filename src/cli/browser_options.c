#include "cli/browser_options.h"

#include "cli/phone.h"
#include "os/files.h"

const struct sm_option sm_browser_options[] = {
    {"browser", 0, SM_OPTION_PATH, "PROGRAM",
     "The Chrome, Chromium or Edge to start (default: the first found); with -s, the package of "
     "the browser or of an app with a WebView"},
    {"headed", 0, SM_OPTION_FLAG, NULL, "Show the browser on the real display"},
    {"browser-arg", 0, SM_OPTION_TEXT, "FLAG",
     "One more flag for the browser, written as --browser-arg=--lang=de; may be repeated",
     .repeats = true},
    {"webdriver", 0, SM_OPTION_TEXT, "URL",
     "Get the browser from ChromeDriver or a grid; the URL may hold USER:KEY@"},
    {"capabilities", 0, SM_OPTION_PATH, "JSON",
     "More WebDriver capabilities: a JSON object, or a file that holds one"},
    {"cdp", 0, SM_OPTION_TEXT, "URL",
     "Use a browser that is already open, such as http://127.0.0.1:9222"},
    {"tab", 0, SM_OPTION_TEXT, "TEXT",
     "Measure the open tab with this in its URL or title (default: the one used last)"},
    {"trace-buffer", 0, SM_OPTION_INT, "MB",
     "The browser's trace buffer; longer runs are fetched in parts (default: 200)", .min = 1,
     .max = 1000},
    {"keep-trace", 0, SM_OPTION_PATH, "FILE",
     "Save the trace for DevTools' Performance panel; gzipped if FILE ends in .gz"},
    {"visual", 0, SM_OPTION_FLAG, NULL,
     "Also time what is seen on screen, from the last click or else from the navigation"},
    {0},
};

bool sm_browser_options_read(const struct sm_args *args, struct sm_web_options *out,
                             struct sm_error *err)
{
    struct sm_words flags = sm_args_all(args, "browser-arg");
    struct sm_phone_name phone = sm_phone_name(args, sm_args_text(args, "serial", NULL));
    *out = (struct sm_web_options){
        .browser = sm_args_text(args, "browser", NULL),
        .headed = sm_args_has(args, "headed"),
        .browser_args = flags.items,
        .browser_arg_count = flags.count,
        .webdriver_url = sm_args_text(args, "webdriver", NULL),
        .capabilities = sm_args_text(args, "capabilities", NULL),
        .cdp_url = sm_args_text(args, "cdp", NULL),
        .on_phone = sm_args_has(args, "serial"),
        .tab = sm_args_text(args, "tab", NULL),
        .adb_server = phone.server,
        .trace_buffer_mb = (int)sm_args_int(args, "trace-buffer", 200),
        .keep_trace = sm_args_text(args, "keep-trace", NULL),
        .visual = sm_args_has(args, "visual"),
    };
    memcpy(out->serial, phone.serial, sizeof out->serial);
    if (out->webdriver_url && out->cdp_url)
        return sm_fail_input(err, "--webdriver and --cdp each name a browser. Give one of them.");
    if (out->capabilities && !out->webdriver_url)
        return sm_fail_input(err, "--capabilities are for a WebDriver. Add --webdriver URL.");
    if (out->cdp_url && (out->browser || out->headed || flags.count))
        return sm_fail_input(err, "--cdp uses a browser that is already open, so --browser, "
                                  "--headed and --browser-arg cannot apply. Leave them out.");
    if (out->keep_trace && sm_path_exists(out->keep_trace) && !sm_args_has(args, "force"))
        return sm_fail_input(err, "%s exists. Give --keep-trace another name, or add --force.",
                             out->keep_trace);
    if (out->visual && out->webdriver_url)
        return sm_fail_input(err, "--visual needs pictures of the page, which a WebDriver does "
                                  "not relay. Use a local browser or --cdp.");
    return true;
}
