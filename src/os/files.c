#include "os/files.h"

#include <sys/stat.h>

#include "base/text.h"

static bool status_of(const char *path, bool follow_links, uv_stat_t *out)
{
    uv_fs_t request;
    int result = (follow_links ? uv_fs_stat : uv_fs_lstat)(NULL, &request, path, NULL);
    *out = request.statbuf;
    uv_fs_req_cleanup(&request);
    return result == 0;
}

static bool is_folder(const char *path, bool follow_links)
{
    uv_stat_t status;
    return status_of(path, follow_links, &status) && (status.st_mode & S_IFMT) == S_IFDIR;
}

bool sm_path_exists(const char *path)
{
    uv_stat_t status;
    return status_of(path, true, &status);
}

bool sm_path_is_file(const char *path)
{
    uv_stat_t status;
    return status_of(path, true, &status) && (status.st_mode & S_IFMT) == S_IFREG;
}

bool sm_path_is_folder(const char *path)
{
    return is_folder(path, true);
}

bool sm_paths_are_one_file(const char *a, const char *b)
{
    uv_stat_t first;
    uv_stat_t second;
    return status_of(a, true, &first) && status_of(b, true, &second) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *sm_path_absolute(const char *path)
{
    uv_fs_t request;
    char *absolute =
        sm_strdup(uv_fs_realpath(NULL, &request, path, NULL) == 0 ? request.ptr : path);
    uv_fs_req_cleanup(&request);
    return absolute;
}

const char *sm_path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

char *sm_path_beside(const char *path, const char *suffix)
{
    struct sm_text stem = sm_text_of(path);
    if (sm_text_ends(stem, ".silk"))
        stem.len -= strlen(".silk");
    return sm_format("%.*s%s", SM_TEXT_ARGS(stem), suffix);
}

static struct sm_paths children_of(const char *folder)
{
    struct sm_paths children = {0};
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0)
        while (uv_fs_scandir_next(&request, &entry) == 0)
            sm_vector_push(&children, sm_format("%s/%s", folder, entry.name));
    uv_fs_req_cleanup(&request);
    return children;
}

void sm_folder_find(const char *folder, const char *suffix, struct sm_paths *out)
{
    struct sm_paths children = children_of(folder);
    SM_EACH (child, &children) {
        if (is_folder(*child, false))
            sm_folder_find(*child, suffix, out);
        else if (sm_text_ends(sm_text_of(*child), suffix))
            sm_vector_push(out, sm_strdup(*child));
    }
    sm_paths_destroy(&children);
}

void sm_paths_destroy(struct sm_paths *paths)
{
    SM_EACH (path, paths)
        free(*path);
    sm_vector_destroy(paths);
}

bool sm_folder_make(const char *path, struct sm_error *err)
{
    uv_fs_t request;
    int result = uv_fs_mkdir(NULL, &request, path, 0777, NULL);
    uv_fs_req_cleanup(&request);
    return sm_path_is_folder(path) ||
           sm_fail_input(err, "Cannot make the folder %s: %s. Choose another place.", path,
                         uv_strerror(result));
}

char *sm_folder_make_temporary(struct sm_error *err)
{
    char parent[4096] = "";
    uv_os_tmpdir(parent, &(size_t){sizeof parent});
    char *pattern = sm_format("%s/silkmeter-XXXXXX", parent);
    uv_fs_t request;
    int result = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    char *path = result == 0 ? sm_strdup(request.path) : NULL;
    uv_fs_req_cleanup(&request);
    free(pattern);
    if (!path)
        sm_fail(err,
                "Cannot make a folder in %s: %s. Set TMPDIR (TEMP on Windows) to another place.",
                parent, uv_strerror(result));
    return path;
}

bool sm_path_remove(const char *path)
{
    bool folder = is_folder(path, false);
    struct sm_paths children = folder ? children_of(path) : (struct sm_paths){0};
    SM_EACH (child, &children)
        sm_path_remove(*child);
    sm_paths_destroy(&children);

    uv_fs_t request;
    int result = (folder ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return result == 0 || result == UV_ENOENT;
}

static char *program_in(struct sm_text folder, const char *rest)
{
    char *path = sm_format("%.*s%s%s", SM_TEXT_ARGS(folder), folder.len ? "/" : "", rest);
    if (sm_path_is_file(path))
        return path;
    free(path);
    return NULL;
}

static char *program_at(const char *place)
{
    const char *slash = strchr(place, '/');
    if (slash && place[0] != '$')
        return program_in(sm_text_of(""), place);

    char variable[64] = "PATH";
    if (slash)
        sm_text_copy((struct sm_text){place + 1, (size_t)(slash - place - 1)}, variable,
                     sizeof variable);
    struct sm_text folders = sm_text_of(getenv(variable));
    struct sm_text folder;
    char *found = NULL;
    while (!found && sm_text_next_field(&folders, sm_platform_path_separator, &folder))
        found = folder.len ? program_in(folder, slash ? slash + 1 : place) : NULL;
    return found;
}

char *sm_program_find(enum sm_program program)
{
    char *found = NULL;
    for (const char *const *place = sm_platform_places(program); *place && !found; place++)
        found = program_at(*place);
    return found;
}

bool sm_is_terminal(FILE *stream)
{
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}
