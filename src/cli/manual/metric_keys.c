#include "cli/manual/manual.h"
#include "cli/manual/parts.h"
#include "metrics/metric.h"

static void put_metric(struct sm_buffer *out, const struct sm_metric *metric)
{
    static const char *const better[] = {
        [SM_BETTER_NEITHER] = "",
        [SM_BETTER_LOWER] = "lower",
        [SM_BETTER_HIGHER] = "higher",
    };
    sm_buffer_printf(out, "| `%s` | %s | %s | %s | ", metric->key, metric->label[SM_ENGLISH],
                     metric->unit, better[metric->better]);
    sm_manual_prose(out, metric->definition[SM_ENGLISH]);
    sm_buffer_puts(out, " |\n");
}

void sm_manual_metrics(struct sm_buffer *out)
{
    sm_buffer_puts(out, "<!-- Made by: silkmeter manual metrics > docs/metric-keys.md -->\n"
                        "# Metric keys\n\n"
                        "The keys of `--json`, exports and budgets. [Metrics](metrics.md) explains "
                        "the ideas behind them.\n");
    const char *group = "";
    for (const struct sm_metric *metric = sm_metrics; metric < sm_metrics + sm_metric_count;
         metric++) {
        if (strcmp(metric->group, group) != 0)
            sm_buffer_printf(out,
                             "\n## %s\n\n| Key | Label | Unit | Better | Definition |\n"
                             "|---|---|---|---|---|\n",
                             sm_group_label(metric->group, SM_ENGLISH));
        group = metric->group;
        put_metric(out, metric);
    }
}
