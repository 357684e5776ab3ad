#include "metrics/series.h"

#include <math.h>

#include "base/sorted.h"

enum { NAME_MAX_LEN = 255, KEY_SIZE = 2 * NAME_MAX_LEN + 2 };

static struct sm_text key_of(char key[KEY_SIZE], bool app, struct sm_text name, struct sm_text of)
{
    name.len = SM_MIN(name.len, NAME_MAX_LEN);
    of.len = SM_MIN(of.len, NAME_MAX_LEN);
    memcpy(key, name.data, name.len);
    key[name.len] = app ? '\1' : '\0';
    memcpy(key + name.len + 1, of.data, of.len);
    return (struct sm_text){key, name.len + 1 + of.len};
}

static struct sm_series *new_series(struct sm_series_set *set, enum sm_series_kind kind,
                                    struct sm_text name, struct sm_text of)
{
    struct sm_series *series = sm_alloc(1, sizeof *series);
    *series = (struct sm_series){
        .name = sm_text_dup(name), .of = sm_text_dup(of), .kind = kind, .reading = NAN};
    sm_vector_push(&set->all, series);
    return series;
}

/* NULL if the name is in use for another kind of series. */
static struct sm_series *series_for(struct sm_series_set *set, enum sm_series_kind kind,
                                    struct sm_text name, struct sm_text of)
{
    char storage[KEY_SIZE];
    struct sm_text key = key_of(storage, kind == SM_SERIES_APP, name, of);
    struct sm_series *series = sm_map_get(&set->by_name, key);
    if (series)
        return series->kind == kind ? series : NULL;
    if (kind == SM_SERIES_APP && ++set->app_count > SM_APP_VALUES_MAX)
        return NULL;
    struct sm_series *sum = of.len ? series_for(set, kind, name, sm_text_of("")) : NULL;
    if (of.len && !sum)
        return NULL;
    series = new_series(set, kind, name, of);
    series->sum = sum;
    sm_map_set(&set->by_name, key, series);
    return series;
}

/* Points stay in order: one that is not later than the last takes its place. */
static void put(struct sm_series *series, int64_t at, double value)
{
    if (series->points.count && at <= sm_vector_last(&series->points).at)
        sm_vector_last(&series->points).value = value;
    else
        sm_vector_push(&series->points, (struct sm_point){at, value});
}

static void set_level(struct sm_series *series, int64_t at, double value)
{
    struct sm_series *sum = series->sum;
    if (sum) {
        bool was_present = !isnan(series->reading);
        sum->present += (size_t)!isnan(value) - (size_t)was_present;
        double others =
            (isnan(sum->reading) ? 0 : sum->reading) - (was_present ? series->reading : 0);
        set_level(sum, at, sum->present ? others + (isnan(value) ? 0 : value) : NAN);
    }
    /* An unchanged level needs no point, which keeps a day of clock readings small. */
    if (value != series->reading)
        put(series, at, value);
    series->reading = value;
}

static void rise(struct sm_series *series, int64_t at, double increase)
{
    if (series->sum)
        rise(series->sum, at, increase);
    if (!series->points.count) {
        put(series, at, 0);
        return;
    }
    /* The baseline must keep its own point. */
    if (increase > 0 && series->points.count == 1)
        series->points.items[0].at = SM_MIN(series->points.items[0].at, at - 1);
    put(series, at, sm_vector_last(&series->points).value + increase);
}

static void set_counter(struct sm_series *series, int64_t at, double value)
{
    /* A counter that falls was reset; what it missed is unknown. */
    rise(series, at, value > series->reading ? value - series->reading : 0);
    series->reading = value;
}

static void add_values(struct sm_series_set *set, enum sm_series_kind kind,
                       const struct sm_record *record)
{
    bool has_subjects = kind == SM_SERIES_LEVEL || kind == SM_SERIES_COUNTER;
    SM_EACH (value, &record->sample.values) {
        struct sm_text name = sm_text_of(value->name);
        struct sm_text of = sm_text_of(has_subjects ? record->sample.of : "");
        if (has_subjects)
            sm_text_cut(name, ":", &name, &of);
        struct sm_series *series = series_for(set, kind, name, of);
        if (!series)
            continue;
        if (kind == SM_SERIES_LEVEL) {
            set_level(series, record->t, value->value);
        } else if (kind == SM_SERIES_COUNTER) {
            set_counter(series, record->t, value->value);
        } else {
            int64_t last = series->points.count ? sm_vector_last(&series->points).at : record->t;
            sm_vector_push(&series->points,
                           (struct sm_point){SM_MAX(record->t, last), value->value});
        }
    }
}

