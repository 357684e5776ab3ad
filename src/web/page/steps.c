#include "web/page/steps.h"

#include "web/url.h"

#define FIND_INTERVAL (100 * SM_MS)
/* A step that waits gives up this much early, to say what it was waiting for. */
#define LAST_LOOK (200 * SM_MS)

static const char *advice_for(const char *net_error)
{
    if (strstr(net_error, "CERT") || strstr(net_error, "SSL"))
        return "For a test certificate add --browser-arg=--ignore-certificate-errors.";
    if (strstr(net_error, "ABORTED"))
        return "It may be a download, or have answered with no content.";
    return "Check the URL, and that its server is running and can be reached.";
}

static bool navigate(struct sm_page *page, const char *url, struct sm_error *err)
{
    struct sm_buffer params = {0};
    sm_json_open(&params, NULL, '{');
    sm_json_string(&params, "url", url);
    sm_json_close(&params, '}');
    /* The process that shows the page may be about to end. */
    bool ok = sm_page_sample(page, err);
    page->navigated_at = sm_now();
    page->acted_at = 0;
    yajl_val result = NULL;
    ok = ok && sm_page_call(page, "Page.navigate", sm_buffer_str(&params), &result, err);
    const char *net_error = sm_json_string_at(result, "errorText");
    if (ok && *net_error)
        ok = sm_fail(err, "%s. %s", net_error, advice_for(net_error));
    yajl_tree_free(result);
    sm_buffer_destroy(&params);
    return ok;
}

static bool await_load(struct sm_page *page, struct sm_error *err)
{
    for (bool ready = false; !ready;) {
        yajl_val state = NULL;
        if (!sm_page_probe(page, "loaded", "[]", &state, err))
            return false;
        ready = sm_json_true_at(state, "ready");
        bool failed = sm_json_true_at(state, "failed");
        double status = sm_json_number_at(state, "status");
        yajl_tree_free(state);
        if (status >= 400)
            return sm_fail(err, "Its server answered with HTTP %g. Check the URL and the login.",
                           status);
        if (failed)
            return sm_fail(err, "It went on to an address that does not load.");
    }
    return true;
}

bool sm_step_open(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    char *url = sm_url_of_page(step->text);
    if (!url)
        return sm_fail_input(
            err, "There is no file %s. For a site, begin with http:// or https://.", step->text);
    int64_t began = sm_now();
    bool ok = navigate(page, url, err) && await_load(page, err);
    if (!ok && !page->link->page_failed) {
        if (sm_now() >= page->deadline)
            sm_fail(err, "It was not done after %.0f s. If it needs longer, raise the timeout.",
                    sm_to_seconds(page->deadline - began));
        char *shown = sm_url_without_credentials(url);
        sm_fail(err, "%s did not load: %s", shown, err->text);
        free(shown);
    }
    free(url);
    return ok;
}

bool sm_page_find(struct sm_page *page, const char *function, const char *selector,
                  struct sm_page_point *out, struct sm_error *err)
{
    struct sm_buffer args = {0};
    sm_json_open(&args, NULL, '[');
    sm_json_string(&args, NULL, selector);
    sm_json_close(&args, ']');
    char problem[200] = "";
    bool ok, invalid = false;
    do {
        yajl_val answer = NULL;
        if (!(ok = sm_page_probe(page, function, sm_buffer_str(&args), &answer, err)))
            break;
        sm_text_copy(sm_text_of(sm_json_string_at(answer, "problem")), problem, sizeof problem);
        invalid = sm_json_true_at(answer, "invalid");
        *out =
            (struct sm_page_point){sm_json_number_at(answer, "x"), sm_json_number_at(answer, "y")};
        yajl_tree_free(answer);
    } while (*problem && !invalid && sm_after(LAST_LOOK) < page->deadline &&
             (ok = sm_page_wait(page, NULL, sm_after(FIND_INTERVAL), err)));
    sm_buffer_destroy(&args);
    if (invalid)
        return sm_fail_input(err, "\"%s\" %s.", selector, problem);
    if (*problem && !page->link->page_failed)
        return sm_fail(err, "\"%s\" still %s. Check the selector, or raise the timeout.", selector,
                       problem);
    return ok;
}

bool sm_step_wait_for(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct sm_page_point unused;
    return sm_page_find(page, "visible", step->selector, &unused, err);
}

bool sm_page_position(struct sm_page *page, struct sm_position position, struct sm_page_point *out,
                      struct sm_error *err)
{
    yajl_val facts = NULL;
    if ((position.x_is_percent || position.y_is_percent) &&
        !sm_page_probe(page, "facts", "[]", &facts, err))
        return false;
    out->x = position.x * (position.x_is_percent ? sm_json_number_at(facts, "width") / 100 : 1);
    out->y = position.y * (position.y_is_percent ? sm_json_number_at(facts, "height") / 100 : 1);
    yajl_tree_free(facts);
    return true;
}

bool sm_page_show_response(struct sm_page *page, struct sm_error *err)
{
    return sm_page_probe(page, "painted", "[]", NULL, err);
}

/* `form` has a %s for the script. What it threw is left in `thrown`. */
static bool run_script(struct sm_page *page, const char *form, const char *script,
                       struct sm_buffer *thrown, struct sm_error *err)
{
    char *expression = sm_format(form, script);
    struct sm_buffer params = {0};
    sm_buffer_puts(&params, "{\"awaitPromise\":true,\"userGesture\":true");
    sm_json_string(&params, "expression", expression);
    sm_json_close(&params, '}');
    struct sm_call call = {0};
    page->link->post(page->link, SM_TO_PAGE, "Runtime.evaluate", sm_buffer_str(&params), &call,
                     page->deadline);
    /* A refusal means that the script made the page navigate. */
    bool ok = sm_page_await(page, &call, "the script", err);
    yajl_val exception = sm_json_at(call.result, "exceptionDetails.exception");
    const char *description = sm_json_string_at(exception, "description");
    thrown->len = 0;
    if (*description)
        sm_buffer_append(thrown, description, strcspn(description, "\n"));
    else if (exception)
        sm_json_value(thrown, NULL, sm_json_at(exception, "value"), NULL);
    /* Only an error in the script's own syntax comes without a stack, and before any effect. */
    if (sm_text_starts(sm_text_of(description), "SyntaxError") && !strchr(description, '\n'))
        sm_buffer_char(thrown, '\n');
    sm_call_destroy(&call, page->link);
    sm_buffer_destroy(&params);
    free(expression);
    return ok;
}

bool sm_step_script(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct sm_buffer thrown = {0};
    /* A block gives the value of its last statement; a function allows await and return. */
    bool ok = run_script(page, "{%s\n}", step->text, &thrown, err);
    if (ok && sm_text_ends(sm_buffer_text(&thrown), "\n"))
        ok = run_script(page, "(async () => {%s\n})()", step->text, &thrown, err);
    if (ok && thrown.len)
        ok = sm_fail(err, "The script threw %.*s",
                     SM_TEXT_ARGS(sm_text_trim(sm_buffer_text(&thrown))));
    sm_buffer_destroy(&thrown);
    return ok;
}
