#include "report/export/shared.h"

#include <math.h>

#include "report/story/headline.h"

enum { DRAIN_AT = 64 * 1024, VALUE_DECIMALS = 5 };

void sm_export_drain(struct sm_buffer *out, FILE *file)
{
    if (out->len < DRAIN_AT)
        return;
    fwrite(out->data, 1, out->len - 1, file);
    sm_buffer_consume(out, out->len - 1);
}

void sm_export_finish(struct sm_buffer *out, FILE *file)
{
    fwrite(sm_buffer_text(out).data, 1, out->len, file);
    sm_buffer_destroy(out);
}

void sm_export_fixed(struct sm_buffer *out, int64_t count, int decimals)
{
    char digits[32];
    size_t at = sizeof digits;
    uint64_t rest = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place && place == decimals)
            digits[--at] = '.';
        digits[--at] = (char)('0' + rest % 10);
    }
    if (count < 0)
        digits[--at] = '-';
    sm_buffer_append(out, digits + at, sizeof digits - at);
}

void sm_export_value(struct sm_buffer *out, const struct sm_metric *metric, double value)
{
    if (fabs(value) < 1e13)
        sm_export_fixed(out, llround(sm_metric_round(metric, value) * 1e5), VALUE_DECIMALS);
    else
        sm_buffer_printf(out, "%.15g", fmax(fmin(value, 1e300), -1e300));
}

struct sm_numbered_runs sm_numbered_runs_of(const struct sm_subjects *subjects)
{
    struct sm_numbered_runs runs = {0};
    SM_EACH (subject, subjects) {
        for (size_t i = 0; i < subject->runs.count; i++) {
            struct sm_numbered_run run = {(int64_t)runs.count + 1, subject->runs.items[i],
                                          &subject->group->runs.items[i]};
            sm_vector_push(&runs, run);
        }
    }
    return runs;
}

static bool suits_a_second(const struct sm_figures *figures, const struct sm_figure *figure)
{
    return figure->metric->merge != SM_MERGE_NONE && !sm_is_peak_of_previous(figures, figure) &&
           !sm_text_ends(sm_text_of(figure->metric->key), "_per_10min");
}

struct sm_metric_list sm_measured_metrics(const struct sm_numbered_run *runs, size_t count,
                                          bool per_second)
{
    struct sm_metric_list list = {0};
    struct sm_map listed = {0};
    for (size_t i = 0; i < count; i++) {
        const struct sm_figures *figures = &runs[i].sheet->figures;
        SM_EACH (figure, figures) {
            struct sm_text key = sm_text_of(figure->metric->key);
            if (figure->missing || sm_map_get(&listed, key) ||
                (per_second && !suits_a_second(figures, figure)))
                continue;
            sm_map_set(&listed, key, &list);
            sm_vector_push(&list, figure->metric);
        }
    }
    sm_map_destroy(&listed);
    return list;
}
