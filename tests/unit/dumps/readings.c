#include "readings.h"

#include <math.h>

#include "base/time.h"
#include "dumps/am_start.h"
#include "dumps/focus.h"
#include "dumps/getprop.h"
#include "dumps/layers.h"
#include "dumps/logcat.h"
#include "dumps/proc.h"
#include "dumps/records.h"
#include "dumps/timestats.h"
#include "dumps/traffic.h"
#include "support.h"

#define READING(name) \
    static void name(struct sm_text text, struct sm_text given __attribute__((unused)), \
                     struct sm_buffer *facts)

READING(read_latency)
{
    struct sm_latency poll = {0};
    sm_latency_next(&text, &poll);
    int64_t span = 0;
    int64_t longest = 0;
    for (size_t i = 1; i < poll.frames.count; i++) {
        int64_t gap = poll.frames.items[i].at - poll.frames.items[i - 1].at;
        span += gap;
        longest = SM_MAX(longest, gap);
    }
    fact_count(facts, "period_ns", poll.period);
    fact_count(facts, "rows", (int64_t)poll.rows);
    fact_count(facts, "pending_rows", (int64_t)poll.pending_rows);
    fact_count(facts, "frames", (int64_t)poll.frames.count);
    fact_number(facts, "fps", span ? (double)(poll.frames.count - 1) / sm_to_seconds(span) : NAN);
    fact_number(facts, "max_interval_ms", sm_to_ms(longest));
    sm_latency_destroy(&poll);
}

READING(read_layers)
{
    char package[128];
    struct sm_text layer = sm_text_of("");
    sm_text_copy(fact_find(given, "package"), package, sizeof package);
    sm_layers_best(text, package, &layer);
    fact_text(facts, "package", sm_text_of(package));
    fact_text(facts, "layer", layer);
}

/* silkmeter never takes SurfaceFlinger's full dump, which stalls the compositor. But the names in
 * one are those that --list gives, so they still test the choice of a layer. */
READING(read_names_in_full_dump)
{
    struct sm_buffer list = {0};
    struct sm_text line;
    while (sm_scan_line(&text, &line)) {
        struct sm_text name;
        bool is_heading = sm_text_starts(line, "+ ") || sm_text_starts(line, "* ");
        if (is_heading && sm_text_cut(line, " (", NULL, &name) && sm_text_ends(name, ")"))
            sm_buffer_printf(&list, "%.*s\n", (int)name.len - 1, name.data);
        else if (sm_text_has(line, "/") && !sm_text_has(line, " ") && sm_layer_id(line) >= 0)
            sm_buffer_printf(&list, "%.*s\n", SM_TEXT_ARGS(line));
    }
    read_layers(sm_buffer_text(&list), given, facts);
    sm_buffer_destroy(&list);
}

READING(read_timestats)
{
    struct sm_timestats stats;
    struct sm_timestats_layer layer;
    assert_true(sm_timestats_parse(text, &stats));
    fact_count(facts, "enabled", stats.enabled);
    fact_count(facts, "global_total_frames", stats.frames);
    fact_count(facts, "missed_frames", stats.missed_frames);
    sm_timestats_next_layer(&text, &layer);
    fact_text(facts, "layer", layer.name);
    fact_count(facts, "layer_total_frames", layer.frames);
    fact_number(facts, "average_fps", layer.average_fps);
}

READING(read_gfxinfo)
{
    struct sm_gfxinfo info = {0};
    sm_gfxinfo_next(&text, &info);
    fact_count(facts, "pid", info.pid);
    fact_count(facts, "failed", info.failed);
    fact_count(facts, "total_frames", info.total_frames);
    fact_count(facts, "janky_frames", info.janky_frames);
    fact_count(facts, "p90_ms", info.p90_ms);
    /* The index adds up the rows of a file that holds several dumps. */
    size_t sums[4] = {0};
    do {
        sums[0] += info.blocks;
        sums[1] += info.rows;
        sums[2] += info.unflagged_rows;
        sums[3] += info.untimed_frames.count;
    } while (sm_gfxinfo_next(&text, &info));
    fact_count(facts, "framestats_blocks", (int64_t)sums[0]);
    fact_count(facts, "framestats_rows", (int64_t)sums[1]);
    fact_count(facts, "framestats_rows_flags0", (int64_t)sums[2]);
    fact_count(facts, "profile_ms_rows", (int64_t)sums[3]);
    sm_gfxinfo_destroy(&info);
}

