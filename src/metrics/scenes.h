#ifndef SM_METRICS_SCENES_H
#define SM_METRICS_SCENES_H

#include "metrics/run.h"

/* Further names are ignored. */
enum { SM_SCENES_MAX = 10000 };

/* Makes a run's scenes anew from its marks. A scene that is still open lasts to the end. */
void sm_scenes_resolve(struct sm_run *run);
void sm_scenes_clear(struct sm_run *run);

#endif
