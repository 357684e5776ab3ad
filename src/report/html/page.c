#include "report/html/page.h"

#include <math.h>

#include "base/escape.h"

/* ui/, bundled by the build. */
extern const char sm_ui_script[], sm_ui_style[];

static void write_both(struct sm_page *page, struct sm_text english, struct sm_text chinese)
{
    if (english.len == chinese.len && !memcmp(english.data, chinese.data, english.len)) {
        sm_escape_markup(page->out, english);
        return;
    }
    bool in_english = page->language == SM_ENGLISH;
    sm_buffer_puts(page->out, "<span data-alt=\"");
    sm_escape_markup(page->out, in_english ? chinese : english);
    sm_buffer_puts(page->out, "\">");
    sm_escape_markup(page->out, in_english ? english : chinese);
    sm_buffer_puts(page->out, "</span>");
}

/* Each of these two takes the format just after its opening character, and returns the rest. */

static const char *write_phrase(struct sm_page *page, const char *format)
{
    struct sm_text english = {format, strcspn(format, "|")};
    struct sm_text chinese = {format + english.len + 1, strcspn(format + english.len + 1, "}")};
    write_both(page, english, chinese);
    return chinese.data + chinese.len + 1;
}

static const char *write_argument(struct sm_buffer *out, const char *format, va_list *args)
{
    const char *letter = format + strcspn(format, "%sduf");
    if (*letter == '%')
        sm_buffer_char(out, '%');
    else if (*letter == 's')
        sm_escape_markup(out, sm_text_of(va_arg(*args, const char *)));
    else if (*letter == 'f')
        sm_buffer_printf(out, "%.*f", *format == '.' ? format[1] - '0' : 6, va_arg(*args, double));
    else
        sm_buffer_int(out, *letter == 'd' ? va_arg(*args, int) : (int64_t)va_arg(*args, size_t));
    return letter + 1;
}

void sm_html(struct sm_page *page, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    while (*format) {
        size_t plain = strcspn(format, "%{");
        sm_buffer_append(page->out, format, plain);
        format += plain;
        if (*format == '{')
            format = write_phrase(page, format + 1);
        else if (*format == '%')
            format = write_argument(page->out, format + 1, &args);
    }
    va_end(args);
}

void sm_html_label(struct sm_page *page, const char *const label[SM_LANGUAGES])
{
    write_both(page, sm_text_of(label[SM_ENGLISH]), sm_text_of(label[SM_CHINESE]));
}

void sm_html_phrase(struct sm_page *page, struct sm_phrase phrase)
{
    write_both(page, sm_text_of(phrase.text[SM_ENGLISH]), sm_text_of(phrase.text[SM_CHINESE]));
}

void sm_html_value(struct sm_page *page, const char *unit, double value)
{
    if (isnan(value)) {
        sm_html(page, "<span class=\"none\">–</span>");
        return;
    }
    struct sm_brief amount = sm_amount(unit, value);
    int digits = (int)strspn(amount.text, "+-.,0123456789");
    sm_buffer_printf(page->out, "%.*s", digits, amount.text);
    if (amount.text[digits])
        sm_html(page, "<small>%s</small>", amount.text + digits);
}

void sm_html_date(struct sm_page *page, int64_t unix_ms)
{
    sm_html(page, "<time datetime=\"%s\">%s</time>", sm_date(unix_ms, "%Y-%m-%dT%H:%M:%SZ").text,
            sm_date(unix_ms, "%Y-%m-%d %H:%M UTC").text);
}

void sm_html_badge(struct sm_page *page, struct sm_rating rating)
{
    sm_html(page, "<span class=\"badge %s\">", sm_tone_name(rating.tone));
    sm_html_phrase(page, rating.title);
    sm_html(page, "</span>");
}

void sm_html_rating(struct sm_page *page, struct sm_rating rating)
{
    sm_html(page, "<div class=\"verdict %s\"><h2>", sm_tone_name(rating.tone));
    sm_html_phrase(page, rating.title);
    sm_html(page, "</h2><p>");
    sm_html_phrase(page, rating.detail);
    sm_html(page, "</p></div>\n");
}

void sm_html_definition(struct sm_page *page, const struct sm_metric *metric)
{
    sm_html(page, "<p data-defines=\"%s\">", metric->key);
    sm_html_label(page, metric->definition);
    sm_html(page, "</p><p><code>%s</code>", metric->key);
    if (metric->better != SM_BETTER_NEITHER)
        sm_html(page, metric->better == SM_BETTER_LOWER ? " {Lower is better.|越低越好。}"
                                                        : " {Higher is better.|越高越好。}");
    sm_html(page, "</p>");
}

void sm_html_table(struct sm_page *page, const char *class)
{
    /* The attribute spaces the cells where styles are blocked, as they are on Jenkins. */
    sm_html(page, "<div class=\"scroller\"><table class=\"%s\" cellpadding=\"5\">", class);
}

void sm_html_table_end(struct sm_page *page)
{
    sm_html(page, "</table></div>\n");
}

#define LOGO_PATH "M3 15c3-9 6-9 9-3s6 6 9-3"

void sm_page_begin(struct sm_page *page, const char *title)
{
    sm_html(page,
            "<!doctype html>\n<html lang=\"%s\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "img-src data:; connect-src 'self'; style-src 'unsafe-inline'; "
            "script-src 'unsafe-inline'\">\n"
            "<link rel=\"icon\" href=\"data:image/svg+xml,%%3Csvg "
            "xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%%3E%%3Cpath d='" LOGO_PATH "' "
            "fill='none' stroke='%%234263eb' stroke-width='4' stroke-linecap='round'/%%3E"
            "%%3C/svg%%3E\">\n<title>%s · silkmeter</title>\n<style>\n",
            page->language == SM_CHINESE ? "zh-CN" : "en", title);
    sm_buffer_puts(page->out, sm_ui_style);
    sm_html(page, "</style></head>\n<body><header class=\"masthead\"><span class=\"brand\">"
                  "<svg width=\"22\" height=\"22\" viewBox=\"0 0 24 24\" aria-hidden=\"true\">"
                  "<path d=\"" LOGO_PATH "\" fill=\"none\" stroke=\"currentColor\" "
                  "stroke-width=\"3\" stroke-linecap=\"round\"/></svg> silkmeter</span></header>\n"
                  "<main>\n");
}

void sm_page_end(struct sm_page *page)
{
    sm_html(page, "</main>\n<footer>silkmeter " SM_VERSION
                  " · {Charts by uPlot|图表由 uPlot 绘制}</footer>\n<script>\n");
    sm_buffer_puts(page->out, sm_ui_script);
    sm_html(page, "</script></body></html>\n");
}
