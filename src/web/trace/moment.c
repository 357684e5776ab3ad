#include "web/trace/moment.h"

enum { TEXT_MAX = 300 };

struct sm_moment *sm_moments_add(struct sm_moments *moments, const struct sm_trace_event *event)
{
    sm_vector_push(moments, (struct sm_moment){event->at, event->duration, event->pid, event->tid});
    return &sm_vector_last(moments);
}

const char *sm_moment_text(struct sm_trace_context *context, struct sm_text text)
{
    struct sm_buffer blanked = {0};
    if (context->secrets->count) {
        sm_secrets_blank(context->secrets, text, &blanked);
        text = sm_buffer_text(&blanked);
    }
    if (text.len > TEXT_MAX)
        for (text.len = TEXT_MAX; text.len && (text.data[text.len] & 0xC0) == 0x80;)
            text.len--;
    const char *interned = sm_identity_intern(&context->identity, text);
    sm_buffer_destroy(&blanked);
    return interned;
}

bool sm_moment_is_on_page(const struct sm_trace_context *context, const struct sm_moment *moment)
{
    return sm_identity_has_process(&context->identity, moment->pid, moment->at);
}

void sm_moment_write(struct sm_writer *writer, const char *kind, const struct sm_moment *moment)
{
    sm_write(writer,
             &(struct sm_record){SM_RECORD_EVENT, moment->at,
                                 .event = {kind, moment->text, moment->duration, moment->value}});
}
