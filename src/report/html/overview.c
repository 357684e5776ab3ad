#include "report/html/sections.h"

/* The first page of a report on several scenarios or devices. */

void sm_html_group_name(struct sm_page *page, const struct sm_subjects *all,
                        const struct sm_subject *subject)
{
    const struct sm_group *group = subject->group;
    bool other_device = false, other_kind = false;
    SM_EACH (other, all) {
        if (other == subject || strcmp(other->group->title, group->title) != 0)
            continue;
        other_device |= strcmp(other->group->device, group->device) != 0;
        other_kind |= strcmp(other->group->kind, group->kind) != 0;
    }
    struct sm_phrase name = sm_phrase_verbatim(group->title);
    if (*group->mode)
        sm_phrase_append(&name, " · ", sm_name_of_mode(group->mode));
    else if (other_kind)
        sm_phrase_append(&name, " · ", sm_name_of_kind(group->kind));
    if (other_device && *group->device)
        sm_phrase_append(&name, " · ", sm_phrase_verbatim(group->device));
    sm_html_phrase(page, name);
}

static void write_tabs(struct sm_page *page, const struct sm_subjects *subjects)
{
    sm_html(page, "<nav class=\"tabs\"><a href=\"#overview\">{Overview|总览}</a>\n");
    SM_EACH (subject, subjects) {
        sm_html(page, "<a href=\"#s%zu\">", subject->number);
        sm_html_group_name(page, subjects, subject);
        sm_html(page, "</a>\n");
    }
    sm_html(page, "</nav>\n");
}

static void write_row(struct sm_page *page, const struct sm_subject *subject,
                      const struct sm_headline *columns)
{
    const struct sm_group *group = subject->group;
    struct sm_phrase setting = sm_name_of_mode(group->mode);
    if (*group->device)
        sm_phrase_append(&setting, " · ", sm_phrase_verbatim(group->device));
    sm_html(page, "<tr><th scope=\"row\"><a href=\"#s%zu\">%s</a> <small>", subject->number,
            group->title);
    sm_html_phrase(page, setting);
    sm_html(page, "</small></th><td class=\"words\">");
    struct sm_rating rating = sm_rating_of(group->kind, &group->median.figures);
    if (sm_pairs_get(&group->median.info, "error"))
        rating = (struct sm_rating){SM_TONE_POOR, sm_phrase("Ended early", "提前结束")};
    if (*rating.title.text[SM_ENGLISH])
        sm_html_badge(page, rating);
    sm_html(page, "</td><td>%zu</td>", group->runs.count);
    sm_html_column_cells(page, columns, &group->median.figures);
    sm_html(page, "</tr>\n");
}

/* Each kind of run has its own figures, and so its own table. */
static void write_kind(struct sm_page *page, const struct sm_subjects *subjects, const char *kind)
{
    struct sm_headline columns = {0};
    SM_EACH (subject, subjects) {
        struct sm_headline own = sm_headline_of(kind, &subject->group->median.figures);
        if (!strcmp(subject->group->kind, kind) && own.count > columns.count)
            columns = own;
    }
    sm_html(page, "<section class=\"card kind\">");
    sm_html_table(page, "figures");
    sm_html(page, "<thead><tr><th scope=\"col\">");
    sm_html_phrase(page, sm_name_of_kind(kind));
    sm_html(page, "</th><th scope=\"col\" class=\"words\">{Verdict|结论}</th>"
                  "<th scope=\"col\">{Runs|次数}</th>");
    sm_html_column_heads(page, &columns);
    sm_html(page, "</tr></thead>\n");
    SM_EACH (subject, subjects)
        if (!strcmp(subject->group->kind, kind))
            write_row(page, subject, &columns);
    sm_html_table_end(page);
    sm_html(page, "</section>\n");
}

void sm_html_overview(struct sm_page *page, const struct sm_subjects *subjects)
{
    size_t runs = 0;
    SM_EACH (subject, subjects)
        runs += subject->runs.count;
    write_tabs(page, subjects);
    sm_html(page, "<article id=\"overview\"><header class=\"title\">"
                  "<h1>{Performance report|性能报告}</h1><p>");
    sm_html_phrase(
        page, sm_phrase("%zu measurements in %zu runs. Repeats are given by their median.",
                        "共 %zu 项测量、%zu 次运行。重复运行取中位数。", subjects->count, runs));
    sm_html(page, "</p></header>\n");
    SM_EACH (subject, subjects) {
        const struct sm_subject *first = subjects->items;
        while (strcmp(first->group->kind, subject->group->kind) != 0)
            first++;
        if (first == subject)
            write_kind(page, subjects, subject->group->kind);
    }
    sm_html_overlay(page, subjects);
    sm_html(page, "</article>\n");
}
