#include "dumps/records.h"

#include <math.h>

#include "base/sorted.h"
#include "base/time.h"

/* Frames to a record, which keeps lines short and the batches on the stack. */
enum { BATCH = 128 };

size_t sm_records_latency(struct sm_buffer *out, const struct sm_latency *poll, const char *layer,
                          enum sm_drawing drawing, int64_t *newest)
{
    size_t first = sm_vector_first_at(&poll->frames, *newest + 1);
    for (size_t next = first; next < poll->frames.count;) {
        int64_t at[BATCH];
        int64_t lag[BATCH];
        size_t count = 0;
        for (; count < BATCH && next < poll->frames.count; count++, next++) {
            at[count] = *newest = poll->frames.items[next].at;
            lag[count] = poll->frames.items[next].lag;
        }
        sm_record_encode(out,
                         &(struct sm_record){
                             SM_RECORD_FRAMES, at[0],
                             .frames = {layer, drawing, poll->period, {at, count}, {lag, count}}});
    }
    return poll->frames.count - first;
}

void sm_records_lost(struct sm_buffer *out, int64_t newest, int64_t next)
{
    sm_record_encode(out,
                     &(struct sm_record){SM_RECORD_PAUSE, newest, .pause = {SM_PAUSE_LOST, next}});
}

static void write_renders(struct sm_buffer *out, int64_t t, const struct sm_gfx_frame *frames,
                          size_t count)
{
    int64_t intended[BATCH];
    int64_t stages[SM_STAGES][BATCH];
    struct sm_record record = {SM_RECORD_RENDERS, t, .renders = {.intended = {intended, 0}}};
    bool timed = frames[0].intended != 0;
    for (size_t i = 0; timed && i < count; i++)
        intended[record.renders.intended.count++] = frames[i].intended;
    for (size_t stage = timed ? 0 : SM_STAGE_DRAW; stage < SM_STAGES; stage++) {
        for (size_t i = 0; i < count; i++)
            stages[stage][i] = frames[i].stages[stage];
        record.renders.stages[stage] = (struct sm_ints){stages[stage], count};
    }
    sm_record_encode(out, &record);
}

/* Before Android 12 framestats has no period, but IntendedVsync lies on the display's grid. So it
 * is the mean of the short steps; the very shortest are corrections of that grid. */
static int64_t period_from_steps(const struct sm_gfxinfo *info)
{
    int64_t steps[BATCH];
    size_t count = 0;
    for (size_t i = 1; i < info->frames.count && count < BATCH; i++) {
        int64_t step = info->frames.items[i].intended - info->frames.items[i - 1].intended;
        if (step > 4 * SM_MS && step < 21 * SM_MS)
            steps[count++] = step;
    }
    sm_sort_by_time(steps, count, sizeof *steps);
    int64_t sum = 0;
    int64_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        if (16 * llabs(steps[i] - steps[count / 4]) < steps[count / 4]) {
            sum += steps[i];
            alike++;
        }
    }
    return alike ? sum / alike : 0;
}

/* DisplayPresentTime is 0, stale or garbage on many phones, and always so for the newest frames.
 * So a frame is placed on the first vsync after its end that the one before has not taken. */
static int64_t display_time(const struct sm_gfx_frame *frame, int64_t period, int64_t previous)
{
    if (!period)
        return SM_MAX(frame->completed, previous + 1);
    int64_t ready = SM_MAX(frame->completed, previous + period / 2);
    return frame->intended + SM_MAX(1, (ready - frame->intended + period - 1) / period) * period;
}

static void write_shown(struct sm_buffer *out, const struct sm_gfx_frame *frames, size_t count,
                        const char *layer, int64_t step, struct sm_framestats_cursor *cursor)
{
    int64_t at[BATCH];
    size_t shown = 0;
    int64_t period = 0;
    for (const struct sm_gfx_frame *frame = frames; frame < frames + count; frame++) {
        period = frame->period ? frame->period : step;
        /* What several windows drew for one vsync is one frame on the display. */
        if (frame->intended != cursor->intended)
            at[shown++] = cursor->shown = display_time(frame, period, cursor->shown);
        cursor->intended = frame->intended;
    }
    if (shown)
        sm_record_encode(
            out, &(struct sm_record){SM_RECORD_FRAMES, at[0],
                                     .frames = {layer, SM_DRAWING_ON_DEMAND, period, {at, shown}}});
}

