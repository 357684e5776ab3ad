#include "base/alloc.h"

#include <stdarg.h>
#include <stdint.h>

#include "base/buffer.h"

static void *require(void *memory)
{
    if (memory)
        return memory;
    fputs("silkmeter: out of memory\n", stderr);
    exit(SM_EXIT_UNMEASURED);
}

void *sm_alloc(size_t count, size_t size)
{
    return require(calloc(SM_MAX(count, 1), size));
}

void *sm_realloc(void *old, size_t count, size_t size)
{
    return require(count > SIZE_MAX / size ? NULL : realloc(old, SM_MAX(count, 1) * size));
}

char *sm_strdup(const char *string)
{
    return sm_text_dup(sm_text_of(string));
}

char *sm_format(const char *format, ...)
{
    struct sm_buffer out = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&out, format, args);
    va_end(args);
    return sm_buffer_take(&out);
}
