#include "web/trace/copy.h"

#include <errno.h>
#include <zlib.h>

#include "web/json.h"

struct sm_trace_copy {
    char *path;
    gzFile file;
    const struct sm_secrets *secrets;
    struct sm_buffer line;
    bool has_events;
};

struct sm_trace_copy *sm_trace_copy_open(const char *path, const struct sm_secrets *secrets,
                                         struct sm_error *err)
{
    gzFile file = gzopen(path, sm_text_ends(sm_text_of(path), ".gz") ? "wb1" : "wbT");
    if (!file) {
        sm_fail_input(err, "Cannot write %s: %s. Give --keep-trace another place.", path,
                      strerror(errno));
        return NULL;
    }
    gzputs(file, "{\"traceEvents\":[\n");
    struct sm_trace_copy *copy = sm_alloc(1, sizeof *copy);
    *copy = (struct sm_trace_copy){sm_strdup(path), file, secrets};
    return copy;
}

void sm_trace_copy_add(struct sm_trace_copy *copy, const char *event_json)
{
    if (copy->secrets->count) {
        yajl_val event = sm_json_parse(event_json);
        if (!event)
            return;
        copy->line.len = 0;
        sm_json_value(&copy->line, NULL, event, copy->secrets);
        yajl_tree_free(event);
        event_json = sm_buffer_str(&copy->line);
    }
    if (copy->has_events)
        gzputs(copy->file, ",\n");
    gzputs(copy->file, event_json);
    copy->has_events = true;
}

bool sm_trace_copy_close(struct sm_trace_copy *copy, struct sm_error *err)
{
    if (!copy)
        return true;
    bool written = gzputs(copy->file, "\n]}\n") > 0;
    written = gzclose(copy->file) == Z_OK && written;
    if (!written)
        sm_fail(err, "Cannot write all of %s. Check that its disk has room.", copy->path);
    sm_buffer_destroy(&copy->line);
    free(copy->path);
    free(copy);
    return written;
}
