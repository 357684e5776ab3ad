/* A mark is the lines EDGE, SERVER, SERIAL and NAME. The answer is one byte: 'y' if it is taken. */
#include "android/marks.h"

#include "android/agent.h"
#include "os/files.h"

#define ANSWER_TIME (15 * SM_SECOND)
#define MESSAGE_TIME SM_SECOND

enum { MESSAGE_LINES = 4, MESSAGE_MAX = 4096 };

bool sm_mark_check(struct sm_mark mark, struct sm_error *err)
{
    if (mark.edge != SM_SCENE_END && !sm_text_trim(sm_text_of(mark.name)).len)
        return sm_fail_input(err, "A scene needs a name, as in: silkmeter mark checkout");
    if (strlen(mark.name) > SM_SCENE_NAME_MAX || strpbrk(mark.name, "\r\n"))
        return sm_fail_input(err, "A scene's name is one line of at most %d bytes. Shorten it.",
                             SM_SCENE_NAME_MAX);
    return true;
}

void sm_mark_command(struct sm_buffer *out, struct sm_mark mark)
{
    sm_buffer_printf(out, "mark %s %s\n", sm_scene_edge_names[mark.edge], mark.name);
}

static bool deliver(const char *path, const char *message)
{
    int64_t deadline = sm_after(ANSWER_TIME);
    int status;
    struct sm_stream *stream = sm_stream_connect_local(path, deadline, &status);
    /* What a killed silkmeter left behind. */
    if (status == UV_ECONNREFUSED)
        remove(path);
    char answer = 0;
    if (stream && sm_stream_write(stream, message, strlen(message), deadline) == SM_IO_OK)
        sm_stream_read_exact(stream, &answer, 1, deadline);
    sm_stream_close(stream);
    return answer == 'y';
}

static size_t deliver_to_all(const char *path_prefix, const char *message)
{
    const char *name_prefix = sm_path_name(path_prefix);
    char *folder = sm_text_dup((struct sm_text){path_prefix, (size_t)(name_prefix - path_prefix)});
    size_t taken = 0;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        if (!sm_text_starts(sm_text_of(entry.name), name_prefix))
            continue;
        char *path = sm_format("%s%s", folder, entry.name);
        taken += deliver(path, message);
        free(path);
    }
    uv_fs_req_cleanup(&listing);
    free(folder);
    return taken;
}

size_t sm_mark_send(struct sm_mark mark, struct sm_mark_address to)
{
    char *name = to.group ? sm_format("mark-%s-", to.group) : sm_strdup("mark-");
    char *path_prefix = sm_platform_local_socket(name);
    char *message = sm_format("%s\n%s\n%s\n%s\n", sm_scene_edge_names[mark.edge],
                              to.server ? to.server : "", to.serial ? to.serial : "", mark.name);
    size_t taken = path_prefix ? deliver_to_all(path_prefix, message) : 0;
    free(message);
    free(path_prefix);
    free(name);
    return taken;
}

struct sm_listener *sm_mark_listen(const char *group)
{
    char id[SM_AGENT_ID_MAX + 1];
    sm_agent_new_id(id);
    char *name = sm_format("mark-%s-%s", group, id);
    char *path = sm_platform_local_socket(name);
    int status;
    struct sm_listener *listener = path ? sm_listener_open_local(path, &status) : NULL;
    free(path);
    free(name);
    return listener;
}

static bool split_message(struct sm_text message, struct sm_text lines[MESSAGE_LINES])
{
    for (size_t i = 0; i < MESSAGE_LINES; i++)
        if (!sm_text_cut(message, "\n", &lines[i], &message))
            return false;
    return true;
}

static bool read_mark(struct sm_stream *stream, struct sm_mark_address self,
                      struct sm_buffer *storage, struct sm_mark *out)
{
    int64_t deadline = sm_after(MESSAGE_TIME);
    struct sm_text lines[MESSAGE_LINES];
    storage->len = 0;
    while (!split_message(sm_buffer_text(storage), lines))
        if (storage->len > MESSAGE_MAX || sm_stream_read(stream, storage, deadline) != SM_IO_OK)
            return false;
    if ((lines[1].len && !sm_text_is(lines[1], self.server)) ||
        (lines[2].len && !sm_text_is(lines[2], self.serial)))
        return false;
    out->name = lines[3].data;
    storage->data[lines[3].data + lines[3].len - storage->data] = '\0';
    for (out->edge = SM_SCENE_SWITCH; out->edge <= SM_SCENE_END; out->edge++)
        if (sm_text_is(lines[0], sm_scene_edge_names[out->edge]))
            return true;
    return false;
}

bool sm_mark_receive(struct sm_listener *listener, struct sm_mark_address self, int64_t deadline,
                     struct sm_buffer *storage, struct sm_mark *out)
{
    struct sm_stream *stream = sm_listener_accept(listener, deadline);
    bool taken = stream && read_mark(stream, self, storage, out);
    if (taken)
        sm_stream_write(stream, "y", 1, sm_after(MESSAGE_TIME));
    sm_stream_close(stream);
    return taken;
}
