#include "metrics/recording.h"

/* A run whose own line was damaged begins with its first observation. */
static void add_to_nameless_run(struct sm_run *run, const struct sm_record *record)
{
    bool has_begun = run->range.from != 0 || run->range.to != 1;
    if (!has_begun && record->t && record->type != SM_RECORD_END) {
        bool has_frames = record->type == SM_RECORD_FRAMES && record->frames.at.count;
        run->range.from = has_frames ? SM_MIN(record->t, record->frames.at.items[0]) : record->t;
    }
    sm_run_add(run, record);
}

static void add(struct sm_recording *recording, const struct sm_record *record, bool after_damage)
{
    if (record->type == SM_RECORD_RUN) {
        sm_vector_push(&recording->runs, sm_run_new(record));
        return;
    }
    if (!recording->runs.count || (after_damage && sm_vector_last(&recording->runs)->ended)) {
        if (!after_damage)
            return;
        sm_vector_push(&recording->runs, sm_run_new(&(struct sm_record){.type = SM_RECORD_RUN}));
    }
    struct sm_run *run = sm_vector_last(&recording->runs);
    if (run->kind[0])
        sm_run_add(run, record);
    else
        add_to_nameless_run(run, record);
}

/* Returns the newest format version that a header named. */
static int64_t read_on(struct sm_recording *recording)
{
    int64_t format = 0;
    size_t first_touched = recording->runs.count ? recording->runs.count - 1 : 0;
    size_t damaged = recording->reader.damaged_lines;
    struct sm_record record;
    while (format <= SM_FORMAT_VERSION && sm_reader_next(&recording->reader, &record)) {
        if (record.type == SM_RECORD_HEADER)
            format = record.header.format;
        else
            add(recording, &record, recording->reader.damaged_lines != damaged);
        damaged = recording->reader.damaged_lines;
    }
    for (size_t i = first_touched; i < recording->runs.count; i++)
        sm_run_settle(recording->runs.items[i]);
    return format;
}

void sm_recording_refresh(struct sm_recording *recording)
{
    read_on(recording);
}

static bool check(const struct sm_recording *recording, int64_t format, struct sm_error *err)
{
    const struct sm_reader *reader = &recording->reader;
    if (ferror(reader->file))
        return sm_fail_input(err, "Cannot read all of %s. Check the file and its disk.",
                             reader->path);
    if (sm_reader_is_foreign(reader))
        return sm_fail_input(err,
                             "%s is not a silkmeter recording. For a Chrome trace or saved dumpsys "
                             "output, use silkmeter import.",
                             reader->path);
    return format <= SM_FORMAT_VERSION ||
           sm_fail_input(err,
                         "%s is in format %lld, which is newer than this silkmeter. Upgrade it.",
                         reader->path, (long long)format);
}

bool sm_recording_follow(struct sm_recording *recording, const char *path, struct sm_error *err)
{
    *recording = (struct sm_recording){0};
    if (!sm_reader_open(&recording->reader, path, err))
        return false;
    if (check(recording, read_on(recording), err))
        return true;
    sm_recording_destroy(recording);
    return false;
}

bool sm_recording_load(struct sm_recording *recording, const char *path, struct sm_error *err)
{
    if (!sm_recording_follow(recording, path, err))
        return false;
    sm_reader_finish(&recording->reader);
    return true;
}

void sm_recording_destroy(struct sm_recording *recording)
{
    SM_EACH (run, &recording->runs)
        sm_run_free(*run);
    sm_vector_destroy(&recording->runs);
    sm_reader_close(&recording->reader);
}

void sm_recordings_destroy(struct sm_recordings *recordings)
{
    SM_EACH (recording, recordings)
        sm_recording_destroy(recording);
    sm_vector_destroy(recordings);
}
