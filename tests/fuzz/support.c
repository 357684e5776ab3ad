#include <ctype.h>

#include "base/file.h"
#include "os/files.h"
#include "recording/writer.h"
#include "targets.h"

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

static char folder[4096];

static void remove_folder(void)
{
    sm_path_remove(folder);
}

static const char *temporary_path(const char *name)
{
    static char path[sizeof folder + 32];
    if (!folder[0]) {
        struct sm_error err;
        char *made = sm_folder_make_temporary(&err);
        fuzz_require(made);
        sm_text_copy(sm_text_of(made), folder, sizeof folder);
        free(made);
        atexit(remove_folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    /* Some file systems write a file that is replaced in place to the disk at once. */
    remove(path);
    return path;
}

const char *fuzz_input_file(struct sm_text input)
{
    static char path[sizeof folder + 32];
    struct sm_error err;
    sm_text_copy(sm_text_of(temporary_path("input")), path, sizeof path);
    fuzz_require(sm_file_write(path, input, &err));
    return path;
}

void fuzz_writer_open(struct sm_writer *writer)
{
    struct sm_error err;
    fuzz_require(sm_writer_open(writer, temporary_path("output.silk"), false, &err));
}

void fuzz_writer_close(struct sm_writer *writer)
{
    struct sm_error err;
    char *path = sm_strdup(writer->path);
    fuzz_require(sm_writer_close(writer, &err));
    fuzz_require(fuzz_read_recording(path, false) == 0);
    free(path);
}

static bool begins_number(struct sm_text text, size_t at)
{
    return isdigit((unsigned char)text.data[at]) &&
           (!at || !isdigit((unsigned char)text.data[at - 1]));
}

void fuzz_put_extreme_number(struct sm_buffer *out, struct sm_text input, uint32_t choice)
{
    static const char *const extremes[] = {"0",
                                           "1",
                                           "-1",
                                           "2147483647",
                                           "4294967296",
                                           "604800000000000",
                                           "1125899906842624",
                                           "576460752303423488",
                                           "2305843009213693951",
                                           "-2305843009213693951",
                                           "9223372036854775807",
                                           "-9223372036854775807",
                                           "18446744073709551616",
                                           "1e308",
                                           "-1e308",
                                           "1e-320"};
    size_t numbers = 0;
    for (size_t at = 0; at < input.len; at++)
        numbers += begins_number(input, at);
    size_t skipped = numbers ? choice / SM_COUNT(extremes) % numbers : 0;
    size_t start = 0;
    while (start < input.len && (!begins_number(input, start) || skipped--))
        start++;
    size_t end = start;
    while (end < input.len && isdigit((unsigned char)input.data[end]))
        end++;
    sm_buffer_append(out, input.data, start);
    sm_buffer_puts(out, extremes[choice % SM_COUNT(extremes)]);
    sm_buffer_append(out, input.data + end, input.len - end);
}
