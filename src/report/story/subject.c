#include "report/story/subject.h"

#include <math.h>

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

struct sm_phrase sm_subject_setting(const struct sm_subject *subject)
{
    const struct sm_group *group = subject->group;
    const struct sm_run *run = subject->runs.items[0];
    struct sm_phrase setting =
        *group->mode ? sm_name_of_mode(group->mode) : sm_name_of_kind(group->kind);
    sm_phrase_append(&setting, " · ", sm_phrase_verbatim(group->device));
    if (group->runs.count > 1)
        sm_phrase_append(&setting, " · ",
                         sm_phrase("median of %zu runs", "%zu 次运行的中位数", group->runs.count));
    else if (run->timeline.at.count || sm_run_seconds(run) > 1)
        sm_phrase_append(&setting, " · ",
                         sm_phrase_verbatim(sm_length(run->range.to - run->range.from).text));
    return setting;
}

/* A run's range includes the instant of its end, which is no second of its own. */
size_t sm_run_seconds(const struct sm_run *run)
{
    int64_t length = SM_MIN(run->range.to - run->range.from - 1, SM_DURATION_MAX);
    return length > 0 ? (size_t)((length + SM_SECOND - 1) / SM_SECOND) : 1;
}

struct sm_range sm_run_span(const struct sm_run *run, size_t first, size_t count)
{
    int64_t from = run->range.from + (int64_t)first * SM_SECOND;
    int64_t to = from + (int64_t)count * SM_SECOND;
    return (struct sm_range){from, to + 1 < run->range.to ? to : run->range.to};
}

int64_t sm_scene_length(const struct sm_scene *scene)
{
    int64_t length = 0;
    SM_EACH (range, &scene->ranges)
        length += range->to - range->from;
    return length;
}
