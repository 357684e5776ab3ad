#include "android/detached.h"

#include "recording/append.h"

bool sm_detached_find(const struct sm_device *device, struct sm_agents *out, struct sm_error *err)
{
    struct sm_buffer paths = {0};
    bool ok = sm_device_run(device, "echo " SM_AGENT_PATH "*" SM_AGENT_FILE_SUFFIX,
                            sm_after(SM_DEVICE_PATIENCE), &paths, err);
    struct sm_text rest = sm_buffer_text(&paths);
    for (struct sm_text path; ok && sm_text_next_word(&rest, &path);) {
        if (!sm_text_skip(&path, SM_AGENT_PATH) || !sm_text_ends(path, SM_AGENT_FILE_SUFFIX))
            continue;
        path.len -= strlen(SM_AGENT_FILE_SUFFIX);
        if (!sm_agent_is_id(path))
            continue;
        char id[SM_AGENT_ID_MAX + 1];
        sm_text_copy(path, id, sizeof id);
        sm_vector_push(out, (struct sm_agent){0});
        sm_agent_init(&sm_vector_last(out), device, id);
    }
    sm_buffer_destroy(&paths);
    return ok;
}

enum outcome { ANSWERED, REFUSED, UNANSWERED };

static enum outcome command(const struct sm_agent *agent, const char *line, struct sm_error *err)
{
    int64_t deadline = sm_after(SM_DEVICE_PATIENCE);
    struct sm_stream *connection = sm_agent_connect(agent, deadline, err);
    if (!connection)
        return REFUSED;
    int64_t now;
    bool answered = sm_agent_ask(connection, line, deadline, &now, err);
    sm_stream_close(connection);
    return answered ? ANSWERED : UNANSWERED;
}

bool sm_detached_mark(const struct sm_agent *agent, struct sm_mark mark)
{
    struct sm_buffer line = {0};
    sm_mark_command(&line, mark);
    struct sm_error ignored;
    bool taken = command(agent, sm_buffer_str(&line), &ignored) == ANSWERED;
    sm_buffer_destroy(&line);
    return taken;
}

/* An agent that ends just then hangs up without an answer, and refuses the next connection. */
static bool stop(const struct sm_agent *agent, struct sm_error *err)
{
    for (int attempt = 0; attempt < 2; attempt++)
        if (command(agent, "stop\n", err) != UNANSWERED)
            return true;
    return false;
}

static bool take_piece(void *append, struct sm_text piece, struct sm_error *err)
{
    return sm_append_piece(append, piece, err);
}

static bool flush_to_disk(struct sm_writer *writer, struct sm_error *err)
{
    if (!writer->file)
        return true;
    uv_fs_t request;
    int status = uv_fs_fsync(NULL, &request, fileno(writer->file), NULL);
    uv_fs_req_cleanup(&request);
    return status == 0 || sm_fail(err, "Cannot write %s: %s.", writer->path, uv_strerror(status));
}

static bool remove_file(const struct sm_agent *agent, const char *path, struct sm_error *err)
{
    char *line = sm_format("rm %s", path);
    bool removed = sm_device_run(agent->device, line, sm_after(SM_DEVICE_PATIENCE), NULL, err);
    free(line);
    return removed;
}

bool sm_detached_collect(const struct sm_agent *agent, bool keep, struct sm_writer *writer,
                         struct sm_error *err)
{
    char *path = sm_format("%s" SM_AGENT_FILE_SUFFIX, agent->path);
    struct sm_append append = {.writer = writer};
    bool ok = (keep || stop(agent, err)) &&
              sm_adb_pull(&agent->device->adb, path, take_piece, &append, err) &&
              (keep || (flush_to_disk(writer, err) && remove_file(agent, path, err)));
    sm_append_destroy(&append);
    free(path);
    return ok ||
           sm_fail(err, "%s The recording is still on the phone: collect it again.", err->text);
}
