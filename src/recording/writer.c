#include "recording/writer.h"

#include <errno.h>
#include <time.h>

bool sm_writer_open(struct sm_writer *writer, const char *path, bool replace, struct sm_error *err)
{
    FILE *file = fopen(path, "wbx");
    bool created = file != NULL;
    if (!created && errno == EEXIST) {
        if (!replace)
            return sm_fail_input(
                err, "%s exists. Choose another name, or add --force to replace it.", path);
        file = fopen(path, "ab");
    }
    if (!file)
        return sm_fail_input(err, "Cannot write %s: %s. Choose another place with -o.", path,
                             strerror(errno));
    fclose(file);
    *writer = (struct sm_writer){.path = sm_strdup(path), .created = created};
    return true;
}

bool sm_writer_check(const struct sm_writer *writer, struct sm_error *err)
{
    return !writer->failure ||
           sm_fail(err, "Cannot write %s: %s. It holds what was recorded until then; make room.",
                   writer->path, strerror(writer->failure));
}

bool sm_writer_close(struct sm_writer *writer, struct sm_error *err)
{
    if (!writer->file && writer->created)
        remove(writer->path);
    if (writer->file && fclose(writer->file) != 0 && !writer->failure)
        writer->failure = errno;
    bool ok = sm_writer_check(writer, err);
    free(writer->path);
    *writer = (struct sm_writer){0};
    return ok;
}

static void append(struct sm_writer *writer, struct sm_text lines)
{
    if (!writer->file || fwrite(lines.data, 1, lines.len, writer->file) != lines.len ||
        fflush(writer->file) != 0)
        writer->failure = errno ? errno : EIO;
}

static void start_file(struct sm_writer *writer)
{
    struct sm_buffer line = {0};
    sm_record_encode(&line,
                     &(struct sm_record){SM_RECORD_HEADER, 0,
                                         .header = {SM_FORMAT_VERSION, "silkmeter " SM_VERSION}});
    writer->file = fopen(writer->path, "wb");
    append(writer, sm_buffer_text(&line));
    sm_buffer_destroy(&line);
}

void sm_write_lines(struct sm_writer *writer, struct sm_text lines)
{
    if (!writer->file && !writer->failure)
        start_file(writer);
    if (!writer->failure)
        append(writer, lines);
}

void sm_write(struct sm_writer *writer, const struct sm_record *record)
{
    if (record->type == SM_RECORD_RUN)
        writer->runs++;
    struct sm_buffer line = {0};
    sm_record_encode(&line, record);
    sm_write_lines(writer, sm_buffer_text(&line));
    sm_buffer_destroy(&line);
}

void sm_write_run(struct sm_writer *writer, int64_t t, const char *kind, const char *scenario)
{
    int64_t unix_ms = (int64_t)time(NULL) * 1000;
    sm_write(writer, &(struct sm_record){SM_RECORD_RUN, t, .run = {kind, scenario, unix_ms}});
    for (const char *const *pair = writer->run_info; pair && *pair; pair += 2)
        sm_write_info(writer, pair[0], pair[1]);
}

void sm_write_end(struct sm_writer *writer, int64_t t)
{
    sm_write(writer, &(struct sm_record){.type = SM_RECORD_END, .t = t});
}

void sm_write_info(struct sm_writer *writer, const char *key, const char *value)
{
    sm_write(writer, &(struct sm_record){SM_RECORD_INFO, 0, .info = {key, value}});
}

void sm_write_missing(struct sm_writer *writer, const char *key, const char *reason)
{
    sm_write(writer, &(struct sm_record){SM_RECORD_MISSING, 0, .info = {key, reason}});
}

void sm_write_watching(struct sm_writer *writer, const char *event_kind)
{
    sm_write(writer, &(struct sm_record){SM_RECORD_WATCHING, 0, .info = {.key = event_kind}});
}

void sm_write_result(struct sm_writer *writer, int64_t t, const char *key, double value)
{
    sm_write(writer, &(struct sm_record){SM_RECORD_RESULT, t,
                                         .sample = {.values = SM_VALUES({key, value})}});
}