static void add_thread(struct sm_series_set *set, const struct sm_record *record)
{
    struct sm_series *series = sm_map_get(&set->by_tid, SM_MAP_KEY(record->thread.tid));
    if (series && record->thread.renamed) {
        free(series->of);
        series->of = sm_strdup(record->thread.name);
        return;
    }
    series = new_series(set, SM_SERIES_COUNTER, sm_text_of(SM_THREAD_TICKS),
                        sm_text_of(record->thread.name));
    series->process = sm_strdup(record->thread.of);
    series->tid = record->thread.tid;
    series->reading = record->thread.renamed ? NAN : (double)record->thread.ticks;
    put(series, record->t, 0);
    sm_map_set(&set->by_tid, SM_MAP_KEY(record->thread.tid), series);
}

/* Threads that were left out of earlier ticks stood still until the previous one. */
static void add_thread_ticks(struct sm_series_set *set, const struct sm_record *record)
{
    const struct sm_series *total = sm_series_find(set, "total_ticks");
    size_t tick = total ? sm_vector_first_at(&total->points, record->t) : 0;
    int64_t previous = tick ? total->points.items[tick - 1].at : INT64_MIN;
    for (size_t i = 0; i < SM_MIN(record->threads.tids.count, record->threads.ticks.count); i++) {
        struct sm_series *series =
            sm_map_get(&set->by_tid, SM_MAP_KEY(record->threads.tids.items[i]));
        if (!series)
            continue;
        /* A thread first seen on this tick did its work since the previous one. */
        if (series->points.count == 1 && series->points.items[0].at == record->t && tick)
            series->points.items[0].at = previous;
        if (sm_vector_last(&series->points).at < previous)
            rise(series, previous, 0);
        set_counter(series, record->t, (double)record->threads.ticks.items[i]);
    }
}

/* NULL ends those of every subject. */
static void end_subject(struct sm_series_set *set, const char *of, int64_t at)
{
    SM_EACH (entry, &set->all) {
        struct sm_series *series = *entry;
        if (isnan(series->reading) || (of && strcmp(series->of, of) != 0))
            continue;
        if (series->kind == SM_SERIES_LEVEL && !series->present)
            set_level(series, at, NAN);
        else if (series->kind == SM_SERIES_COUNTER && !of)
            series->reading = NAN;
    }
}

void sm_series_set_add(struct sm_series_set *set, const struct sm_record *record)
{
    switch (record->type) {
    case SM_RECORD_SAMPLE:
        add_values(set, SM_SERIES_LEVEL, record);
        break;
    case SM_RECORD_COUNTERS:
        add_values(set, SM_SERIES_COUNTER, record);
        break;
    case SM_RECORD_RESULT:
        add_values(set, SM_SERIES_RESULT, record);
        break;
    case SM_RECORD_APP_VALUES:
        add_values(set, SM_SERIES_APP, record);
        break;
    case SM_RECORD_EXIT:
        end_subject(set, sm_text_of(record->sample.of).data, record->t);
        break;
    case SM_RECORD_THREAD:
        add_thread(set, record);
        break;
    case SM_RECORD_THREADS:
        add_thread_ticks(set, record);
        break;
    default:
        break;
    }
}

void sm_series_set_interrupt(struct sm_series_set *set, int64_t at)
{
    end_subject(set, NULL, at);
}

void sm_series_set_forget(struct sm_series_set *set, int64_t before)
{
    SM_EACH (series, &set->all) {
        size_t old = sm_vector_first_at(&(*series)->points, before);
        sm_vector_drop(&(*series)->points, old ? old - 1 : 0);
    }
}

void sm_series_set_destroy(struct sm_series_set *set)
{
    SM_EACH (entry, &set->all) {
        struct sm_series *series = *entry;
        free(series->name);
        free(series->of);
        free(series->process);
        sm_vector_destroy(&series->points);
        free(series);
    }
    sm_vector_destroy(&set->all);
    sm_map_destroy(&set->by_name);
    sm_map_destroy(&set->by_tid);
}

const struct sm_series *sm_series_find(const struct sm_series_set *set, const char *name)
{
    char key[KEY_SIZE];
    return sm_map_get(&set->by_name, key_of(key, false, sm_text_of(name), sm_text_of("")));
}

const struct sm_series *sm_series_find_app(const struct sm_series_set *set, const char *name)
{
    char key[KEY_SIZE];
    return sm_map_get(&set->by_name, key_of(key, true, sm_text_of(name), sm_text_of("")));
}
