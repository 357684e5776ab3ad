#ifndef SM_WEB_TRACE_IDENTITY_H
#define SM_WEB_TRACE_IDENTITY_H

#include "base/map.h"
#include "web/trace/event.h"

/* Which processes, threads and layer trees of a trace are the page's. A tab is known by the id of
 * its main frame, which lasts through navigations. All zeros is empty. */

struct sm_trace_tab {
    const char *frame;
    int64_t from, until;
};

struct sm_trace_identity {
    struct sm_map strings;
    SM_VECTOR(char *) owned;
    SM_VECTOR(struct sm_trace_tab) tabs;
    struct sm_map facts; /* a set: frame and process, frame and tree, main threads */
    /* Guesses, for a trace that does not list its tab */
    const char *stamped;
    const char *navigated;
    int64_t navigated_at;
};

void sm_identity_destroy(struct sm_trace_identity *identity);

/* One lasting copy of each text, so that equal texts are equal pointers. */
const char *sm_identity_intern(struct sm_trace_identity *identity, struct sm_text text);

/* From `at` on this tab is the page, in place of those before it. */
void sm_identity_follow(struct sm_trace_identity *identity, const char *frame, int64_t at);

/* Takes whatever the event tells. */
void sm_identity_learn(struct sm_trace_identity *identity, const struct sm_trace_event *event);

/* Call once all events are in. False if nothing names a page. */
bool sm_identity_settle(struct sm_trace_identity *identity);
/* The last resort: whatever this process shows is the page. */
void sm_identity_assume(struct sm_trace_identity *identity, int32_t pid);

bool sm_identity_is_tab(const struct sm_trace_identity *identity, const char *frame, int64_t at);
bool sm_identity_has_process(const struct sm_trace_identity *identity, int32_t pid, int64_t at);
bool sm_identity_is_main_thread(const struct sm_trace_identity *identity, int32_t pid, int32_t tid);
bool sm_identity_is_renderer(const struct sm_trace_identity *identity, int32_t pid);

enum sm_tree_owner {
    SM_TREE_FOREIGN,
    SM_TREE_UNCLAIMED, /* in the page's process; only main-thread frames tell whose a tree is */
    SM_TREE_OF_PAGE,
};

enum sm_tree_owner sm_identity_tree(const struct sm_trace_identity *identity, int32_t pid,
                                    int32_t tree, int64_t at);

#endif
