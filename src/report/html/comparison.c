#include <math.h>

#include "report/compare_html.h"
#include "report/html/page.h"

static const enum sm_tone tones[SM_VERDICTS] = {
    [SM_NO_CHANGE] = SM_TONE_PLAIN,
    [SM_BETTER] = SM_TONE_GOOD,
    [SM_WORSE] = SM_TONE_POOR,
    [SM_TOO_FEW_RUNS] = SM_TONE_FAIR,
};
static const enum sm_verdict most_urgent_first[] = {SM_WORSE, SM_BETTER, SM_TOO_FEW_RUNS,
                                                    SM_NO_CHANGE};

static struct sm_phrase name_of_verdict(enum sm_verdict verdict)
{
    return sm_phrase_of((const char *const[]){sm_verdict_label(verdict, SM_ENGLISH),
                                              sm_verdict_label(verdict, SM_CHINESE)});
}

static struct sm_rating rate(const struct sm_comparison *comparison)
{
    struct sm_error why;
    size_t worse = comparison->verdicts[SM_WORSE];
    double percent = 100 * comparison->threshold;
    struct sm_phrase rule =
        sm_phrase("A change counts if it is beyond the noise between runs, and at least %g%%.",
                  "只有超出各次运行之间的波动、且幅度不小于 %g%% 的变化才计入。", percent);
    if (worse)
        return (struct sm_rating){
            SM_TONE_POOR,
            sm_phrase(worse == 1 ? "%zu figure got worse" : "%zu figures got worse",
                      "%zu 项指标变差", worse),
            rule};
    if (!sm_comparison_passes(comparison, &why))
        return (struct sm_rating){SM_TONE_FAIR, sm_phrase("Could not be judged", "无法判断"),
                                  sm_phrase_verbatim(why.text)};
    return (struct sm_rating){SM_TONE_GOOD, sm_phrase("Nothing got worse", "没有指标变差"), rule};
}

static void write_glance(struct sm_page *page, const struct sm_comparison *comparison)
{
    sm_html(page, "<header class=\"title\"><h1>{Comparison|对比}</h1></header>\n"
                  "<section class=\"card glance\">");
    sm_html_rating(page, rate(comparison));
    sm_html(page, "<dl class=\"tiles\">");
    for (size_t i = 0; i < SM_COUNT(most_urgent_first); i++) {
        enum sm_verdict verdict = most_urgent_first[i];
        sm_html(page, "<div><dt>");
        sm_html_badge(page, (struct sm_rating){tones[verdict], name_of_verdict(verdict)});
        sm_html(page, "</dt><dd>%zu</dd></div>", comparison->verdicts[verdict]);
    }
    sm_html(page, "</dl></section>\n");
}

/* Each side's runs as dots on one axis, with a stroke at their mean. */
static void write_distributions(struct sm_page *page, const struct sm_change *change)
{
    double least = NAN, most = NAN;
    for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
        for (size_t i = 0; i < change->count[side]; i++) {
            least = fmin(least, change->values[side][i]);
            most = fmax(most, change->values[side][i]);
        }
    }
    /* At least a tenth of the value, so that runs which agree also look alike. */
    double middle = (least + most) / 2;
    double width = fmax(fmax(most - least, fabs(middle) / 10), fmax(change->negligible, 1e-9));
    sm_html(page, "<svg class=\"sides\" width=\"240\" height=\"30\" aria-hidden=\"true\">");
    for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
        int y = side == SM_BASE ? 7 : 23;
        sm_html(page, "<g class=\"%s\" fill=\"%s\"><line x2=\"100%%\" y1=\"%d\" y2=\"%d\"/>",
                side == SM_BASE ? "base" : "new", side == SM_BASE ? "#8a93a3" : "#4263eb", y, y);
        for (size_t i = 0; i < change->count[side]; i++)
            if (!isnan(change->values[side][i]))
                sm_html(page, "<circle cx=\"%.1f%%\" cy=\"%d\" r=\"3.5\"/>",
                        50 + 94 * (change->values[side][i] - middle) / width, y);
        if (!isnan(change->mean[side]))
            sm_html(page, "<rect x=\"%.1f%%\" y=\"%d\" width=\"1.5\" height=\"14\"/>",
                    50 + 94 * (change->mean[side] - middle) / width, y - 7);
        sm_html(page, "</g>");
    }
    sm_html(page, "</svg>");
}

