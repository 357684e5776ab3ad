#include "web/trace/identity.h"

enum fact_kind { FRAME_IN_PROCESS, FRAME_HAS_TREE, TREE_IS_CLAIMED, MAIN_THREAD, RENDERER };

/* It has no padding, being a key. */
struct fact {
    uint64_t kind;
    uint64_t frame;
    int32_t pid;
    int32_t number;
};

static void learn(struct sm_trace_identity *identity, enum fact_kind kind, const char *frame,
                  int32_t pid, int32_t number)
{
    struct fact fact = {kind, (uintptr_t)frame, pid, number};
    sm_map_set(&identity->facts, SM_MAP_KEY(fact), identity);
}

static bool knows(const struct sm_trace_identity *identity, enum fact_kind kind, const char *frame,
                  int32_t pid, int32_t number)
{
    struct fact fact = {kind, (uintptr_t)frame, pid, number};
    return sm_map_get(&identity->facts, SM_MAP_KEY(fact)) != NULL;
}

void sm_identity_destroy(struct sm_trace_identity *identity)
{
    SM_EACH (string, &identity->owned)
        free(*string);
    sm_vector_destroy(&identity->owned);
    sm_vector_destroy(&identity->tabs);
    sm_map_destroy(&identity->strings);
    sm_map_destroy(&identity->facts);
}

const char *sm_identity_intern(struct sm_trace_identity *identity, struct sm_text text)
{
    char *string = sm_map_get(&identity->strings, text);
    if (!string) {
        string = sm_text_dup(text);
        sm_vector_push(&identity->owned, string);
        sm_map_set(&identity->strings, text, string);
    }
    return string;
}

void sm_identity_follow(struct sm_trace_identity *identity, const char *frame, int64_t at)
{
    SM_EACH (tab, &identity->tabs)
        tab->until = SM_MIN(tab->until, at);
    frame = sm_identity_intern(identity, sm_text_of(frame));
    sm_vector_push(&identity->tabs, (struct sm_trace_tab){frame, at, INT64_MAX});
}

static void add_tab(struct sm_trace_identity *identity, const char *frame)
{
    /* A tab changes its frame only when a prerendered page takes over. */
    enum { FRAMES_MAX = 64 };
    SM_EACH (tab, &identity->tabs)
        if (tab->frame == frame)
            return;
    if (identity->tabs.count < FRAMES_MAX)
        sm_vector_push(&identity->tabs, (struct sm_trace_tab){frame, INT64_MIN, INT64_MAX});
}

static void learn_main_thread(struct sm_trace_identity *identity,
                              const struct sm_trace_event *event)
{
    learn(identity, MAIN_THREAD, NULL, event->pid, event->tid);
    learn(identity, RENDERER, NULL, event->pid, 0);
}

/* For an event that a frame's own main thread wrote. */
static const char *learn_frame(struct sm_trace_identity *identity,
                               const struct sm_trace_event *event, enum sm_trace_arg arg)
{
    const char *frame = sm_identity_intern(identity, sm_trace_arg(event, arg));
    learn(identity, FRAME_IN_PROCESS, frame, event->pid, 0);
    learn_main_thread(identity, event);
    return frame;
}

static void learn_listed(struct sm_trace_identity *identity, const struct sm_trace_event *event)
{
    if (sm_trace_arg_given(event, SM_ARG_PARENT) || !sm_trace_arg_given(event, SM_ARG_PROCESS) ||
        sm_text_is(sm_trace_arg(event, SM_ARG_OUTERMOST), "false"))
        return;
    const char *frame = sm_identity_intern(identity, sm_trace_arg(event, SM_ARG_FRAME));
    learn(identity, FRAME_IN_PROCESS, frame, (int32_t)sm_trace_arg_int(event, SM_ARG_PROCESS), 0);
    add_tab(identity, frame);
}

static void learn_tree(struct sm_trace_identity *identity, const struct sm_trace_event *event)
{
    if (!sm_trace_arg_given(event, SM_ARG_FRAME))
        return;
    int32_t tree = (int32_t)sm_trace_arg_int(event, SM_ARG_TREE);
    learn(identity, FRAME_HAS_TREE, learn_frame(identity, event, SM_ARG_FRAME), event->pid, tree);
    learn(identity, TREE_IS_CLAIMED, NULL, event->pid, tree);
}

