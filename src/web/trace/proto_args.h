#ifndef SM_WEB_TRACE_PROTO_ARGS_H
#define SM_WEB_TRACE_PROTO_ARGS_H

#include "web/trace/event.h"

/* What a sequence of packets has interned: texts by number. All zeros is empty. */
struct sm_interned {
    char **items;
    size_t count;
    size_t capacity;
};

/* `entry` is a message of a number and its text. */
void sm_interned_add(struct sm_interned *interned, struct sm_text entry);
struct sm_text sm_interned_get(const struct sm_interned *interned, uint64_t number);
void sm_interned_destroy(struct sm_interned *interned);

/* Sets the event's arguments from a TrackEvent, under the names of the JSON format. */
void sm_proto_args_read(struct sm_trace_event *event, struct sm_text track_event,
                        const struct sm_interned *names);

#endif
