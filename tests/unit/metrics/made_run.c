#include "made_run.h"

struct sm_run *made;
int64_t shown_at;
static enum sm_drawing made_drawing;

void begin_run(const char *kind, enum sm_drawing drawing)
{
    if (made)
        sm_run_free(made);
    made = sm_run_new(&(struct sm_record){SM_RECORD_RUN, 0, .run = {kind}});
    made_drawing = drawing;
    shown_at = 0;
}

void show(int count, int vsyncs)
{
    for (int i = 0; i < count; i++) {
        shown_at += vsyncs * VSYNC;
        ADD(SM_RECORD_FRAMES, shown_at, .frames = {"layer", made_drawing, VSYNC, {&shown_at, 1}});
    }
}

double figure_between(const char *key, int64_t from, int64_t to)
{
    sm_run_settle(made);
    struct sm_range range = {from, SM_MIN(to, made->range.to)};
    struct sm_scope scope = sm_scope_of(made, &range, 1);
    return sm_metric_value(sm_metric_find(key), &scope);
}

double figure(const char *key)
{
    return figure_between(key, 0, INT64_MAX);
}
