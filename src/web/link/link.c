#include "web/link/link.h"

#include "os/interrupt.h"

void sm_link_fail(struct sm_link *link, const char *format, ...)
{
    if (link->page_failed)
        return;
    link->page_failed = true;
    link->failure.code = SM_EXIT_UNMEASURED;
    va_list args;
    va_start(args, format);
    vsnprintf(link->failure.text, sizeof link->failure.text, format, args);
    va_end(args);
}

void sm_link_fail_crashed(struct sm_link *link)
{
    sm_link_fail(link, "The page crashed. Check whether it runs out of memory.");
}

void sm_link_fail_hung(struct sm_link *link)
{
    link->page_hangs = true;
    sm_link_fail(link,
                 "The page hangs: its main thread has not answered for %g s. Look at the last long "
                 "task in the report.",
                 sm_to_seconds(SM_HANG_LIMIT));
}

void sm_link_fail_dialog(struct sm_link *link, const char *message)
{
    sm_link_fail(link,
                 "The page opened a dialog, which stops it: \"%.300s\". Avoid what opens it, or "
                 "replace alert, confirm or prompt in a script step.",
                 message);
}

void sm_call_finish(struct sm_call *call, yajl_val result, const char *refusal)
{
    if (!call) {
        yajl_tree_free(result);
        return;
    }
    *call =
        (struct sm_call){.done = true, .ok = !refusal, .result = result, .answered_at = sm_now()};
    sm_text_copy(sm_text_of(refusal), call->refusal, sizeof call->refusal);
}

void sm_call_destroy(struct sm_call *call, struct sm_link *link)
{
    link->forget(link, call);
    yajl_tree_free(call->result);
    *call = (struct sm_call){0};
}

bool sm_link_wait(struct sm_link *link, const bool *done, int64_t deadline, const char *what,
                  struct sm_error *err)
{
    while (!*done && !link->is_closed && !sm_interrupted() && sm_now() < deadline)
        link->pump(link, deadline);
    if (link->is_closed) {
        *err = link->failure;
        return false;
    }
    if (sm_interrupted())
        return sm_fail(err, "Interrupted.");
    return *done ||
           sm_fail(err, "The browser did not answer %s in time. Check that it is not stuck.", what);
}

bool sm_link_call(struct sm_link *link, enum sm_scope_of_call scope, const char *method,
                  const char *params, yajl_val *result, struct sm_error *err)
{
    struct sm_call call = {0};
    int64_t deadline = sm_after(SM_BROWSER_PATIENCE);
    link->post(link, scope, method, params, &call, deadline);
    bool ok = sm_link_wait(link, &call.done, deadline, method, err) &&
              (call.ok || sm_fail(err, "The browser refused %s: %s", method, call.refusal));
    if (ok && result) {
        *result = call.result;
        call.result = NULL;
    }
    sm_call_destroy(&call, link);
    return ok;
}
