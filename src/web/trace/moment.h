#ifndef SM_WEB_TRACE_MOMENT_H
#define SM_WEB_TRACE_MOMENT_H

#include "recording/writer.h"
#include "scenario/secrets.h"
#include "web/trace/identity.h"

/* An event that is kept until it is known whether it is the page's. Strings are interned. */
struct sm_moment {
    int64_t at;
    int64_t duration;
    int32_t pid, tid;
    double value;
    const char *text;
    const char *frame;
    const char *navigation;
};

struct sm_moments {
    struct sm_moment *items;
    size_t count;
    size_t capacity;
};

/* What the parts of a trace's reader share. */
struct sm_trace_context {
    struct sm_trace_identity identity;
    const struct sm_secrets *secrets; /* borrowed */
    bool live;                        /* recorded by us, so it has all the categories */
    bool hangs;                       /* the page is known to be stuck in its last task */
    int64_t first, last;              /* of the events so far; `first` > `last` before any */
};

/* Adds the event's time and thread, and returns the moment for the caller to fill. */
struct sm_moment *sm_moments_add(struct sm_moments *moments, const struct sm_trace_event *event);

/* Interns text from the page, free of secrets and cut to a length that can be shown. */
const char *sm_moment_text(struct sm_trace_context *context, struct sm_text text);

bool sm_moment_is_on_page(const struct sm_trace_context *context, const struct sm_moment *moment);

void sm_moment_write(struct sm_writer *writer, const char *kind, const struct sm_moment *moment);

#endif
