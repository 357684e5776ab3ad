#ifndef SM_DUMPS_RECORDS_H
#define SM_DUMPS_RECORDS_H

#include "dumps/battery.h"
#include "dumps/gfxinfo.h"
#include "dumps/latency.h"
#include "dumps/meminfo.h"
#include "dumps/thermal.h"

/* Parsed dumps as lines of a recording, the same from the agent and from `import`. Each function
 * appends to `out`. What a dump lacks is left out; a distrusted dump gives `missing` instead. */

/* `frames` for those after *newest, which moves on; nothing if there are none. Start *newest at
 * the beginning of the run. Returns how many there were. */
size_t sm_records_latency(struct sm_buffer *out, const struct sm_latency *poll, const char *layer,
                          enum sm_drawing drawing, int64_t *newest);

/* A `pause` for the frames that were lost between `newest` and the first of a later poll. */
void sm_records_lost(struct sm_buffer *out, int64_t newest, int64_t next);

/* How far a process's framestats have been written. Start `intended` where the run begins. */
struct sm_framestats_cursor {
    int64_t intended;
    int64_t shown;
};

/* `renders` for the framestats after the cursor, which moves on. With `layer` not NULL they are
 * also written as `frames`, for when gfxinfo is the only source: each at the first free vsync after
 * it was complete. Unless this is the `last` dump, unfinished frames at the end wait for the next.
 * Returns how many there were. */
size_t sm_records_framestats(struct sm_buffer *out, const struct sm_gfxinfo *info,
                             const char *layer, bool last, struct sm_framestats_cursor *cursor);

/* `renders` at `t` for the older table in ms. */
void sm_records_untimed_frames(struct sm_buffer *out, int64_t t, const struct sm_gfxinfo *info);

/* A `sample` of the subject `of`. The agent reads RSS from /proc, so it clears rss_kb first. */
void sm_records_meminfo(struct sm_buffer *out, int64_t t, const char *of,
                        const struct sm_meminfo *memory);

/* battery_level_pct and battery_temp_c. This and the next are false if they had no value. */
bool sm_records_battery(struct sm_buffer *out, int64_t t, const struct sm_battery *battery);

/* thermal_status, cpu_temp_c, gpu_temp_c and skin_temp_c; battery_temp_c only `with_battery`. */
bool sm_records_thermal(struct sm_buffer *out, int64_t t, const struct sm_thermal *thermal,
                        bool with_battery);

#endif
