/* Recordings, traces, suites and budgets. */
#include "base/time.h"
#include "report/export.h"
#include "report/gate.h"
#include "report/html.h"
#include "report/json.h"
#include "report/terminal.h"
#include "suite/budget_file.h"
#include "suite/suite.h"
#include "targets.h"
#include "web/trace/proto.h"
#include "web/trace_import.h"

#include <yajl/yajl_parse.h>

void fuzz_require_records(struct sm_text lines)
{
    struct sm_decoder *decoder = sm_decoder_new();
    struct sm_record record;
    for (struct sm_text line; sm_text_next_line(&lines, &line);)
        fuzz_require(sm_decode(decoder, line, &record) == SM_DECODED_RECORD);
    sm_decoder_free(decoder);
}

static void require_json(struct sm_buffer *text)
{
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    fuzz_require(yajl_parse(parser, (const unsigned char *)text->data, text->len) ==
                     yajl_status_ok &&
                 yajl_complete_parse(parser) == yajl_status_ok);
    yajl_free(parser);
    text->len = 0;
}

static void judge(const struct sm_summary *summary, struct sm_buffer *out)
{
    struct sm_findings findings = {0};
    struct sm_limit limit = {.key = "fps", .min = 55, .max = 61};
    sm_budget_check(&findings, &(struct sm_limits){&limit, 1, 1}, summary);
    struct sm_comparison comparison = {0};
    struct sm_error err;
    if (sm_compare(&comparison, summary, summary, 0.05, false, &err)) {
        sm_comparison_text(out, &comparison, true, true);
        sm_comparison_findings(&findings, &comparison);
    }
    sm_findings_junit(out, &findings);
    sm_comparison_destroy(&comparison);
    sm_findings_destroy(&findings);
}

/* Charts and exports take time by the length of a run, which one changed digit makes days. */
static void report(const struct sm_recordings *recordings, const struct sm_summary *summary,
                   struct sm_buffer *out)
{
    SM_EACH (run, &recordings->items[0].runs)
        if (sm_run_seconds(*run) > 300)
            return;
    sm_report_html(out, recordings, summary, SM_ENGLISH);
    struct sm_subjects subjects = sm_subjects_of(recordings, summary);
    struct sm_export to = {tmpfile(), summary, &subjects, SM_CHINESE};
    fuzz_require(to.file);
    sm_export_csv_seconds(&to);
    sm_export_csv_frames(&to);
    sm_export_csv_scenes(&to);
    sm_export_json(&to);
    sm_export_trace(&to);
    sm_export_markdown(&to);
    fclose(to.file);
    sm_subjects_destroy(&subjects);
}

static void show(struct sm_recording *recording, const struct sm_range *window, bool in_full)
{
    struct sm_summary summary = {0};
    struct sm_buffer out = {0};
    sm_summary_add(&summary, recording, window);
    sm_summary_finish(&summary);
    sm_summary_json(&out, &summary, NULL);
    require_json(&out);
    sm_summary_text(&out, &summary, (struct sm_terminal_style){.all = true});
    fuzz_require(!memchr(sm_buffer_str(&out), '\033', out.len));
    if (in_full) {
        judge(&summary, &out);
        report(&(struct sm_recordings){recording, 1, 1}, &summary, &out);
    }
    sm_buffer_destroy(&out);
    sm_summary_destroy(&summary);
}

size_t fuzz_read_recording(const char *path, bool in_full)
{
    struct sm_recording recording;
    struct sm_error err;
    if (!sm_recording_load(&recording, path, &err))
        return 0;
    show(&recording, NULL, in_full);
    if (in_full)
        show(&recording, &(struct sm_range){SM_SECOND / 2, 2 * SM_SECOND}, false);
    size_t damaged = recording.reader.damaged_lines;
    sm_recording_destroy(&recording);
    return damaged;
}

void fuzz_recording(struct sm_text input)
{
    fuzz_read_recording(fuzz_input_file(input), true);
}

void fuzz_trace(struct sm_text input)
{
    const char *path = fuzz_input_file(input);
    struct sm_writer writer;
    struct sm_error err;
    sm_trace_file_recognized(path);
    fuzz_writer_open(&writer);
    sm_trace_import(path, &writer, &err);
    fuzz_writer_close(&writer);
}

/* The binary form of a trace, in two pieces, as a browser hands it over. */
void fuzz_perfetto(struct sm_text input)
{
    struct sm_secrets none = {0};
    struct sm_trace trace;
    struct sm_error err;
    sm_trace_init(&trace, &none, false);
    struct sm_trace_proto *reader = sm_trace_proto_new(&trace);
    sm_trace_proto_feed(reader, (struct sm_text){input.data, input.len / 2}, &err);
    sm_trace_proto_feed(reader, sm_text_from(input, input.len / 2), &err);
    sm_trace_proto_free(reader);

    struct sm_writer writer;
    fuzz_writer_open(&writer);
    sm_write_run(&writer, 0, "page", NULL);
    sm_trace_flush(&trace, &writer);
    sm_trace_finish(&trace, &writer);
    fuzz_writer_close(&writer);
    sm_trace_destroy(&trace);
}

void fuzz_suite(struct sm_text input)
{
    struct sm_suite suite;
    struct sm_error err = {0};
    fuzz_require(sm_suite_parse(&suite, "suite.yml", input, &err) || err.code == SM_EXIT_INPUT);
    sm_suite_destroy(&suite);

    struct sm_yaml yaml;
    struct sm_limits limits = {0};
    if (sm_yaml_parse(&yaml, "budget.yml", input, &err))
        sm_budget_read(&yaml, sm_yaml_root(&yaml), NULL, (const char *[]){"took_ms", NULL},
                       &limits);
    sm_vector_destroy(&limits);
    sm_yaml_destroy(&yaml);
}
