#include "imported.h"

#include <math.h>

static struct sm_writer writer;
static struct sm_recording recording;
static struct sm_summary summary;
static bool loaded;

int imported_release(void **state)
{
    (void)state;
    if (loaded) {
        sm_summary_destroy(&summary);
        sm_recording_destroy(&recording);
    }
    loaded = false;
    return 0;
}

struct sm_writer *imported_writer(void)
{
    struct sm_error err;
    assert_true(sm_writer_open(&writer, scratch_path("run.silk"), true, &err));
    return &writer;
}

void imported_load(void)
{
    struct sm_error err;
    imported_release(NULL);
    assert_true(sm_writer_close(&writer, &err));
    assert_true(sm_recording_load(&recording, scratch_path("run.silk"), &err));
    assert_int_equal(recording.reader.damaged_lines, 0);
    summary = (struct sm_summary){0};
    sm_summary_add(&summary, &recording, NULL);
    sm_summary_finish(&summary);
    loaded = true;
}

const struct sm_run *imported_run(void)
{
    return recording.runs.items[0];
}

static const struct sm_figure *figure_of(const char *key)
{
    return sm_figures_find(&summary.groups.items[0].median.figures, key);
}

double imported_value(const char *key)
{
    const struct sm_figure *figure = figure_of(key);
    return figure ? figure->value : NAN;
}

const char *imported_reason(const char *key)
{
    const struct sm_figure *figure = figure_of(key);
    return figure && figure->missing ? figure->missing : "";
}

size_t imported_slots(enum sm_slot_kind kind)
{
    return imported_run()->timeline.slots[kind].count;
}

const struct sm_event *imported_event(const char *kind, size_t index)
{
    SM_EACH (event, &imported_run()->events)
        if (strcmp(event->kind, kind) == 0 && index-- == 0)
            return event;
    return NULL;
}
