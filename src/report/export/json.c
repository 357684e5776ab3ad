#include "report/json.h"

#include <math.h>

#include "base/json_writer.h"
#include "base/time.h"
#include "report/export/selection.h"
#include "report/export/sink.h"
#include "report/story/janks.h"
#include "report/story/scene_walk.h"

static void write_ms(struct sm_buffer *out, const char *key, int64_t duration)
{
    sm_json_raw(out, key, "");
    sm_export_fixed(out, duration / SM_US, 3);
}

static void write_seconds(struct sm_buffer *out, FILE *file, const struct sm_numbered_run *entry)
{
    struct sm_metric_list metrics = sm_measured_metrics(entry, 1, true);
    sm_json_open(out, "seconds", '[');
    for (size_t second = 0; second < sm_run_seconds(entry->run); second++) {
        struct sm_range range = sm_run_span(entry->run, second, 1);
        struct sm_scope scope = sm_scope_of(entry->run, &range, 1);
        sm_json_open(out, NULL, '{');
        SM_EACH (metric, &metrics) {
            double value = sm_metric_value(*metric, &scope);
            if (isnan(value))
                continue;
            sm_json_raw(out, (*metric)->key, "");
            sm_export_value(out, *metric, value);
        }
        sm_json_close(out, '}');
        sm_export_drain(out, file);
    }
    sm_json_close(out, ']');
    sm_vector_destroy(&metrics);
}

static void write_scenes(struct sm_buffer *out, const struct sm_run *run)
{
    sm_json_open(out, "scenes", '[');
    SM_EACH (scene, &run->scenes) {
        SM_EACH (range, &scene->ranges) {
            sm_json_open(out, NULL, '{');
            sm_json_string(out, "name", scene->name);
            write_ms(out, "from_ms", range->from - run->range.from);
            write_ms(out, "to_ms", range->to - run->range.from);
            sm_json_close(out, '}');
        }
    }
    sm_json_close(out, ']');
}

static void write_events(struct sm_buffer *out, const struct sm_run *run)
{
    sm_json_open(out, "events", '[');
    SM_EACH (event, &run->events) {
        sm_json_open(out, NULL, '{');
        sm_json_string(out, "kind", event->kind);
        write_ms(out, "at_ms", event->at - run->range.from);
        write_ms(out, "duration_ms", event->duration);
        sm_json_number(out, "value", event->value);
        sm_json_string(out, "text", event->text);
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

static void write_janks(struct sm_buffer *out, const struct sm_run *run)
{
    struct sm_ranking janks = {.limit = SM_WORST_JANKS};
    sm_rank_janks(&janks, run, run->range);
    sm_json_open(out, "worst_janks", '[');
    SM_EACH (jank, &janks) {
        struct sm_range wait = sm_frame_wait(&run->timeline, jank->index);
        struct sm_evidence evidence;
        sm_evidence_find(&evidence, run, jank->index);
        sm_json_open(out, NULL, '{');
        write_ms(out, "shown_ms", wait.to - run->range.from);
        write_ms(out, "frame_time_ms", wait.to - wait.from);
        sm_json_string(out, "jank", sm_grade_key(sm_grade_of(&run->timeline, jank->index)));
        sm_json_string(out, "scene", sm_scene_at(run, wait.to));
        sm_json_open(out, "evidence", '[');
        SM_EACH (clue, &evidence) {
            sm_json_open(out, NULL, '{');
            sm_json_string(out, "kind", clue->kind);
            sm_json_string(out, "text", clue->phrase.text[SM_ENGLISH]);
            sm_json_close(out, '}');
        }
        sm_json_close(out, ']');
        sm_json_close(out, '}');
    }
    sm_json_close(out, ']');
}

void sm_export_json(const struct sm_export *export)
{
    struct sm_buffer out = {0};
    struct sm_numbered_runs runs = sm_numbered_runs_of(export->subjects);
    sm_json_open(&out, NULL, '{');
    sm_summary_json_members(&out, export->summary, NULL);
    sm_json_open(&out, "timelines", '[');
    SM_EACH (entry, &runs) {
        sm_json_open(&out, NULL, '{');
        sm_json_string(&out, "title", sm_run_title(entry->run));
        sm_json_string(&out, "kind", entry->run->kind);
        sm_json_int(&out, "unix_ms", entry->run->unix_ms);
        write_scenes(&out, entry->run);
        write_events(&out, entry->run);
        write_janks(&out, entry->run);
        write_seconds(&out, export->file, entry);
        sm_json_close(&out, '}');
    }
    sm_buffer_puts(&out, "]}\n");
    sm_export_finish(&out, export->file);
    sm_vector_destroy(&runs);
}
