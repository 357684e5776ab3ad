#include "web/link/capabilities.h"

#include <ctype.h>

#include "base/file.h"
#include "web/link/local.h"

enum { FILE_MAX = 16 << 20 };

struct vendor {
    const char *prefix, *options, *logging;
};

static const struct vendor chrome = {"goog", "goog:chromeOptions", "goog:loggingPrefs"};
static const struct vendor edge = {"ms", "ms:edgeOptions", "ms:loggingPrefs"};

static yajl_val load(const char *given, struct sm_error *err)
{
    struct sm_buffer text = {0};
    /* Even mistyped JSON may hold a key, so it must not be shown as a file's name. */
    if (strpbrk(given, "{\"")) {
        sm_buffer_puts(&text, given);
    } else if (!sm_file_read(given, FILE_MAX, &text, err)) {
        sm_buffer_destroy(&text);
        return NULL;
    }
    struct sm_text json = sm_text_of(sm_buffer_str(&text));
    sm_text_skip(&json, "\xEF\xBB\xBF");
    yajl_val value = sm_json_parse(json.data);
    sm_buffer_destroy(&text);
    if (YAJL_IS_OBJECT(value))
        return value;
    yajl_tree_free(value);
    sm_fail_input(err, "--capabilities must be one JSON object in UTF-8, or a file that holds one, "
                       "such as {\"platformName\": \"linux\"}. Check its quotes and commas.");
    return NULL;
}

static bool names_secret(const char *key)
{
    char lower[64];
    sm_text_copy(sm_text_of(key), lower, sizeof lower);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return strstr(lower, "key") || strstr(lower, "token") || strstr(lower, "secret") ||
           strstr(lower, "password");
}

static void collect_secrets(yajl_val object, struct sm_secrets *secrets)
{
    for (size_t i = 0; YAJL_IS_OBJECT(object) && i < object->u.object.len; i++) {
        if (names_secret(object->u.object.keys[i]))
            sm_secrets_add(secrets, sm_text_of(sm_json_string_at(object->u.object.values[i], "")));
        collect_secrets(object->u.object.values[i], secrets);
    }
}

/* `except` ends in NULL. */
static void copy_members(struct sm_buffer *out, yajl_val object, const char *const *except)
{
    for (size_t i = 0; YAJL_IS_OBJECT(object) && i < object->u.object.len; i++) {
        const char *const *word = except;
        while (*word && strcmp(*word, object->u.object.keys[i]) != 0)
            word++;
        if (!*word)
            sm_json_value(out, object->u.object.keys[i], object->u.object.values[i], NULL);
    }
}

static void write_browser_options(struct sm_buffer *out, yajl_val given,
                                  const struct sm_web_options *options, bool on_this_machine)
{
    copy_members(out, given, (const char *[]){"args", "perfLoggingPrefs", NULL});
    if (options->browser && !sm_json_at(given, "binary"))
        sm_json_string(out, "binary", options->browser);
    struct sm_browser_flags flags = {0};
    if (!sm_json_at(given, "androidPackage"))
        sm_browser_flags_add(&flags, options, on_this_machine);
    struct sm_json_array more = sm_json_array_at(given, "args");
    SM_EACH (flag, &more)
        sm_vector_push(&flags, sm_json_string_at(*flag, ""));
    sm_json_open(out, "args", '[');
    SM_EACH (flag, &flags)
        sm_json_string(out, NULL, *flag);
    sm_json_close(out, ']');
    sm_vector_destroy(&flags);
    sm_json_raw(out, "perfLoggingPrefs",
                "{\"enableNetwork\":false,\"enablePage\":false,\"traceCategories\":\"-*"
                "," SM_TRACE_CATEGORIES "\"}");
}

static void write_request(struct sm_session_request *request, yajl_val given,
                          const struct sm_web_options *options, bool on_this_machine)
{
    struct sm_text name = sm_text_of(sm_json_string_at(given, "browserName"));
    const struct vendor *vendor = sm_text_has(name, "dge") ? &edge : &chrome;
    yajl_val browser_options = sm_json_at(given, vendor->options);
    request->vendor = vendor->prefix;
    request->has_own_screen = sm_json_at(browser_options, "mobileEmulation") ||
                              sm_json_at(browser_options, "androidPackage");

    struct sm_buffer *out = &request->body;
    sm_buffer_puts(out, "{\"capabilities\":{\"alwaysMatch\":{");
    copy_members(out, given,
                 (const char *[]){vendor->options, vendor->logging, "pageLoadStrategy", "timeouts",
                                  "unhandledPromptBehavior", NULL});
    if (!name.len)
        sm_json_string(out, "browserName", "chrome");
    /* Otherwise every command would wait for the page to have loaded. */
    sm_json_string(out, "pageLoadStrategy", "none");
    sm_json_open(out, "timeouts", '{');
    sm_json_int(out, "script", SM_HANG_LIMIT / SM_MS);
    sm_json_int(out, "pageLoad", SM_HANG_LIMIT / SM_MS);
    sm_json_close(out, '}');
    sm_json_raw(out, vendor->logging, "{\"performance\":\"ALL\"}");
    sm_json_open(out, vendor->options, '{');
    write_browser_options(out, browser_options, options, on_this_machine);
    sm_buffer_puts(out, "}}}}");
}

bool sm_session_request_make(struct sm_session_request *request,
                             const struct sm_web_options *options, bool on_this_machine,
                             struct sm_secrets *secrets, struct sm_error *err)
{
    *request = (struct sm_session_request){0};
    yajl_val whole = options->capabilities ? load(options->capabilities, err) : NULL;
    if (options->capabilities && !whole)
        return false;
    collect_secrets(whole, secrets);
    /* Grids' documentation often shows the whole request. */
    yajl_val given = whole;
    static const char *const wrappers[] = {"capabilities", "alwaysMatch"};
    for (size_t i = 0; i < SM_COUNT(wrappers); i++)
        if (sm_json_at(given, wrappers[i]))
            given = sm_json_at(given, wrappers[i]);
    write_request(request, given, options, on_this_machine);
    yajl_tree_free(whole);
    return true;
}