size_t sm_records_framestats(struct sm_buffer *out, const struct sm_gfxinfo *info,
                             const char *layer, bool last, struct sm_framestats_cursor *cursor)
{
    size_t first = sm_vector_first_at(&info->frames, cursor->intended + 1);
    size_t end = info->frames.count;
    while (!last && end > first && info->frames.items[end - 1].unfinished)
        end--;
    int64_t step = period_from_steps(info);
    for (size_t next = first; next < end; next += BATCH) {
        const struct sm_gfx_frame *frames = info->frames.items + next;
        size_t count = SM_MIN(end - next, BATCH);
        write_renders(out, frames[0].intended, frames, count);
        if (layer)
            write_shown(out, frames, count, layer, step, cursor);
        cursor->intended = frames[count - 1].intended;
    }
    return end - first;
}

void sm_records_untimed_frames(struct sm_buffer *out, int64_t t, const struct sm_gfxinfo *info)
{
    for (size_t next = 0; next < info->untimed_frames.count; next += BATCH)
        write_renders(out, t, info->untimed_frames.items + next,
                      SM_MIN(info->untimed_frames.count - next, BATCH));
}

static double number_of(int64_t count)
{
    return count == SM_ABSENT ? NAN : (double)count;
}

/* Leaves out the values that are NAN. */
static bool write_sample(struct sm_buffer *out, int64_t t, const char *of, struct sm_value *values,
                         size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i].value))
            values[kept++] = values[i];
    if (kept)
        sm_record_encode(out,
                         &(struct sm_record){SM_RECORD_SAMPLE, t, .sample = {of, {values, kept}}});
    return kept;
}

static void write_missing(struct sm_buffer *out, const char *key, const char *reason)
{
    sm_record_encode(out, &(struct sm_record){SM_RECORD_MISSING, .info = {key, reason}});
}

void sm_records_meminfo(struct sm_buffer *out, int64_t t, const char *of,
                        const struct sm_meminfo *memory)
{
    struct sm_value values[] = {
        {"pss_kb", number_of(memory->pss_kb)},
        {"uss_kb", number_of(memory->uss_kb)},
        {"rss_kb", number_of(memory->rss_kb)},
        {"java_heap_kb", number_of(memory->java_heap_kb)},
        {"native_heap_kb", number_of(memory->native_heap_kb)},
        {"graphics_kb", number_of(memory->graphics_kb)},
    };
    write_sample(out, t, of, values, SM_COUNT(values));
}

bool sm_records_battery(struct sm_buffer *out, int64_t t, const struct sm_battery *battery)
{
    struct sm_value values[] = {{"battery_level_pct", battery->level_pct},
                                {"battery_temp_c", battery->temperature_c}};
    if (!battery->frozen && !battery->missing)
        return write_sample(out, t, NULL, values, SM_COUNT(values));
    for (size_t i = 0; i < SM_COUNT(values); i++)
        write_missing(out, values[i].name,
                      battery->frozen
                          ? "Another tool has frozen the battery's readings (UPDATES "
                            "STOPPED); undo that with `adb shell dumpsys battery reset`."
                          : "The device has no battery.");
    return false;
}

bool sm_records_thermal(struct sm_buffer *out, int64_t t, const struct sm_thermal *thermal,
                        bool with_battery)
{
    struct sm_value values[] = {
        {"thermal_status", thermal->overridden ? NAN : number_of(thermal->status)},
        {"cpu_temp_c", thermal->hottest_c[SM_SENSOR_CPU]},
        {"gpu_temp_c", thermal->hottest_c[SM_SENSOR_GPU]},
        {"skin_temp_c", thermal->hottest_c[SM_SENSOR_SKIN]},
        {"battery_temp_c", with_battery ? thermal->hottest_c[SM_SENSOR_BATTERY] : NAN},
    };
    if (thermal->overridden)
        write_missing(out, "thermal_status",
                      "Another tool has overridden it; undo that with `adb shell cmd "
                      "thermalservice reset`.");
    return write_sample(out, t, NULL, values, SM_COUNT(values));
}