READING(read_meminfo)
{
    struct sm_meminfo memory;
    sm_meminfo_next(&text, &memory);
    fact_count(facts, "pid", memory.pid);
    fact_text(facts, "process", memory.process);
    fact_count(facts, "total_pss_kb", memory.pss_kb);
    fact_count(facts, "uss_kb", memory.uss_kb);
    fact_count(facts, "rss_kb", memory.rss_kb);
    fact_count(facts, "java_heap_kb", memory.java_heap_kb);
    fact_count(facts, "native_heap_kb", memory.native_heap_kb);
    fact_count(facts, "graphics_kb", memory.graphics_kb);
    fact_count(facts, "native_pss_kb", memory.native_pss_kb);
    fact_count(facts, "dalvik_pss_kb", memory.dalvik_pss_kb);
}

READING(read_battery)
{
    struct sm_battery battery;
    sm_battery_next(&text, &battery);
    fact_number(facts, "level", battery.level_pct);
    fact_number(facts, "temperature_c", battery.temperature_c);
    fact_count(facts, "voltage_mv", battery.voltage_mv);
    fact_count(facts, "status", battery.status);
    fact_count(facts, "plugged", battery.plugged);
    fact_count(facts, "frozen", battery.frozen);
}

READING(read_thermal)
{
    struct sm_thermal thermal;
    sm_thermal_next(&text, &thermal);
    fact_count(facts, "status", thermal.status);
    fact_number(facts, "cpu_max_c", thermal.hottest_c[SM_SENSOR_CPU]);
    fact_number(facts, "gpu_max_c", thermal.hottest_c[SM_SENSOR_GPU]);
    fact_number(facts, "battery_max_c", thermal.hottest_c[SM_SENSOR_BATTERY]);
    fact_number(facts, "skin_max_c", thermal.hottest_c[SM_SENSOR_SKIN]);
}

READING(read_netstats)
{
    int64_t uid = sm_scan_count(fact_find(given, "uid"));
    struct sm_traffic traffic = {0};
    if (!sm_qtaguid_parse(text, uid, &traffic) && !sm_netstats_bpf_parse(text, uid, &traffic))
        sm_netstats_history_parse(text, uid, &traffic);
    fact_count(facts, "uid", traffic.rx_bytes ? uid : SM_ABSENT);
    fact_count(facts, "rx_bytes", traffic.rx_bytes);
    fact_count(facts, "tx_bytes", traffic.tx_bytes);
    if (sm_netstats_device_parse(text, &traffic)) {
        fact_count(facts, "xt_rx_bytes", traffic.rx_bytes);
        fact_count(facts, "xt_tx_bytes", traffic.tx_bytes);
    }
}

READING(read_am_start)
{
    static const char *const statuses[] = {"ok", "timeout", "error"};
    struct sm_am_start start;
    assert_true(sm_am_start_next(&text, &start));
    fact_text(facts, "status", sm_text_of(statuses[start.status]));
    fact_text(facts, "launch_state", start.state);
    fact_text(facts, "activity", start.activity);
    fact_count(facts, "total_ms", start.total_ms);
    fact_count(facts, "wait_ms", start.wait_ms);
    fact_count(facts, "this_ms", start.this_ms);
}

READING(read_focus)
{
    struct sm_focus focus = {0};
    sm_focus_parse(text, &focus);
    fact_text(facts, "package", focus.package);
    fact_text(facts, "activity", focus.activity);
    fact_count(facts, "user", focus.user);
    fact_text(facts, "focus_window", focus.window);
}

READING(read_tasks)
{
    struct sm_task_stat task;
    int64_t sums[3] = {0};
    for (struct sm_text line; sm_scan_line(&text, &line);) {
        if (!sm_task_stat_parse(line, &task))
            continue;
        if (!sums[0]++) {
            fact_count(facts, "pid", task.id);
            fact_count(facts, "utime", task.user_ticks);
            fact_count(facts, "stime", task.system_ticks);
            fact_count(facts, "threads", task.threads);
            fact_count(facts, "rss_pages", task.rss_pages);
        }
        sums[1] += task.user_ticks;
        sums[2] += task.system_ticks;
    }
    fact_count(facts, "tasks", sums[0]);
    fact_count(facts, "utime_sum", sums[1]);
    fact_count(facts, "stime_sum", sums[2]);
}

