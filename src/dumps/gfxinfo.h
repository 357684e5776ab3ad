#ifndef SM_DUMPS_GFXINFO_H
#define SM_DUMPS_GFXINFO_H

#include "base/alloc.h"
#include "dumps/scan.h"
#include "recording/record.h"

/* `dumpsys gfxinfo PACKAGE|PID [framestats]` */

enum { SM_GFX_SKIPPED = 8 }; /* among a frame's flags */

struct sm_gfx_frame {
    int64_t intended;  /* IntendedVsync; 0 in the older table in ms, which has no times */
    int64_t completed; /* FrameCompleted; 0 likewise */
    int64_t period;    /* FrameInterval; 0 before Android 12 */
    int64_t flags;
    int64_t stages[SM_STAGES];
    /* Still being drawn: a later dump has its true end. Until then it ends at its swap. */
    bool unfinished;
};

/* One process in one dump. Start from all zeros, and reuse it. */
struct sm_gfxinfo {
    int64_t pid; /* this and the totals are SM_ABSENT if the dump lacks them */
    struct sm_text process;
    int64_t uptime; /* when the dump was taken */
    int64_t since;  /* when the totals began */
    int64_t total_frames, janky_frames, p90_ms;
    bool failed;                         /* the app did not answer */
    size_t blocks, rows, unflagged_rows; /* of framestats */
    /* Framestats of all windows, by IntendedVsync, without skipped and damaged rows. Two windows
     * may each have a frame for one vsync. */
    SM_VECTOR(struct sm_gfx_frame) frames;
    SM_VECTOR(struct sm_gfx_frame) untimed_frames; /* the older table in ms, in its order */
};

/* Takes the next process off *rest; an excerpt without a heading counts as one. False if nothing
 * of gfxinfo is left, as after "No process found". */
bool sm_gfxinfo_next(struct sm_text *rest, struct sm_gfxinfo *out);

void sm_gfxinfo_destroy(struct sm_gfxinfo *info);

#endif
