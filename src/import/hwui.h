#ifndef SM_IMPORT_HWUI_H
#define SM_IMPORT_HWUI_H

#include "base/map.h"
#include "dumps/records.h"
#include "import/app_filter.h"
#include "import/polls.h"

/* One process's totals in the dump that counts the most frames. */
struct sm_hwui_totals {
    int64_t frames, janky_frames, p90_ms;
    int64_t newest; /* the last IntendedVsync of its dumps so far */
};

/* Saved gfxinfo dumps of one app, in the order in which they were taken. All zeros is empty. */
struct sm_saved_hwui {
    struct sm_gfxinfo merged; /* only its frames */
    struct sm_poll_span span;
    SM_VECTOR(struct sm_poll_span) holes;
    SM_VECTOR(struct sm_hwui_totals *) processes;
    struct sm_map by_pid;
    bool was_reset, failed;
    struct sm_framestats_cursor written;
};

void sm_saved_hwui_add(struct sm_saved_hwui *hwui, struct sm_text text, struct sm_app_filter *app);

/* Writes the totals over `run`, how each frame was made and, `as_frames`, when it was shown.
 * Returns why there was no figure to write, or NULL if there was one. */
const char *sm_saved_hwui_write(struct sm_saved_hwui *hwui, struct sm_poll_span run, bool as_frames,
                                struct sm_writer *writer);

void sm_saved_hwui_destroy(struct sm_saved_hwui *hwui);

#endif
