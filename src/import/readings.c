#include "import/readings.h"

#include "base/map.h"
#include "base/time.h"
#include "import/kinds.h"

static void add_process(struct sm_meminfo *sum, const struct sm_meminfo *process)
{
    sm_scan_add(&sum->pss_kb, process->pss_kb);
    sm_scan_add(&sum->uss_kb, process->uss_kb);
    sm_scan_add(&sum->rss_kb, process->rss_kb);
    sm_scan_add(&sum->java_heap_kb, process->java_heap_kb);
    sm_scan_add(&sum->native_heap_kb, process->native_heap_kb);
    sm_scan_add(&sum->graphics_kb, process->graphics_kb);
}

/* The processes of one reading follow each other until a name comes again. */
static void add_memory(struct sm_saved_readings *readings, struct sm_text text,
                       struct sm_app_filter *app)
{
    struct sm_map names = {0};
    struct sm_meminfo process;
    int64_t uptime = SM_ABSENT;
    while (sm_meminfo_next(&text, &process)) {
        uptime = process.uptime == SM_ABSENT ? uptime : process.uptime;
        if (!sm_app_filter_admits(app, process.process))
            continue;
        if (!names.count || sm_map_get(&names, process.process)) {
            sm_map_destroy(&names);
            sm_vector_push(&readings->memory, process);
            sm_vector_last(&readings->memory).uptime = uptime;
        } else {
            add_process(&sm_vector_last(&readings->memory), &process);
        }
        sm_map_set(&names, process.process, readings);
    }
    sm_map_destroy(&names);
}

void sm_saved_readings_add(struct sm_saved_readings *readings, struct sm_text text, unsigned kinds,
                           struct sm_app_filter *app)
{
    if (kinds & SM_DUMP_MEMINFO)
        add_memory(readings, text, app);
    struct sm_battery battery;
    for (struct sm_text rest = text; kinds & SM_DUMP_BATTERY && sm_battery_next(&rest, &battery);)
        sm_vector_push(&readings->battery, battery);
    struct sm_thermal thermal;
    for (struct sm_text rest = text; kinds & SM_DUMP_THERMAL && sm_thermal_next(&rest, &thermal);)
        sm_vector_push(&readings->thermal, thermal);
}

int64_t sm_saved_readings_duration(const struct sm_saved_readings *readings)
{
    int64_t count = (int64_t)readings->memory.count;
    if (count > 1 && readings->memory.items[0].uptime != SM_ABSENT) {
        int64_t span = sm_vector_last(&readings->memory).uptime - readings->memory.items[0].uptime;
        if (span > 0 && span <= SM_DURATION_MAX / 2)
            return span + span / (count - 1);
    }
    count = SM_MAX(count, (int64_t)SM_MAX(readings->battery.count, readings->thermal.count));
    return SM_MIN(SM_MAX(count, 1) * SM_SECOND, SM_DURATION_MAX);
}

static int64_t time_of(struct sm_poll_span run, size_t index, size_t count)
{
    return run.first + (run.last - run.first) / (int64_t)count * (int64_t)index;
}

static void explain_memory(const struct sm_saved_readings *readings, struct sm_writer *writer)
{
    static const char *const parts[] = {"java_heap_kb", "native_heap_kb", "graphics_kb"};
    if (!readings->memory.count)
        sm_write_missing(writer, "memory", SM_NO_PROCESS);
    for (size_t i = 0; readings->memory.count && i < SM_COUNT(parts); i++)
        sm_write_missing(writer, parts[i],
                         "The dump has no App Summary: --checkin and Android before 6 print none.");
}

static const char *why_no_temperature(const struct sm_saved_readings *readings)
{
    if (!readings->thermal.count)
        return "The phone has no thermalservice, which came with Android 10.";
    if (readings->thermal.items[0].no_hal)
        return "thermalservice cannot reach the phone's sensors (HAL Ready: false).";
    return "The dump has no current reading of this kind, and cached ones are stale.";
}

const char *sm_saved_readings_write(const struct sm_saved_readings *readings, unsigned kinds,
                                    struct sm_poll_span run, struct sm_writer *writer)
{
    struct sm_buffer lines = {0};
    bool measured = readings->memory.count;
    for (size_t i = 0; i < readings->memory.count; i++)
        sm_records_meminfo(&lines, time_of(run, i, readings->memory.count), NULL,
                           &readings->memory.items[i]);
    for (size_t i = 0; i < readings->battery.count; i++)
        measured |= sm_records_battery(&lines, time_of(run, i, readings->battery.count),
                                       &readings->battery.items[i]);
    for (size_t i = 0; i < readings->thermal.count; i++)
        measured |= sm_records_thermal(&lines, time_of(run, i, readings->thermal.count),
                                       &readings->thermal.items[i], !readings->battery.count);
    sm_write_lines(writer, sm_buffer_text(&lines));
    sm_buffer_destroy(&lines);
    if (kinds & SM_DUMP_MEMINFO)
        explain_memory(readings, writer);
    if (kinds & SM_DUMP_THERMAL)
        sm_write_missing(writer, "thermal", why_no_temperature(readings));
    if (measured)
        return NULL;
    if (kinds & SM_DUMP_BATTERY)
        return "The battery's readings are overridden by a tool, or there is no battery.";
    return kinds & SM_DUMP_THERMAL ? why_no_temperature(readings) : SM_NO_PROCESS;
}

void sm_saved_readings_destroy(struct sm_saved_readings *readings)
{
    sm_vector_destroy(&readings->memory);
    sm_vector_destroy(&readings->battery);
    sm_vector_destroy(&readings->thermal);
}
