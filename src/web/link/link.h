#ifndef SM_WEB_LINK_LINK_H
#define SM_WEB_LINK_LINK_H

#include "os/loop.h"
#include "web/json.h"
#include "web/trace/json.h"

/* A way to send DevTools commands to one tab of a browser. */

/* A page whose main thread is silent for this long hangs; Chrome's own limit is the same. */
#define SM_HANG_LIMIT (15 * SM_SECOND)
/* For what the browser does without the page. */
#define SM_BROWSER_PATIENCE (60 * SM_SECOND)

enum sm_scope_of_call { SM_TO_PAGE, SM_TO_BROWSER };

/* A command's answer, to come. Start from all zeros; release with sm_call_destroy(). */
struct sm_call {
    bool done;
    bool ok;
    yajl_val result;
    char refusal[300];
    int64_t answered_at;
};

struct sm_link {
    /* `params` is a JSON object. `call` may be NULL; it may also be done on return. */
    void (*post)(struct sm_link *link, enum sm_scope_of_call scope, const char *method,
                 const char *params, struct sm_call *call, int64_t deadline);
    /* The answer to a call is no longer wanted. */
    void (*forget)(struct sm_link *link, struct sm_call *call);
    /* Takes in one message if any comes before the deadline. */
    void (*pump)(struct sm_link *link, int64_t deadline);
    /* Asks the browser to go, if it is ours, without waiting. */
    void (*dismiss)(struct sm_link *link);
    void (*free)(struct sm_link *link);

    /* A WebDriver relays no events and no calls to the browser. It has these two instead. */
    /* Evaluates an expression within SM_HANG_LIMIT; the result is its value. */
    void (*evaluate)(struct sm_link *link, const char *expression, struct sm_call *call);
    /* Takes the trace so far; a NULL reader discards it. */
    bool (*read_trace)(struct sm_link *link, struct sm_trace_json *reader, struct sm_error *err);

    /* Gets the events of the tab and of the browser. */
    void (*on_event)(void *context, const char *method, yajl_val params);
    void *context;

    char session[64];  /* of the tab */
    bool chose_window; /* nobody else has a say in the viewport's size */
    bool is_phone;
    bool page_failed; /* for the reason in `failure`; the browser may still answer */
    bool page_hangs;
    bool is_closed;
    struct sm_error failure;
};

/* The first failure is the one that is kept. */
void sm_link_fail(struct sm_link *link, const char *format, ...) SM_PRINTF(2, 3);
void sm_link_fail_crashed(struct sm_link *link);
void sm_link_fail_hung(struct sm_link *link);
void sm_link_fail_dialog(struct sm_link *link, const char *message);

/* `result` is taken over; `refusal` is NULL on success. */
void sm_call_finish(struct sm_call *call, yajl_val result, const char *refusal);
void sm_call_destroy(struct sm_call *call, struct sm_link *link);

/* Waits for the browser's answer, whatever the state of the page. `result` may be NULL; release it
 * with yajl_tree_free(). */
bool sm_link_call(struct sm_link *link, enum sm_scope_of_call scope, const char *method,
                  const char *params, yajl_val *result, struct sm_error *err);
bool sm_link_wait(struct sm_link *link, const bool *done, int64_t deadline, const char *what,
                  struct sm_error *err);

#endif
