#include "report/export/selection.h"

#include "report/story/headline.h"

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
