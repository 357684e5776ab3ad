#ifndef SM_DUMPS_LAYERS_H
#define SM_DUMPS_LAYERS_H

#include "dumps/scan.h"

/* `dumpsys SurfaceFlinger --list` */

/* A later kind is a better source of an app's frames. Names are only a guide: of several
 * candidates, keep the one whose frames advance. */
enum sm_layer_kind {
    SM_LAYER_FOREIGN,   /* does not name the package */
    SM_LAYER_CONTAINER, /* names it, but never holds its frames: leashes, backgrounds, splashes */
    /* "HEX TITLE": a window's container on all known builds. Try it last. */
    SM_LAYER_UNLIKELY_WINDOW,
    SM_LAYER_WINDOW,
    /* "SurfaceView[TITLE]" without "(BLAST)": a container wherever it has a BLAST child. */
    SM_LAYER_UNLIKELY_SURFACE,
    /* Plain "SurfaceView", up to Android 6: it is the app's if the app is in front. */
    SM_LAYER_UNNAMED_SURFACE,
    SM_LAYER_SURFACE,
};

/* Takes the next name off the list, in the form that --latency wants. */
bool sm_layers_next(struct sm_text *rest, struct sm_text *name);

enum sm_layer_kind sm_layer_classify(struct sm_text name, const char *package);

/* The number after the last '#', which grows as layers are made; SM_ABSENT if there is none. */
int64_t sm_layer_id(struct sm_text name);

/* The package's most promising layer by name alone: the best kind, then the newest. Returns
 * SM_LAYER_FOREIGN, and leaves *name alone, if none can hold its frames. */
enum sm_layer_kind sm_layers_best(struct sm_text list, const char *package, struct sm_text *name);

#endif
