#include "report/story/subject.h"

#include <math.h>

#include "base/sorted.h"
#include "base/time.h"
#include "report/story/headline.h"

static size_t typical_run(const struct sm_group *group)
{
    struct sm_headline headline = sm_headline_of(group->kind, &group->median.figures);
    size_t typical = 0;
    double nearest = INFINITY;
    for (size_t i = 0; headline.count && i < group->runs.count; i++) {
        const struct sm_figure *lead = headline.items[0];
        double own = sm_figures_value(&group->runs.items[i].figures, lead->metric->key);
        if (fabs(own - lead->value) < nearest) {
            nearest = fabs(own - lead->value);
            typical = i;
        }
    }
    return typical;
}

static void place_run(struct sm_subjects *subjects, const struct sm_run *run)
{
    SM_EACH (subject, subjects) {
        if (sm_run_in_group(run, subject->group)) {
            sm_vector_push(&subject->runs, run);
            return;
        }
    }
}

struct sm_subjects sm_subjects_of(const struct sm_recordings *recordings,
                                  const struct sm_summary *summary)
{
    struct sm_subjects subjects = {0};
    SM_EACH (group, &summary->groups) {
        struct sm_subject subject = {
            .group = group, .number = subjects.count, .typical = typical_run(group)};
        sm_vector_push(&subjects, subject);
    }
    SM_EACH (recording, recordings)
        SM_EACH (run, &recording->runs)
            place_run(&subjects, *run);
    return subjects;
}

void sm_subjects_destroy(struct sm_subjects *subjects)
{
    SM_EACH (subject, subjects)
        sm_vector_destroy(&subject->runs);
    sm_vector_destroy(subjects);
}

size_t sm_run_seconds(const struct sm_run *run)
{
    int64_t length = SM_MIN(run->range.to - run->range.from, SM_DURATION_MAX);
    return length > 0 ? (size_t)((length + SM_SECOND - 1) / SM_SECOND) : 0;
}

struct sm_range sm_run_span(const struct sm_run *run, size_t first, size_t count)
{
    int64_t from = run->range.from + (int64_t)first * SM_SECOND;
    return (struct sm_range){from, SM_MIN(from + (int64_t)count * SM_SECOND, run->range.to)};
}

const struct sm_scene *sm_run_scene_at(const struct sm_run *run, int64_t at)
{
    const struct sm_scene *found = NULL;
    int64_t began = INT64_MIN;
    SM_EACH (scene, &run->scenes) {
        size_t after = sm_vector_first_at(&scene->ranges, at + 1);
        const struct sm_range *range = after ? &scene->ranges.items[after - 1] : NULL;
        if (range && at < range->to && range->from >= began) {
            found = scene;
            began = range->from;
        }
    }
    return found;
}

int64_t sm_scene_length(const struct sm_scene *scene)
{
    int64_t length = 0;
    SM_EACH (range, &scene->ranges)
        length += range->to - range->from;
    return length;
}
