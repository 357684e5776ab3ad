#include "metrics/metric.h"

#include <math.h>

#include "metrics/formulas.h"

struct sm_scope sm_scope_of(const struct sm_run *run, const struct sm_range *ranges, size_t count)
{
    struct sm_scope scope = {.run = run, .ranges = ranges, .range_count = count};
    SM_EACH_RANGE (range, &scope)
        sm_frame_sums_add(&scope.frames, &run->timeline, *range);
    return scope;
}

const struct sm_metric *sm_metric_find(const char *key)
{
    for (size_t i = 0; i < sm_metric_count; i++)
        if (strcmp(sm_metrics[i].key, key) == 0)
            return &sm_metrics[i];
    return NULL;
}

double sm_metric_value(const struct sm_metric *metric, const struct sm_scope *scope)
{
    const struct sm_run *run = scope->run;
    /* A source that counts frames without their times states the figure for the whole run. */
    if (strcmp(metric->group, "frames") == 0 && scope->range_count == 1 &&
        scope->ranges->from == run->range.from && scope->ranges->to == run->range.to) {
        const struct sm_series *stated = sm_series_find(&run->series, metric->key);
        if (stated && stated->kind == SM_SERIES_RESULT)
            return sm_vector_last(&stated->points).value;
    }
    return sm_tally_value(metric->merge, metric->tally(scope, metric));
}

/* An app says what its value is by how the name ends. */
static void infer_from_name(struct sm_metric *metric, struct sm_text name)
{
    static const struct {
        const char *ending, *unit;
        enum sm_better better;
    } endings[] = {
        {"_ms", "ms", SM_BETTER_LOWER},   {"_s", "s", SM_BETTER_LOWER},
        {"_kb", "KB", SM_BETTER_LOWER},   {"_bytes", "B", SM_BETTER_LOWER},
        {"fps", "fps", SM_BETTER_HIGHER}, {"score", "", SM_BETTER_HIGHER},
        {"_pct", "%", SM_BETTER_NEITHER}, {"count", "", SM_BETTER_NEITHER},
    };
    for (size_t i = 0; i < SM_COUNT(endings); i++) {
        if (sm_text_ends(name, endings[i].ending)) {
            metric->unit = endings[i].unit;
            metric->better = endings[i].better;
        }
    }
}

struct sm_metric *sm_metric_new_for_app(const char *name, bool peak)
{
    size_t room = strlen(name) + sizeof "app__max";
    struct sm_metric *metric = sm_alloc(1, sizeof *metric + 2 * room);
    char *source = (char *)(metric + 1);
    char *key = source + room;
    snprintf(source, room, "%s", name);
    snprintf(key, room, "%s_max", name);
    bool taken = sm_metric_find(name) || sm_metric_find(key);
    snprintf(key, room, "%s%s%s", taken ? "app_" : "", name, peak ? "_max" : "");
    *metric = (struct sm_metric){
        .key = key,
        .group = "app",
        .unit = "",
        .better = SM_BETTER_LOWER,
        .label = {key, key},
        .definition = {peak ? "The largest of the values that the app logged under this name."
                            : "The mean of the values that the app logged under this name.",
                       peak ? "应用以此名称记录的数值中的最大值。"
                            : "应用以此名称记录的数值的平均值。"},
        .merge = peak ? SM_MERGE_MAX : SM_MERGE_RATIO,
        .tally = peak ? sm_formula_peak : sm_formula_mean,
        .source = source,
        .variant = SM_APP_NAMED,
    };
    infer_from_name(metric, sm_text_of(name));
    return metric;
}

double sm_metric_round(const struct sm_metric *metric, double value)
{
    bool whole = strcmp(metric->unit, "B") == 0 || strcmp(metric->unit, "KB") == 0;
    double scale = whole ? 1 : fabs(value) < 1 ? 1e5 : 1e3;
    return round(value * scale) / scale;
}

void sm_metric_format(struct sm_buffer *out, const char *unit, double value)
{
    static const char *const sizes[] = {"B", "KB", "MB", "GB", "TB"};
    if (isnan(value)) {
        sm_buffer_puts(out, "–");
        return;
    }
    for (size_t i = 0; i + 1 < SM_COUNT(sizes); i++) {
        if (strcmp(unit, sizes[i]) == 0 && fabs(value) >= 1024) {
            value /= 1024;
            unit = sizes[i + 1];
        }
    }
    double size = fabs(value);
    bool rate = strcmp(unit, "fps") == 0;
    int decimals = (size >= 100 && !rate) || (size == round(size) && (!unit[0] || size == 0)) ? 0
                   : size >= 1                                                                ? 1
                   : size >= 0.1                                                              ? 2
                                                                                              : 3;
    sm_buffer_printf(out, "%.*f%s%s", decimals, value, unit[0] && unit[0] != '%' ? " " : "", unit);
}
