#include "report/story/gaps.h"

#include "report/story/headline.h"

struct sm_phrase sm_name_of_group(const char *group)
{
    const char *label[SM_LANGUAGES] = {sm_group_label(group, SM_ENGLISH),
                                       sm_group_label(group, SM_CHINESE)};
    return sm_phrase_of(label);
}

static bool is_same_gap(const struct sm_figure *a, const struct sm_figure *b)
{
    return a->missing && b->missing && !strcmp(a->missing, b->missing) &&
           !strcmp(a->metric->group, b->metric->group);
}

static bool group_shares_reason(const struct sm_figures *figures, const struct sm_figure *one)
{
    size_t members = 0, sharing = 0;
    SM_EACH (figure, figures) {
        members += !strcmp(figure->metric->group, one->metric->group);
        sharing += is_same_gap(figure, one);
    }
    return 5 * sharing >= 4 * members;
}

static struct sm_gap *gap_for(struct sm_gaps *gaps, const char *reason)
{
    SM_EACH (gap, gaps)
        if (!strcmp(gap->reason, reason))
            return gap;
    sm_vector_push(gaps, (struct sm_gap){reason});
    return &sm_vector_last(gaps);
}

struct sm_gaps sm_gaps_of(const struct sm_figures *figures)
{
    struct sm_gaps gaps = {0};
    const struct sm_figure *named_by_group = NULL;
    SM_EACH (figure, figures) {
        const struct sm_metric *metric = figure->metric;
        if (!figure->missing || (named_by_group && is_same_gap(figure, named_by_group)) ||
            (sm_is_peak_of_previous(figures, figure) && figure[-1].missing))
            continue;
        bool whole_group = group_shares_reason(figures, figure);
        if (whole_group)
            named_by_group = figure;
        sm_phrase_append(&gap_for(&gaps, figure->missing)->what, " · ",
                         whole_group ? sm_name_of_group(metric->group)
                                     : sm_phrase_of(metric->label));
    }
    return gaps;
}
