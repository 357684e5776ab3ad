#include <math.h>

#include "base/sorted.h"
#include "metrics/summary.h"

const struct sm_figure *sm_figures_find(const struct sm_figures *figures, const char *key)
{
    if (!figures)
        return NULL;
    SM_EACH (figure, figures)
        if (figure->metric->key == key || strcmp(figure->metric->key, key) == 0)
            return figure;
    return NULL;
}

double sm_figures_value(const struct sm_figures *figures, const char *key)
{
    const struct sm_figure *figure = sm_figures_find(figures, key);
    return figure ? figure->value : NAN;
}

const struct sm_figures *sm_sheet_figures(const struct sm_sheet *sheet, const char *scene)
{
    if (!scene)
        return &sheet->figures;
    uintptr_t number = (uintptr_t)sm_map_get(&sheet->scene_numbers, sm_text_of(scene));
    return number ? &sheet->scenes.items[number - 1].figures : NULL;
}

double sm_sheet_value(const struct sm_sheet *sheet, const char *scene, const char *key)
{
    return sm_figures_value(sm_sheet_figures(sheet, scene), key);
}

struct sm_figures *sm_sheet_add_scene(struct sm_sheet *sheet, const char *name)
{
    sm_vector_push(&sheet->scenes, (struct sm_scene_figures){.name = name});
    sm_map_set(&sheet->scene_numbers, sm_text_of(name), (void *)(uintptr_t)sheet->scenes.count);
    return &sm_vector_last(&sheet->scenes).figures;
}

struct column {
    struct sm_figure first;
    SM_VECTOR(double) values;
};

static void add_median(struct sm_figures *out, struct column *column)
{
    struct sm_figure figure = column->first;
    if (column->values.count) {
        figure.value =
            sm_metric_round(figure.metric, sm_median(column->values.items, column->values.count));
        figure.low = column->values.items[0];
        figure.high = sm_vector_last(&column->values);
        figure.missing = NULL;
    }
    if (figure.metric)
        sm_vector_push(out, figure);
    sm_vector_destroy(&column->values);
}

static struct sm_figures medians(const struct sm_sheet *const *runs, size_t count,
                                 const char *scene)
{
    /* A column for each row of the table, in its order, and then the app's values as they come. */
    SM_VECTOR(struct column) columns = {sm_alloc(sm_metric_count, sizeof(struct column)),
                                        sm_metric_count, sm_metric_count};
    struct sm_map app_columns = {0};
    for (size_t i = 0; i < count; i++) {
        const struct sm_figures *figures = sm_sheet_figures(runs[i], scene);
        for (size_t f = 0; figures && f < figures->count; f++) {
            const struct sm_figure *figure = &figures->items[f];
            bool from_app = strcmp(figure->metric->group, "app") == 0;
            struct sm_text key = sm_text_of(figure->metric->key);
            if (from_app && !sm_map_get(&app_columns, key)) {
                sm_map_set(&app_columns, key, (void *)(uintptr_t)columns.count);
                sm_vector_push(&columns, (struct column){0});
            }
            struct column *column =
                &columns.items[from_app ? (uintptr_t)sm_map_get(&app_columns, key)
                                        : (size_t)(figure->metric - sm_metrics)];
            if (!column->first.metric)
                column->first = *figure;
            if (!isnan(figure->value))
                sm_vector_push(&column->values, figure->value);
        }
    }
    struct sm_figures out = {0};
    SM_EACH (column, &columns)
        add_median(&out, column);
    sm_vector_destroy(&columns);
    sm_map_destroy(&app_columns);
    return out;
}

void sm_sheet_median(struct sm_sheet *out, const struct sm_sheet *const *runs, size_t count)
{
    out->figures = medians(runs, count, NULL);
    for (size_t i = 0; i < count; i++) {
        if (i == 0) {
            out->path = runs[0]->path;
            out->unix_ms = runs[0]->unix_ms;
        }
        SM_EACH (pair, &runs[i]->info)
            if (!sm_pairs_get(&out->info, pair->key))
                sm_pairs_set(&out->info, pair->key, pair->value);
        SM_EACH (scene, &runs[i]->scenes)
            if (!sm_sheet_figures(out, scene->name))
                *sm_sheet_add_scene(out, scene->name) = medians(runs + i, count - i, scene->name);
    }
}

void sm_sheet_destroy(struct sm_sheet *sheet)
{
    sm_pairs_destroy(&sheet->info);
    sm_vector_destroy(&sheet->figures);
    SM_EACH (scene, &sheet->scenes)
        sm_vector_destroy(&scene->figures);
    sm_vector_destroy(&sheet->scenes);
    sm_map_destroy(&sheet->scene_numbers);
}
