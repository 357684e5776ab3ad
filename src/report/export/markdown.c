#include "base/escape.h"
#include "report/export/sink.h"
#include "report/story/gaps.h"
#include "report/story/headline.h"
#include "report/story/janks.h"
#include "report/story/scene_walk.h"
#include "report/text_table.h"

/* A comment on a pull request: the verdict and the main figures, with the rest folded away. */

enum { SCENES_LISTED = 30, JANKS_LISTED = 3 };

struct comment {
    struct sm_buffer out;
    enum sm_language language;
};

static const char *pick(const struct comment *comment, const char *english, const char *chinese)
{
    return comment->language == SM_CHINESE ? chinese : english;
}

/* Foreign text between two pieces of Markdown. */
static void put(struct comment *comment, const char *before, const char *text, const char *after)
{
    sm_buffer_puts(&comment->out, before);
    sm_escape_markdown(&comment->out, sm_text_of(text));
    sm_buffer_puts(&comment->out, after);
}

static void write_rating(struct comment *comment, const struct sm_subject *subject)
{
    static const char *const signs[] = {"**", "🟢 **", "🟠 **", "🔴 **"};
    const struct sm_group *group = subject->group;
    struct sm_rating rating = sm_rating_of(group->kind, &group->median.figures);
    put(comment, "### ", group->title, "\n\n");
    put(comment, "", sm_subject_setting(subject).text[comment->language], "\n\n");
    if (*rating.title.text[SM_ENGLISH]) {
        put(comment, signs[rating.tone], rating.title.text[comment->language], "**");
        put(comment, *rating.detail.text[SM_ENGLISH] ? " · " : "",
            rating.detail.text[comment->language], "\n\n");
    }
    SM_EACH (pair, &group->median.info)
        if (!strcmp(pair->key, "error") || sm_text_starts(sm_text_of(pair->key), "note"))
            put(comment, "> ", pair->value, "\n\n");
    static const char *const grave_keys[] = {"crashes", "anrs", "restarts"};
    for (size_t i = 0; i < SM_COUNT(grave_keys); i++) {
        const struct sm_figure *figure = sm_figures_find(&group->median.figures, grave_keys[i]);
        if (figure && figure->high > 0)
            sm_buffer_printf(&comment->out, "> ⚠️ %s: %.0f\n\n",
                             figure->metric->label[comment->language], figure->high);
    }
}

static void add_row(struct sm_text_table *table, const char *name,
                    const struct sm_headline *columns, const struct sm_figures *figures)
{
    sm_text_table_add(table, "%s", name);
    for (size_t i = 0; i < columns->count; i++) {
        const struct sm_metric *metric = columns->items[i]->metric;
        sm_text_table_add_value(table, metric->unit, sm_figures_value(figures, metric->key));
    }
}

static void write_figures(struct comment *comment, const struct sm_group *group)
{
    const struct sm_sheet *sheet = &group->median;
    struct sm_headline columns = sm_headline_of(group->kind, &sheet->figures);
    struct sm_text_table table = {.columns = columns.count + 1};
    if (!columns.count)
        return;
    sm_text_table_add(&table, "%s", pick(comment, "Part", "范围"));
    for (size_t i = 0; i < columns.count; i++)
        sm_text_table_add(&table, "%s", columns.items[i]->metric->label[comment->language]);
    add_row(&table, pick(comment, "Whole run", "全程"), &columns, &sheet->figures);
    if (group->runs.count > 1) {
        sm_text_table_add(&table, "%s", pick(comment, "Range of runs", "各次运行的范围"));
        for (size_t i = 0; i < columns.count; i++)
            sm_text_table_add(&table, "%s", sm_spread_of(columns.items[i]).text);
    }
    for (size_t i = 0; i < SM_MIN(sheet->scenes.count, SCENES_LISTED); i++)
        add_row(&table, sheet->scenes.items[i].name, &columns, &sheet->scenes.items[i].figures);
    sm_text_table_markdown(&comment->out, &table);
    if (sheet->scenes.count > SCENES_LISTED)
        sm_buffer_printf(&comment->out,
                         pick(comment, "\nMore scenes: %zu\n", "\n另有 %zu 个场景\n"),
                         sheet->scenes.count - SCENES_LISTED);
    sm_buffer_char(&comment->out, '\n');
}

static void open_fold(struct comment *comment, const char *english, const char *chinese)
{
    put(comment, "<details><summary>", pick(comment, english, chinese), "</summary>\n\n");
}

static void close_fold(struct comment *comment)
{
    sm_buffer_puts(&comment->out, "\n</details>\n\n");
}

static void write_janks(struct comment *comment, const struct sm_subject *subject)
{
    struct sm_ranking janks = sm_worst_janks(subject, JANKS_LISTED);
    if (!janks.count)
        return;
    open_fold(comment, "Worst janks, and what coincided", "最严重的卡顿及同时发生的情况");
    SM_EACH (jank, &janks) {
        const struct sm_run *run = jank->item;
        int64_t shown = run->timeline.at.items[jank->index];
        const char *scene = sm_scene_at(run, shown);
        put(comment, "- **", sm_amount("ms", jank->score).text, "**");
        put(comment, " · ", sm_moment(shown - run->range.from).text, "");
        put(comment, *scene ? " · " : "", scene, "\n");
        struct sm_evidence evidence;
        sm_evidence_find(&evidence, run, jank->index);
        SM_EACH (clue, &evidence) {
            put(comment, "  - ", sm_name_of_clue(clue->kind).text[comment->language], ": ");
            put(comment, "", clue->phrase.text[comment->language], "\n");
        }
    }
    close_fold(comment);
}

static void write_gaps(struct comment *comment, const struct sm_figures *figures)
{
    struct sm_gaps gaps = sm_gaps_of(figures);
    if (!gaps.count)
        return;
    open_fold(comment, "Not measured", "未能测量");
    SM_EACH (gap, &gaps) {
        put(comment, "- **", gap->what.text[comment->language], "**: ");
        put(comment, "", sm_describe_reason(gap->reason).text[comment->language], "\n");
    }
    close_fold(comment);
    sm_vector_destroy(&gaps);
}

void sm_export_markdown(const struct sm_export *export)
{
    struct comment comment = {.language = export->language};
    SM_EACH (subject, export->subjects) {
        write_rating(&comment, subject);
        write_figures(&comment, subject->group);
        write_janks(&comment, subject);
        write_gaps(&comment, &subject->group->median.figures);
    }
    sm_export_finish(&comment.out, export->file);
}
