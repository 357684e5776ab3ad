#include <math.h>

#include "base/base64.h"
#include "base/time.h"
#include "report/html/sections.h"

/* The pictures that decided a visual timing, above the curve of the screen's progress. */

enum { CURVE_HEIGHT = 150, CURVE_POINTS_MAX = 2000 };

static bool is_deciding(const struct sm_picture *picture)
{
    return sm_text_ends(sm_text_of(picture->label), "_change");
}

static void write_picture(struct sm_page *page, const struct sm_run *run,
                          const struct sm_picture *picture)
{
    struct sm_buffer jpeg = {0};
    bool is_intact = sm_base64_decode(&jpeg, sm_text_of(picture->jpeg_base64)) && jpeg.len;
    sm_buffer_destroy(&jpeg);
    if (!is_intact)
        return;
    struct sm_phrase name = sm_name_of_picture(picture->label);
    sm_html(page, "<figure class=\"%s\"><img alt=\"%s\" src=\"data:image/jpeg;base64,%s\">",
            is_deciding(picture) ? "deciding" : "", name.text[page->language],
            picture->jpeg_base64);
    sm_html(page, "<figcaption><b>");
    sm_html_value(page, "ms", sm_to_ms(SM_MAX(picture->at - run->range.from, 0)));
    sm_html(page, "</b> ");
    sm_html_phrase(page, name);
    sm_html(page, "</figcaption></figure>\n");
}

static void write_curve(struct sm_page *page, const struct sm_run *run)
{
    const struct sm_series *progress = sm_series_find(&run->series, "visual_progress_pct");
    double length = 1.15 * (double)(sm_vector_last(&run->pictures).at - run->range.from);
    if (!progress || length <= 0)
        return;
    sm_html(page,
            "<figure class=\"progress\"><figcaption>{How near the screen was to its final look"
            "|画面与最终状态的接近程度}</figcaption><svg width=\"100%%\" height=\"%d\" "
            "aria-hidden=\"true\"><svg height=\"%d\" viewBox=\"0 -2 1000 102\" "
            "preserveAspectRatio=\"none\"><path fill=\"#dbe4ff\" d=\"M0 100",
            CURVE_HEIGHT + 22, CURVE_HEIGHT);
    size_t stride = progress->points.count / CURVE_POINTS_MAX + 1;
    for (size_t i = 0; i < progress->points.count; i += stride) {
        const struct sm_point *point = &progress->points.items[i];
        double x = 1000 * (double)(point->at - run->range.from) / length;
        if (x < 1000 && !isnan(point->value))
            sm_html(page, "H%.1fV%.1f", fmax(x, 0), 100 - fmin(fmax(point->value, 0), 100));
    }
    sm_html(page, "H1010V110H0\"/></svg><line class=\"axis\" x2=\"100%%\" y1=\"%d\" y2=\"%d\"/>",
            CURVE_HEIGHT, CURVE_HEIGHT);
    double labelled = -INFINITY;
    SM_EACH (picture, &run->pictures) {
        double x = 100 * (double)(picture->at - run->range.from) / length;
        if (!is_deciding(picture))
            continue;
        sm_html(page, "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"%d\"/>", x, x, CURVE_HEIGHT + 5);
        if (x - labelled > 15)
            sm_html(page, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"%s\">%s</text>", x,
                    CURVE_HEIGHT + 19, x < 8 ? "start" : "middle",
                    sm_amount("ms", sm_to_ms(picture->at - run->range.from)).text);
        labelled = x;
    }
    sm_html(page, "</svg></figure>\n");
}

static void write_strip(struct sm_page *page, const struct sm_run *run)
{
    sm_html(page, "<div class=\"film\"><div class=\"filmstrip\">");
    SM_EACH (picture, &run->pictures)
        write_picture(page, run, picture);
    sm_html(page, "</div>");
    write_curve(page, run);
    sm_html(page, "</div>");
}

void sm_html_filmstrips(struct sm_page *page, const struct sm_subject *subject)
{
    bool opened = false;
    for (size_t i = 0; i < subject->runs.count; i++) {
        /* The typical run comes first, and unfolded. */
        size_t number = i == 0 ? subject->typical : i - (i <= subject->typical);
        const struct sm_run *run = subject->runs.items[number];
        if (!run->pictures.count)
            continue;
        if (!opened)
            sm_html(page,
                    "<section class=\"card films\"><h3>{What the screen showed|屏幕画面}</h3>");
        if (subject->runs.count > 1) {
            sm_html(page, "<details%s><summary>", opened ? "" : " open");
            sm_html_phrase(page, sm_phrase("Run %zu", "第 %zu 次", number + 1));
            sm_html(page, number == subject->typical
                              ? " <small>{typical|有代表性}</small></summary>"
                              : "</summary>");
        }
        write_strip(page, run);
        if (subject->runs.count > 1)
            sm_html(page, "</details>");
        opened = true;
    }
    if (opened)
        sm_html(page, "</section>\n");
}