READING(read_proc)
{
    struct sm_cpu_stat cpu;
    if (sm_cpu_stat_parse(text, &cpu)) {
        fact_count(facts, "cores", cpu.cores);
        fact_count(facts, "total_ticks", cpu.total_ticks);
        fact_count(facts, "idle_ticks", cpu.idle_ticks);
        fact_count(facts, "iowait_ticks", cpu.iowait_ticks);
    }
    read_tasks(text, given, facts);
    struct sm_text name;
    struct sm_traffic traffic;
    int64_t interfaces = 0;
    for (; sm_net_dev_next(&text, &name, &traffic); interfaces++) {
        if (sm_text_is(name, "wlan0")) {
            fact_count(facts, "wlan0_rx_bytes", traffic.rx_bytes);
            fact_count(facts, "wlan0_tx_bytes", traffic.tx_bytes);
        }
    }
    fact_count(facts, "interfaces", interfaces);
}

READING(read_getprop)
{
    fact_text(facts, "release", sm_getprop_find(text, "ro.build.version.release"));
    fact_text(facts, "sdk", sm_getprop_find(text, "ro.build.version.sdk"));
    fact_text(facts, "manufacturer", sm_getprop_find(text, "ro.product.manufacturer"));
    fact_text(facts, "model", sm_getprop_find(text, "ro.product.model"));
    fact_text(facts, "abi", sm_getprop_find(text, "ro.product.cpu.abi"));
}

READING(read_logcat)
{
    struct sm_buffer displayed = {0};
    struct sm_buffer totals = {0};
    int64_t count = 0;
    for (struct sm_text line; sm_scan_line(&text, &line);) {
        struct sm_log_line log;
        struct sm_log_event event = {0};
        assert_true(sm_log_line_parse(line, &log) && sm_log_event_parse(&log, &event));
        if (event.kind == SM_LOG_FULLY_DRAWN) {
            fact_number(facts, "fully_drawn_ms", sm_to_ms(event.duration));
            continue;
        }
        if (!count)
            fact_text(facts, "first_component", event.subject);
        const char *comma = count++ ? "," : "";
        sm_buffer_printf(&displayed, "%s%g", comma, sm_to_ms(event.duration));
        sm_buffer_printf(&totals, "%s%g", comma, sm_to_ms(event.total));
    }
    fact_count(facts, "displayed_count", count);
    fact_text(facts, "displayed_ms", sm_buffer_text(&displayed));
    fact_text(facts, "total_ms", sm_buffer_text(&totals));
    sm_buffer_destroy(&displayed);
    sm_buffer_destroy(&totals);
}

reading *reading_for(struct sm_text kind)
{
    static const struct {
        const char *kind;
        reading *read;
    } readings[] = {
        {"latency", read_latency},     {"layers", read_layers},
        {"timestats", read_timestats}, {"gfxinfo", read_gfxinfo},
        {"meminfo", read_meminfo},     {"battery", read_battery},
        {"thermal", read_thermal},     {"netstats", read_netstats},
        {"am-start", read_am_start},   {"focus", read_focus},
        {"proc", read_proc},           {"getprop", read_getprop},
        {"logcat", read_logcat},       {"surfaceflinger", read_names_in_full_dump},
    };
    for (size_t i = 0; i < SM_COUNT(readings); i++)
        if (sm_text_is(kind, readings[i].kind))
            return readings[i].read;
    return NULL;
}

void assert_reads(const char *kind, const char *text, const char *expected)
{
    struct sm_buffer facts = {0};
    reading_for(sm_text_of(kind))(sm_text_of(text), sm_text_of(expected), &facts);
    size_t wrong = facts_compare(kind, sm_text_of(expected), sm_buffer_text(&facts));
    sm_buffer_destroy(&facts);
    assert_int_equal(wrong, 0);
}
