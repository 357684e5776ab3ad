#include "report/story/load.h"

typedef double share_function(const struct sm_run *, const struct sm_series *, struct sm_range);

bool sm_series_is_part_of(const struct sm_series *series, const char *name)
{
    return (*series->of || series->process) && !strcmp(series->name, name);
}

double sm_process_pct(const struct sm_run *run, const struct sm_series *process,
                      struct sm_range range)
{
    return sm_tally_value(SM_MERGE_RATIO, sm_series_cpu_pct(&run->series, process, range));
}

double sm_thread_pct(const struct sm_run *run, const struct sm_series *thread,
                     struct sm_range range)
{
    double cores = sm_series_at(sm_series_find(&run->series, "cores"), INT64_MAX - 1);
    return sm_process_pct(run, thread, range) * cores;
}

static struct sm_ranking busiest(const struct sm_run *run, const char *name, share_function *share,
                                 struct sm_range range, size_t limit)
{
    struct sm_ranking ranking = {.limit = limit};
    SM_EACH (series, &run->series.all)
        if (sm_series_is_part_of(*series, name))
            sm_ranking_offer(&ranking, (struct sm_ranked){share(run, *series, range), *series});
    return ranking;
}

struct sm_ranking sm_busiest_threads(const struct sm_run *run, struct sm_range range, size_t limit)
{
    return busiest(run, SM_THREAD_TICKS, sm_thread_pct, range, limit);
}

struct sm_ranking sm_busiest_processes(const struct sm_run *run, struct sm_range range,
                                       size_t limit)
{
    return busiest(run, "cpu_ticks", sm_process_pct, range, limit);
}
