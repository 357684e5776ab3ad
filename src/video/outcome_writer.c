#include <math.h>

#include "base/base64.h"
#include "base/sorted.h"
#include "video/codec.h"
#include "video/outcome.h"

enum { STAGES_MAX = 6 };

void sm_write_change_picture(struct sm_writer *writer, int64_t t, const char *label,
                             const struct sm_screen_change *change)
{
    struct sm_buffer jpeg = {0}, text = {0};
    if (change->picture && sm_jpeg_encode(change->picture, &jpeg)) {
        sm_base64_encode(&text, sm_buffer_text(&jpeg));
        sm_write(writer, &(struct sm_record){.type = SM_RECORD_PICTURE,
                                             .t = t,
                                             .picture = {label, sm_buffer_str(&text)}});
    }
    sm_buffer_destroy(&jpeg);
    sm_buffer_destroy(&text);
}

/* With a clock error, a change may seem to precede its cause. */
static int64_t not_before_start(const struct sm_watched *watched, int64_t t)
{
    return SM_MAX(t, watched->start);
}

static int64_t error_of(const struct sm_screen_change *change, const struct sm_watched *watched)
{
    if (!watched->sends_every_change)
        return change->t - change->before;
    return change->t - change->began + (watched->period ? watched->period : SM_USUAL_PERIOD);
}

/* The pictures that stayed longest, between the first change and the last. */
static void write_stages(const struct sm_outcome *outcome, const struct sm_watched *watched,
                         struct sm_writer *writer)
{
    struct stage {
        int64_t order; /* by duration first, and then by time */
        const struct sm_screen_change *change;
    };
    SM_VECTOR(struct stage) stages = {0};
    for (size_t i = 1; i + 1 < outcome->real.count; i++) {
        const struct sm_screen_change *change = outcome->real.items[i];
        int64_t stay = outcome->real.items[i + 1]->began - change->t;
        if (stay >= SM_STAGE_MIN && change->picture)
            sm_vector_push(&stages, (struct stage){-stay, change});
    }
    sm_vector_sort(&stages);
    stages.count = SM_MIN(stages.count, (size_t)STAGES_MAX);
    SM_EACH (stage, &stages)
        stage->order = not_before_start(watched, stage->change->t);
    sm_vector_sort(&stages);

    struct sm_buffer times = {0};
    SM_EACH (stage, &stages) {
        sm_write_change_picture(writer, stage->order, "stage", stage->change);
        sm_buffer_printf(&times, "%s%.0f", times.len ? ", " : "",
                         sm_to_ms(stage->order - watched->start));
    }
    if (times.len)
        sm_write_info(writer, "stages_ms", sm_buffer_str(&times));
    sm_buffer_destroy(&times);
    sm_vector_destroy(&stages);
}

static void write_progress_sample(struct sm_writer *writer, int64_t t, double progress)
{
    sm_write(writer, &(struct sm_record){.type = SM_RECORD_SAMPLE,
                                         .t = t,
                                         .sample.values =
                                             SM_VALUES({"visual_progress_pct", 100 * progress})});
}

/* Speed Index is the area above the curve of progress. */
static void write_progress(const struct sm_outcome *outcome, const struct sm_watched *watched,
                           struct sm_writer *writer)
{
    const struct sm_screen_change *last = sm_vector_last(&outcome->real), *tiled = last;
    while (!tiled->tiles)
        tiled--;
    double progress = 0, area_ms = 0;
    int64_t since = watched->start;
    write_progress_sample(writer, since, progress);
    SM_EACH (each, &outcome->real) {
        const struct sm_screen_change *change = *each;
        if (change != last && !change->tiles)
            continue;
        int64_t t = not_before_start(watched, change->t);
        area_ms += (1 - progress) * sm_to_ms(t - since);
        since = t;
        double reached = change == last ? 1
                                        : sm_tiles_progress(outcome->baseline->tiles, change->tiles,
                                                            tiled->tiles);
        if (reached != progress)
            write_progress_sample(writer, t, reached);
        progress = reached;
    }
    sm_write_result(writer, since, "speed_index_ms", area_ms);
}

void sm_outcome_write(const struct sm_outcome *outcome, const struct sm_watched *watched,
                      struct sm_writer *writer)
{
    const struct sm_screen_change *first = outcome->real.items[0],
                                  *last = sm_vector_last(&outcome->real);
    int64_t first_t = not_before_start(watched, first->began);
    int64_t error = error_of(first, watched);
    sm_write_result(writer, first_t, "first_change_ms", sm_to_ms(first_t - watched->start));
    sm_write_change_picture(writer, first_t, "first_change", first);
    write_stages(outcome, watched, writer);
    if (outcome->complete) {
        int64_t last_t = not_before_start(watched, last->t);
        error = SM_MAX(error, error_of(last, watched));
        sm_write_result(writer, last_t, "last_change_ms", sm_to_ms(last_t - watched->start));
        sm_write_change_picture(writer, last_t, "last_change", last);
        write_progress(outcome, watched, writer);
    }
    sm_write_result(writer, first_t, "visual_error_ms", sm_to_ms(error + watched->clock_error));
}