static void learn_navigation(struct sm_trace_identity *identity, const struct sm_trace_event *event)
{
    const char *frame = learn_frame(identity, event, SM_ARG_FRAME);
    struct sm_text url = sm_trace_arg(event, SM_ARG_URL);
    if (sm_trace_arg_true(event, SM_ARG_OUTERMOST) && event->at >= identity->navigated_at &&
        (sm_text_starts(url, "http") || sm_text_starts(url, "file:"))) {
        identity->navigated = frame;
        identity->navigated_at = event->at;
    }
}

void sm_identity_learn(struct sm_trace_identity *identity, const struct sm_trace_event *event)
{
    struct sm_text name = sm_trace_arg(event, SM_ARG_NAME);
    switch (event->kind) {
    case SM_TRACE_FRAME_LISTED:
        learn_listed(identity, event);
        break;
    case SM_TRACE_STARTED_IN_PAGE:
        add_tab(identity, learn_frame(identity, event, SM_ARG_PAGE));
        break;
    case SM_TRACE_LAYER_TREE:
        learn_tree(identity, event);
        break;
    case SM_TRACE_NAVIGATION:
        learn_navigation(identity, event);
        break;
    case SM_TRACE_TIME_STAMP:
        if (sm_text_is(name, SM_TRACE_STAMP))
            identity->stamped = learn_frame(identity, event, SM_ARG_FRAME);
        break;
    case SM_TRACE_THREAD_NAME:
        if (sm_text_is(name, "CrRendererMain") || sm_text_is(name, "Chrome_InProcRendererThread"))
            learn_main_thread(identity, event);
        break;
    default:
        break;
    }
}

bool sm_identity_settle(struct sm_trace_identity *identity)
{
    const char *guess = identity->stamped ? identity->stamped : identity->navigated;
    if (!identity->tabs.count && guess)
        add_tab(identity, guess);
    return identity->tabs.count > 0;
}

void sm_identity_assume(struct sm_trace_identity *identity, int32_t pid)
{
    learn(identity, FRAME_IN_PROCESS, NULL, pid, 0);
    add_tab(identity, NULL);
}

static bool is_current(const struct sm_trace_tab *tab, int64_t at)
{
    return tab->from <= at && at < tab->until;
}

bool sm_identity_is_tab(const struct sm_trace_identity *identity, const char *frame, int64_t at)
{
    SM_EACH (tab, &identity->tabs)
        if (tab->frame == frame && is_current(tab, at))
            return true;
    return false;
}

bool sm_identity_has_process(const struct sm_trace_identity *identity, int32_t pid, int64_t at)
{
    SM_EACH (tab, &identity->tabs)
        if (is_current(tab, at) && knows(identity, FRAME_IN_PROCESS, tab->frame, pid, 0))
            return true;
    return false;
}

bool sm_identity_is_main_thread(const struct sm_trace_identity *identity, int32_t pid, int32_t tid)
{
    return knows(identity, MAIN_THREAD, NULL, pid, tid);
}

bool sm_identity_is_renderer(const struct sm_trace_identity *identity, int32_t pid)
{
    return knows(identity, RENDERER, NULL, pid, 0);
}

enum sm_tree_owner sm_identity_tree(const struct sm_trace_identity *identity, int32_t pid,
                                    int32_t tree, int64_t at)
{
    if (!tree || !sm_identity_has_process(identity, pid, at))
        return SM_TREE_FOREIGN;
    if (!knows(identity, TREE_IS_CLAIMED, NULL, pid, tree))
        return SM_TREE_UNCLAIMED;
    SM_EACH (tab, &identity->tabs)
        if (is_current(tab, at) &&
            (!tab->frame || knows(identity, FRAME_HAS_TREE, tab->frame, pid, tree)))
            return SM_TREE_OF_PAGE;
    return SM_TREE_FOREIGN;
}
