#ifndef SM_TESTS_MADE_RUN_H
#define SM_TESTS_MADE_RUN_H

#include "base/time.h"
#include "metrics/metric.h"
#include "support.h"

/* One run at a time, made record by record. It begins at 0, on a 60 Hz display. */

#define VSYNC (SM_SECOND / 60)

extern struct sm_run *made;
extern int64_t shown_at; /* the latest frame */

void begin_run(const char *kind, enum sm_drawing drawing);
#define ADD(...) sm_run_add(made, &(struct sm_record){__VA_ARGS__})

/* Shows `count` frames, each `vsyncs` after the one before. */
void show(int count, int vsyncs);

/* NaN if missing. */
double figure(const char *key);
double figure_between(const char *key, int64_t from, int64_t to);
#define assert_figure(key, expected) assert_near(figure(key), expected, 0.01)

#endif
