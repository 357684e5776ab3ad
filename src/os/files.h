#ifndef SM_OS_FILES_H
#define SM_OS_FILES_H

#include "base/alloc.h"
#include "os/platform.h"

/* Returned strings are the caller's to free(). */

bool sm_path_exists(const char *path);
bool sm_path_is_file(const char *path); /* a regular one */
bool sm_path_is_folder(const char *path);
bool sm_paths_are_one_file(const char *a, const char *b);

/* With links resolved; as it is if it does not exist. */
char *sm_path_absolute(const char *path);

/* The last part of a path, borrowed from it. */
const char *sm_path_name(const char *path);

/* `path` with `suffix` in place of its ".silk", or added if it has none. */
char *sm_path_beside(const char *path, const char *suffix);

struct sm_paths {
    char **items;
    size_t count;
    size_t capacity;
};

/* Appends the files under `folder`, at any depth, whose names end in `suffix`, sorted by name. */
void sm_folder_find(const char *folder, const char *suffix, struct sm_paths *out);
void sm_paths_destroy(struct sm_paths *paths);

/* Succeeds if the folder is there already. */
bool sm_folder_make(const char *path, struct sm_error *err);
/* A new folder that only this user can read; NULL on failure. */
char *sm_folder_make_temporary(struct sm_error *err);
/* Removes a file, or a folder with all that is in it. Links are not followed. */
bool sm_path_remove(const char *path);

/* The program's path, or NULL if it is in none of its usual places. */
char *sm_program_find(enum sm_program program);

bool sm_is_terminal(FILE *stream);

#endif