static void write_row(struct sm_page *page, const struct sm_compare_row *row)
{
    const struct sm_change *change = &row->change;
    const char *unit = row->metric->unit;
    double base = change->mean[SM_BASE];
    sm_html(page, "<tr class=\"%s\"><th scope=\"row\"><details><summary>",
            sm_tone_name(tones[change->verdict]));
    sm_html_label(page, row->metric->label);
    sm_html(page, " <small>%s</small></summary>", row->scene ? row->scene : "");
    sm_html_definition(page, row->metric);
    if (row->scaled)
        sm_html(page, "<p>{Scaled to runs of equal length.|已按相同的运行时长折算。}</p>");
    sm_html(page, "</details></th><td class=\"words outcome\">");
    sm_html_badge(page,
                  (struct sm_rating){tones[change->verdict], name_of_verdict(change->verdict)});
    if (change->verdict == SM_TOO_FEW_RUNS) {
        sm_html(page, " <small class=\"below\">");
        sm_html_phrase(page, sm_phrase("%d a side would do", "每侧需 %d 次", change->runs_needed));
        sm_html(page, "</small>");
    }
    for (enum sm_side side = SM_BASE; side < SM_SIDES; side++) {
        sm_html(page, "</td><td>");
        sm_html_value(page, unit, change->mean[side]);
    }
    sm_html(page, "</td><td><b>%s</b>", sm_shift(unit, base, change->mean[SM_NEW] - base).text);
    if (!isnan(change->low))
        sm_html(page, " <small class=\"below\">%s … %s</small>",
                sm_shift(unit, base, change->low).text, sm_shift(unit, base, change->high).text);
    sm_html(page, "</td><td>");
    write_distributions(page, change);
    sm_html(page, "</td></tr>\n");
}

static bool is_telling(const struct sm_compare_row *row)
{
    return row->change.verdict == SM_WORSE || row->change.verdict == SM_BETTER ||
           (!row->scene && sm_is_headline(row->metric->key));
}

static void write_rows(struct sm_page *page, const struct sm_compare_scenario *scenario,
                       bool telling)
{
    sm_html_table(page, "changes");
    sm_html(page, "<thead><tr><th scope=\"col\">{Metric|指标}</th>"
                  "<th scope=\"col\" class=\"words\">{Verdict|结论}</th>"
                  "<th scope=\"col\">{Base|基准}</th><th scope=\"col\">{New|新版}</th>"
                  "<th scope=\"col\">{Change and its interval|变化及置信区间} (95%%)</th>"
                  "<th scope=\"col\">{Each run: base above, new below|每次运行：上为基准，下为新版}"
                  "</th></tr></thead>\n");
    for (size_t i = 0; i < SM_COUNT(most_urgent_first); i++)
        SM_EACH (row, &scenario->rows)
            if (row->change.verdict == most_urgent_first[i] && is_telling(row) == telling)
                write_row(page, row);
    sm_html_table_end(page);
}

static void write_side(struct sm_page *page, const struct sm_compare_scenario *scenario,
                       enum sm_side side)
{
    size_t runs = scenario->runs[side].count;
    sm_html(page, side == SM_BASE ? "<span><b>{Base|基准}</b> " : "<span><b>{New|新版}</b> ");
    struct sm_phrase about = sm_phrase(runs == 1 ? "%zu run" : "%zu runs", "%zu 次运行", runs);
    if (runs) {
        const struct sm_pairs *info = &scenario->runs[side].items[0]->info;
        sm_phrase_append(&about, " · ", sm_name_of_build(info));
        sm_phrase_append(&about, " · ", sm_phrase_verbatim(sm_pairs_get(info, "device")));
    }
    sm_html_phrase(page, about);
    sm_html(page, "</span> ");
}

static void write_scenario(struct sm_page *page, const struct sm_compare_scenario *scenario)
{
    size_t others = 0;
    SM_EACH (row, &scenario->rows)
        others += !is_telling(row);
    sm_html(page, "<section><h2>%s</h2><p class=\"lead builds\">", scenario->title);
    write_side(page, scenario, SM_BASE);
    write_side(page, scenario, SM_NEW);
    if (scenario->failed_runs)
        sm_html_phrase(page, sm_phrase("Failed runs left out: %zu", "已排除 %zu 次失败的运行",
                                       scenario->failed_runs));
    sm_html(page, "</p>\n");
    if (scenario->unjudged)
        sm_html(page, "<p class=\"alert fair\"><b>{Not judged|未作判断}</b> %s.</p>\n",
                scenario->unjudged);
    if (others < scenario->rows.count) {
        sm_html(page, "<div class=\"card\">");
        write_rows(page, scenario, true);
        sm_html(page, "</div>\n");
    }
    if (others) {
        sm_html(page, "<details class=\"card more\"><summary>");
        sm_html_phrase(page, sm_phrase("Other figures: %zu", "其他 %zu 项指标", others));
        sm_html(page, "</summary>");
        write_rows(page, scenario, false);
        sm_html(page, "</details>\n");
    }
    sm_html(page, "</section>\n");
}

static bool got_worse(const struct sm_compare_scenario *scenario)
{
    SM_EACH (row, &scenario->rows)
        if (row->change.verdict == SM_WORSE)
            return true;
    return false;
}

void sm_compare_html(struct sm_buffer *out, const struct sm_comparison *comparison,
                     enum sm_language language)
{
    struct sm_page page = {out, language};
    sm_page_begin(&page, language == SM_CHINESE ? "对比" : "Comparison");
    SM_EACH (title, &comparison->only_new)
        sm_html(&page,
                "<p class=\"alert plain\"><b>{Not in the base, so not judged|基准中没有，"
                "未作判断}</b> %s</p>\n",
                *title);
    write_glance(&page, comparison);
    for (int worse = 1; worse >= 0; worse--)
        SM_EACH (scenario, &comparison->scenarios)
            if (got_worse(scenario) == worse)
                write_scenario(&page, scenario);
    sm_page_end(&page);
}
