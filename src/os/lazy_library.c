#include "os/lazy_library.h"

#include <string.h>

#include "os/platform.h"

static uv_mutex_t lock;

static void init_lock(void)
{
    uv_mutex_init(&lock);
}

static bool load(const char *file, const char *const *functions, char *table, struct sm_error *err)
{
    uv_lib_t library;
    bool ok = uv_dlopen(file, &library) == 0;
    for (void *address; ok && *functions; functions++, table += sizeof address) {
        ok = uv_dlsym(&library, *functions, &address) == 0;
        memcpy(table, &address, sizeof address);
    }
    if (ok)
        return true;
    sm_fail(err,
            "This command needs %s: %s. Install it, or use a silkmeter download, which holds it.",
            file, uv_dlerror(&library));
    uv_dlclose(&library);
    return false;
}

bool sm_library_load(const char *name, int major, const char *const *functions, void *table,
                     bool *loaded, struct sm_error *err)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, init_lock);
    char *file = sm_platform_library_name(name, major);
    uv_mutex_lock(&lock);
    bool ok = *loaded = *loaded || load(file, functions, table, err);
    uv_mutex_unlock(&lock);
    free(file);
    return ok;
}
