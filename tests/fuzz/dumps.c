/* Android's text, as the agent, `import` and `doctor --save` read it. */
#include "doctor/filters.h"
#include "dumps/am_start.h"
#include "dumps/focus.h"
#include "dumps/getprop.h"
#include "dumps/gpu.h"
#include "dumps/layers.h"
#include "dumps/logcat.h"
#include "dumps/package.h"
#include "dumps/proc.h"
#include "dumps/records.h"
#include "dumps/timestats.h"
#include "dumps/traffic.h"
#include "import/import.h"
#include "targets.h"

static const char package[] = "a.b";

/* Reads every byte, so that the sanitizer sees a text that points outside its input. */
static void touch(struct sm_text text)
{
    free(sm_text_dup(text));
}

static void read_frames(struct sm_text input, struct sm_buffer *lines)
{
    struct sm_latency poll = {0};
    int64_t newest = 0;
    for (struct sm_text rest = input; sm_latency_next(&rest, &poll);) {
        for (size_t i = 1; i < poll.frames.count; i++)
            fuzz_require(poll.frames.items[i - 1].at < poll.frames.items[i].at);
        sm_records_latency(lines, &poll, package, SM_DRAWING_CONTINUOUS, &newest);
    }
    sm_latency_destroy(&poll);

    struct sm_gfxinfo info = {0};
    struct sm_framestats_cursor cursor = {0};
    for (struct sm_text rest = input; sm_gfxinfo_next(&rest, &info);) {
        touch(info.process);
        sm_records_framestats(lines, &info, package, false, &cursor);
        sm_records_untimed_frames(lines, 1, &info);
    }
    sm_gfxinfo_destroy(&info);

    struct sm_text name = {0};
    sm_layers_best(input, package, &name);
    touch(name);
    sm_timestats_parse(input, &(struct sm_timestats){0});
    struct sm_timestats_layer layer;
    for (struct sm_text rest = input; sm_timestats_next_layer(&rest, &layer);)
        for (int64_t ms, count; sm_timestats_next_bucket(&layer.present, &ms, &count);)
            fuzz_require(ms >= 0 && count >= 0);
}

static void read_resources(struct sm_text input, struct sm_buffer *lines)
{
    struct sm_meminfo memory;
    for (struct sm_text rest = input; sm_meminfo_next(&rest, &memory); touch(memory.process))
        sm_records_meminfo(lines, 1, package, &memory);
    struct sm_battery battery;
    for (struct sm_text rest = input; sm_battery_next(&rest, &battery);)
        sm_records_battery(lines, 1, &battery);
    struct sm_thermal thermal;
    for (struct sm_text rest = input; sm_thermal_next(&rest, &thermal);)
        sm_records_thermal(lines, 1, &thermal, true);

    double value = 0;
    sm_gpu_busy_parse(input, SM_GPU_PERCENT, &value);
    sm_gpu_busy_parse(input, SM_GPU_BUSY_TOTAL, &value);
    fuzz_require(value >= 0 && value <= 100);
    sm_thermal_zone_sensor(input);
    sm_thermal_zone_parse(input, &value);

    struct sm_traffic traffic = {0};
    sm_qtaguid_parse(input, 10084, &traffic);
    sm_netstats_bpf_parse(input, 10084, &traffic);
    sm_netstats_history_parse(input, 10084, &traffic);
    sm_netstats_device_parse(input, &traffic);
    fuzz_require(traffic.rx_bytes >= 0 && traffic.tx_bytes >= 0);
    for (struct sm_text name, rest = input; sm_net_dev_next(&rest, &name, &traffic);)
        touch(name);
    sm_cpu_stat_parse(input, &(struct sm_cpu_stat){0});
}

static void read_system(struct sm_text input)
{
    struct sm_focus focus = {0};
    sm_focus_parse(input, &focus);
    touch(focus.activity);
    touch(focus.window);
    sm_focus_includes(input, package);
    sm_screen_parse(input);
    for (struct sm_text name, value, rest = input; sm_getprop_next(&rest, &name, &value);)
        touch(value);
    struct sm_am_start start;
    for (struct sm_text rest = input; sm_am_start_next(&rest, &start);)
        touch(start.activity);
    struct sm_package facts = {0};
    sm_package_parse(input, package, &facts);
    touch(facts.launcher);
    sm_resolved_activity_parse(input, &facts.launcher);

    for (struct sm_text line; sm_text_next_line(&input, &line);) {
        struct sm_task_stat task;
        if (sm_task_stat_parse(line, &task))
            touch(task.name);
        struct sm_log_line log;
        struct sm_log_event event;
        if (sm_log_line_parse(line, &log) && sm_log_event_parse(&log, &event)) {
            touch(event.subject);
            fuzz_require(event.duration >= 0 && event.total >= 0 && event.count >= 0);
        }
    }
}

void fuzz_dumps(struct sm_text input)
{
    struct sm_buffer lines = {0};
    read_frames(input, &lines);
    read_resources(input, &lines);
    read_system(input);
    fuzz_require_records(sm_buffer_text(&lines));
    sm_buffer_destroy(&lines);
}

void fuzz_import(struct sm_text input)
{
    const char *path = fuzz_input_file(input);
    struct sm_writer writer;
    struct sm_error err;
    fuzz_writer_open(&writer);
    sm_import((const char *[]){path, path}, 1 + input.len % 2, NULL, &writer, &err);
    fuzz_writer_close(&writer);
}

void fuzz_redaction(struct sm_text input)
{
    static sm_filter *const filters[] = {sm_filter_nothing, sm_filter_properties, sm_filter_layers,
                                         sm_filter_focus,   sm_filter_gfxinfo,    sm_filter_meminfo,
                                         sm_filter_fields,  sm_filter_traffic};
    static const char serial[] = "Z9X8C7V6";
    struct sm_redactor redactor = {package, 10084};
    sm_redactor_learn_secret(&redactor, sm_text_of(serial));
    sm_redactor_learn_apps(&redactor, input);
    for (size_t i = 0; i < SM_COUNT(filters); i++) {
        struct sm_buffer kept = {0};
        struct sm_buffer redacted = {0};
        filters[i](&kept, &redactor, input);
        sm_redact(&redacted, &redactor, sm_buffer_text(&kept));
        fuzz_require(!sm_text_has(sm_buffer_text(&redacted), serial));
        sm_buffer_destroy(&kept);
        sm_buffer_destroy(&redacted);
    }
    sm_redactor_destroy(&redactor);
}
