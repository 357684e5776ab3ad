#include "support.h"

#include <math.h>

#include "base/file.h"
#include "base/random.h"
#include "os/files.h"

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.10g is not within %g of %.10g\n", actual, tolerance, expected);
    _fail(file, line);
}

void assert_contains_at(const char *string, const char *part, const char *file, int line)
{
    if (string && strstr(string, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, string ? string : "(null)");
    _fail(file, line);
}

const char *data_path(const char *name)
{
    static char path[4096];
    const char *root = getenv("SILKMETER_TEST_DATA");
    snprintf(path, sizeof path, "%s/%s", root ? root : SM_SOURCE_ROOT "/../shared", name);
    if (!sm_path_exists(path))
        skip();
    return path;
}

struct sm_text data_file(const char *name)
{
    static struct sm_buffer content;
    struct sm_error err;
    content.len = 0;
    assert_true(sm_file_read(data_path(name), 64 << 20, &content, &err));
    return sm_buffer_text(&content);
}

static struct sm_paths scratch; /* the folder comes first */

static void remove_scratch(void)
{
    sm_path_remove(scratch.items[0]);
    sm_paths_destroy(&scratch);
}

const char *scratch_path(const char *name)
{
    if (!scratch.count) {
        struct sm_error err;
        char *folder = sm_folder_make_temporary(&err);
        assert_non_null(folder);
        sm_vector_push(&scratch, folder);
        atexit(remove_scratch);
    }
    char *path = sm_format("%s/%s", scratch.items[0], name);
    sm_vector_push(&scratch, path);
    return path;
}

const char *scratch_file(const char *name, const char *content)
{
    struct sm_error err;
    const char *path = scratch_path(name);
    assert_true(sm_file_write(path, sm_text_of(content), &err));
    return path;
}

uint64_t random_next(uint64_t *seed)
{
    return sm_random(seed);
}

int64_t random_between(uint64_t *seed, int64_t low, int64_t high)
{
    return low + (int64_t)(random_next(seed) % (uint64_t)(high - low + 1));
}

double random_unit(uint64_t *seed)
{
    return ((double)(random_next(seed) >> 12) + 0.5) / 0x1p52;
}
