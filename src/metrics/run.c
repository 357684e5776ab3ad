#include "metrics/run.h"

#include "base/sorted.h"
#include "base/time.h"
#include "metrics/scenes.h"

/* Far more than any source writes; bounds the look-ups that a damaged file can cause. */
enum { PAIRS_MAX = 1000 };

static struct sm_pair *find_pair(const struct sm_pairs *pairs, const char *key)
{
    SM_EACH (pair, pairs)
        if (strcmp(pair->key, key) == 0)
            return pair;
    return NULL;
}

const char *sm_pairs_get(const struct sm_pairs *pairs, const char *key)
{
    const struct sm_pair *pair = find_pair(pairs, key);
    return pair ? pair->value : NULL;
}

void sm_pairs_set(struct sm_pairs *pairs, const char *key, const char *value)
{
    struct sm_pair *pair = find_pair(pairs, key);
    if (pair) {
        free(pair->value);
        pair->value = sm_strdup(value);
    } else if (pairs->count < PAIRS_MAX) {
        sm_vector_push(pairs, (struct sm_pair){sm_strdup(key), sm_strdup(value)});
    }
}

void sm_pairs_destroy(struct sm_pairs *pairs)
{
    SM_EACH (pair, pairs) {
        free(pair->key);
        free(pair->value);
    }
    sm_vector_destroy(pairs);
}

struct sm_run *sm_run_new(const struct sm_record *record)
{
    struct sm_run *run = sm_alloc(1, sizeof *run);
    run->kind = sm_strdup(record->run.kind);
    run->scenario = sm_strdup(record->run.scenario);
    run->unix_ms = record->run.unix_ms;
    run->range = (struct sm_range){record->t, record->t + 1};
    run->timeline.unjudged_from = INT64_MIN;
    return run;
}

static void forget_events(struct sm_run *run, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(run->events.items[i].kind);
        free(run->events.items[i].text);
    }
    sm_vector_drop(&run->events, count);
}

void sm_run_free(struct sm_run *run)
{
    forget_events(run, run->events.count);
    sm_vector_destroy(&run->events);
    SM_EACH (picture, &run->pictures) {
        free(picture->label);
        free(picture->jpeg_base64);
    }
    sm_vector_destroy(&run->pictures);
    SM_EACH (mark, &run->scene_marks)
        free(mark->name);
    sm_vector_destroy(&run->scene_marks);
    sm_scenes_clear(run);
    sm_series_set_destroy(&run->series);
    sm_timeline_destroy(&run->timeline);
    sm_pairs_destroy(&run->info);
    sm_pairs_destroy(&run->missing);
    sm_pairs_destroy(&run->watching);
    free(run->kind);
    free(run->scenario);
    free(run);
}

/* Each Flutter engine has a thread such as "1.raster". */
static void recognize_flutter(struct sm_run *run, const char *thread)
{
    size_t digits = strspn(thread, "0123456789");
    if (!digits || strcmp(thread + digits, ".raster") != 0)
        return;
    sm_timeline_let_surface_idle(&run->timeline);
    sm_pairs_set(&run->info, "note_flutter",
                 "A Flutter app does not tell why it paused, so a gap over 700 ms counts as idle "
                 "and a shorter one as a stall. Keep it moving while it is measured.");
}

/* Returns false for a record that holds no observation, whose time means nothing. */
static bool add_observation(struct sm_run *run, const struct sm_record *record)
{
    switch (record->type) {
    case SM_RECORD_PAUSE:
        if (record->pause.reason == SM_PAUSE_OFFLINE)
            sm_series_set_interrupt(&run->series, record->t);
        break;
    case SM_RECORD_THREAD:
        recognize_flutter(run, record->thread.name);
        break;
    case SM_RECORD_SCENE:
        sm_vector_push(&run->scene_marks,
                       (struct sm_scene_mark){record->t, run->scene_marks.count, record->scene.edge,
                                              sm_strdup(record->scene.name)});
        break;
    case SM_RECORD_EVENT:
        sm_vector_push(&run->events,
                       (struct sm_event){record->t, record->event.duration, record->event.value,
                                         sm_strdup(record->event.kind),
                                         sm_strdup(record->event.text)});
        break;
    case SM_RECORD_PICTURE:
        sm_vector_push(&run->pictures,
                       (struct sm_picture){record->t, sm_strdup(record->picture.label),
                                           sm_strdup(record->picture.jpeg_base64)});
        break;
    case SM_RECORD_HEADER:
    case SM_RECORD_CLOCK:
        return false;
    default:
        break;
    }
    sm_timeline_add(&run->timeline, record, run->range.from);
    sm_series_set_add(&run->series, record);
    return true;
}

void sm_run_add(struct sm_run *run, const struct sm_record *record)
{
    if (record->type == SM_RECORD_INFO) {
        sm_pairs_set(&run->info, record->info.key, record->info.value);
    } else if (record->type == SM_RECORD_MISSING) {
        sm_pairs_set(&run->missing, record->info.key, record->info.value);
    } else if (record->type == SM_RECORD_WATCHING) {
        sm_pairs_set(&run->watching, record->info.key, "");
    } else if (record->t - run->range.from > SM_DURATION_MAX) {
        sm_pairs_set(&run->info, "note_limit",
                     "Records more than 7 days into the run were left out.");
    } else if (record->type == SM_RECORD_END) {
        /* What happens at the very end belongs to the run. */
        run->range.to = SM_MAX(record->t, run->range.from) + 1;
        run->ended = true;
    } else if (add_observation(run, record) && !run->ended) {
        run->range.to = SM_MAX(run->range.to, record->t + 1);
    }
}

void sm_run_settle(struct sm_run *run)
{
    sm_timeline_settle(&run->timeline);
    if (!run->ended && run->timeline.at.count)
        run->range.to = SM_MAX(run->range.to, sm_vector_last(&run->timeline.at) + 1);
    sm_vector_sort(&run->events);
    sm_vector_sort(&run->pictures);
    sm_scenes_resolve(run);
}

void sm_run_forget(struct sm_run *run)
{
    int64_t before = run->range.to - SM_MINUTE;
    run->forgotten_janks += sm_timeline_forget(&run->timeline, before);
    sm_series_set_forget(&run->series, before);
    forget_events(run, sm_vector_first_at(&run->events, before));
}

const char *sm_run_title(const struct sm_run *run)
{
    static const char *const keys[] = {"package", "url", "file"};
    const char *title = run->scenario[0] ? run->scenario : NULL;
    for (size_t i = 0; !title && i < SM_COUNT(keys); i++)
        title = sm_pairs_get(&run->info, keys[i]);
    return title ? title : run->kind;
}
