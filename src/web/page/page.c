#include "web/page/page.h"

#include "os/interrupt.h"

#define RETRY_PAUSE (20 * SM_MS)

extern const char sm_page_probe_script[];

static void on_dialog(struct sm_page *page, yajl_val params)
{
    struct sm_link *link = page->link;
    page->has_dialog = true;
    if (page->is_shared)
        return;
    /* Whoever navigates away means to leave. */
    bool leaving = sm_json_is_at(params, "type", "beforeunload");
    link->post(link, SM_TO_PAGE, "Page.handleJavaScriptDialog",
               leaving ? "{\"accept\":true}" : "{\"accept\":false}", NULL, 0);
    if (!leaving)
        sm_link_fail_dialog(link, sm_json_string_at(params, "message"));
}

void sm_page_event(struct sm_page *page, const char *method, yajl_val params)
{
    bool of_main_frame = sm_json_is_at(params, "frameId", page->frame);
    if (strcmp(method, "Inspector.targetCrashed") == 0) {
        sm_link_fail_crashed(page->link);
    } else if (strcmp(method, "Page.javascriptDialogOpening") == 0) {
        on_dialog(page, params);
    } else if (strcmp(method, "Page.javascriptDialogClosed") == 0) {
        page->has_dialog = false;
    } else if (strcmp(method, "Page.frameStartedLoading") == 0) {
        page->navigating |= of_main_frame;
    } else if (strcmp(method, "Page.frameStoppedLoading") == 0) {
        page->navigating &= !of_main_frame;
    } else if (strcmp(method, "Page.frameNavigated") == 0 &&
               !sm_json_at(params, "frame.parentId")) {
        page->navigating = false;
        sm_text_copy(sm_text_of(sm_json_string_at(params, "frame.id")), page->frame,
                     sizeof page->frame);
    }
}

bool sm_page_wait(struct sm_page *page, const bool *done, int64_t deadline, struct sm_error *err)
{
    struct sm_link *link = page->link;
    while (!link->page_failed && !sm_interrupted() && !(done && *done) && sm_now() < deadline) {
        /* The browser holds messages back from a page that is being replaced. */
        int64_t next = sm_vitals_tend(&page->vitals, link, page->navigating || page->has_dialog);
        if (!(done && *done))
            link->pump(link, SM_MIN(deadline, next));
    }
    if (link->page_failed)
        *err = link->failure;
    else if (sm_interrupted())
        sm_fail(err, "Interrupted.");
    return !link->page_failed && !sm_interrupted();
}

bool sm_page_await(struct sm_page *page, const struct sm_call *call, const char *method,
                   struct sm_error *err)
{
    return sm_page_wait(page, &call->done, page->deadline, err) &&
           (call->done || sm_fail(err,
                                  "The page did not finish %s in time. If it needs longer, "
                                  "raise the timeout.",
                                  method));
}

static bool exchange(struct sm_page *page, const char *method, const char *params,
                     struct sm_call *call, struct sm_error *err)
{
    sm_call_destroy(call, page->link);
    page->link->post(page->link, SM_TO_PAGE, method, params, call, page->deadline);
    return sm_page_await(page, call, method, err);
}

bool sm_page_call(struct sm_page *page, const char *method, const char *params, yajl_val *result,
                  struct sm_error *err)
{
    struct sm_call call = {0};
    bool ok = exchange(page, method, params, &call, err) &&
              (call.ok || sm_fail(err, "The browser refused %s: %s", method, call.refusal));
    if (ok && result) {
        *result = call.result;
        call.result = NULL;
    }
    sm_call_destroy(&call, page->link);
    return ok;
}

bool sm_page_send(struct sm_page *page, struct sm_error *err, const char *method,
                  const char *format, ...)
{
    struct sm_buffer params = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&params, format, args);
    va_end(args);
    bool ok = sm_page_call(page, method, sm_buffer_str(&params), NULL, err);
    sm_buffer_destroy(&params);
    return ok;
}

/* Leaves *value NULL if the document went away meanwhile. */
static bool evaluate(struct sm_page *page, const char *expression, yajl_val *value,
                     struct sm_error *err)
{
    struct sm_link *link = page->link;
    struct sm_call call = {0};
    if (link->evaluate) {
        link->evaluate(link, expression, &call);
        *value = call.ok ? sm_json_take(call.result, "value") : NULL;
        sm_call_destroy(&call, link);
        return sm_page_wait(page, NULL, 0, err);
    }
    struct sm_buffer params = {0};
    sm_buffer_puts(&params, "{\"worldName\":\"silkmeter\"");
    sm_json_string(&params, "frameId", page->frame);
    sm_json_close(&params, '}');
    bool ok = exchange(page, "Page.createIsolatedWorld", sm_buffer_str(&params), &call, err);
    if (ok && call.ok) {
        params.len = 0;
        sm_buffer_puts(&params, "{\"awaitPromise\":true,\"returnByValue\":true");
        sm_json_number(&params, "contextId", sm_json_number_at(call.result, "executionContextId"));
        sm_json_string(&params, "expression", expression);
        sm_json_close(&params, '}');
        ok = exchange(page, "Runtime.evaluate", sm_buffer_str(&params), &call, err);
        *value = sm_json_take(sm_json_at(call.result, "result.value"), "value");
    }
    sm_call_destroy(&call, link);
    sm_buffer_destroy(&params);
    return ok;
}

bool sm_page_probe(struct sm_page *page, const char *function, const char *args, yajl_val *value,
                   struct sm_error *err)
{
    char *expression = sm_format("(async () => {%s\nreturn {value: await probe.%s(...%s)};})()",
                                 sm_page_probe_script, function, args);
    yajl_val found = NULL;
    bool ok;
    while ((ok = evaluate(page, expression, &found, err)) && !found) {
        ok = (sm_now() < page->deadline && (page->link->session[0] || page->link->evaluate)) ||
             sm_fail(err,
                     "The page cannot be looked at: it keeps navigating, or its tab is closed.");
        if (!ok || !(ok = sm_page_wait(page, NULL, sm_after(RETRY_PAUSE), err)))
            break;
    }
    free(expression);
    if (ok && value)
        *value = found;
    else
        yajl_tree_free(found);
    return ok;
}

bool sm_page_sample(struct sm_page *page, struct sm_error *err)
{
    sm_vitals_hurry(&page->vitals);
    return sm_page_wait(page, &page->vitals.is_fresh, sm_after(SM_HANG_LIMIT + SM_SECOND), err);
}

bool sm_page_adopt(struct sm_page *page, struct sm_error *err)
{
    page->navigating = page->has_dialog = false;
    sm_vitals_restart(&page->vitals, page->link);
    yajl_val tree = NULL;
    bool ok = sm_page_call(page, "Page.enable", "{}", NULL, err) &&
              sm_page_call(page, "Performance.enable", "{}", NULL, err) &&
              sm_page_call(page, "Page.getFrameTree", "{}", &tree, err);
    sm_text_copy(sm_text_of(sm_json_string_at(tree, "frameTree.frame.id")), page->frame,
                 sizeof page->frame);
    yajl_tree_free(tree);
    return ok;
}
