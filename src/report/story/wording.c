#include "report/story/wording.h"

#include <math.h>
#include <time.h>

#include "base/time.h"

struct sm_brief sm_amount(const char *unit, double value)
{
    struct sm_brief brief = {"–"};
    if (isnan(value))
        return brief;
    struct sm_buffer text = {0};
    sm_metric_format(&text, unit, value);
    sm_text_copy(sm_buffer_text(&text), brief.text, sizeof brief.text);
    sm_buffer_destroy(&text);
    return brief;
}

struct sm_brief sm_length(int64_t duration)
{
    struct sm_brief brief;
    long long seconds = (duration + SM_SECOND / 2) / SM_SECOND;
    bool hours = seconds >= 3600;
    long long whole = hours ? seconds / 3600 : seconds / 60;
    long long rest = (hours ? seconds / 60 : seconds) % 60;
    if (seconds < 60)
        snprintf(brief.text, sizeof brief.text, "%.*f s", seconds < 10, sm_to_seconds(duration));
    else if (rest)
        snprintf(brief.text, sizeof brief.text, hours ? "%lld h %lld min" : "%lld min %lld s",
                 whole, rest);
    else
        snprintf(brief.text, sizeof brief.text, hours ? "%lld h" : "%lld min", whole);
    return brief;
}

struct sm_brief sm_moment(int64_t since_start)
{
    struct sm_brief brief;
    long long tenths = SM_MAX(since_start, 0) / (100 * SM_MS);
    long long minutes = tenths / 600;
    if (minutes >= 60)
        snprintf(brief.text, sizeof brief.text, "%lld:%02lld:%02lld.%lld", minutes / 60,
                 minutes % 60, tenths / 10 % 60, tenths % 10);
    else
        snprintf(brief.text, sizeof brief.text, "%lld:%02lld.%lld", minutes, tenths / 10 % 60,
                 tenths % 10);
    return brief;
}

struct sm_brief sm_date(int64_t unix_ms, const char *format)
{
    struct sm_brief brief = {""};
    time_t seconds = (time_t)(unix_ms / 1000);
    const struct tm *utc = gmtime(&seconds);
    if (!utc || !strftime(brief.text, sizeof brief.text, format, utc))
        brief.text[0] = '\0';
    return brief;
}

struct sm_brief sm_shift(const char *unit, double base, double shift)
{
    struct sm_brief brief;
    if (fabs(base) > 0 && !isnan(shift))
        snprintf(brief.text, sizeof brief.text, "%+.1f%%", 100 * shift / fabs(base));
    else
        snprintf(brief.text, sizeof brief.text, "%s%s", shift > 0 ? "+" : "",
                 sm_amount(unit, shift).text);
    return brief;
}

struct sm_phrase sm_phrase(const char *english, const char *chinese, ...)
{
    const char *formats[SM_LANGUAGES] = {english, chinese};
    struct sm_phrase phrase;
    for (int language = 0; language < SM_LANGUAGES; language++) {
        va_list args;
        va_start(args, chinese);
        vsnprintf(phrase.text[language], sizeof phrase.text[language], formats[language], args);
        va_end(args);
    }
    return phrase;
}

struct sm_phrase sm_phrase_of(const char *const label[SM_LANGUAGES])
{
    struct sm_phrase phrase;
    for (int language = 0; language < SM_LANGUAGES; language++)
        sm_text_copy(sm_text_of(label[language]), phrase.text[language], sizeof phrase.text[0]);
    return phrase;
}

struct sm_phrase sm_phrase_verbatim(const char *name)
{
    return sm_phrase_of((const char *const[]){name, name});
}

void sm_phrase_append(struct sm_phrase *phrase, const char *separator, struct sm_phrase more)
{
    for (int language = 0; language < SM_LANGUAGES; language++) {
        char *text = phrase->text[language];
        size_t used = strlen(text);
        snprintf(text + used, sizeof phrase->text[0] - used, "%s%s",
                 used && *more.text[language] ? separator : "", more.text[language]);
    }
}

struct sm_phrase sm_name_of_build(const struct sm_pairs *info)
{
    char commit[9];
    sm_text_copy(sm_text_of(sm_pairs_get(info, "commit")), commit, sizeof commit);
    struct sm_phrase name = sm_phrase_verbatim(sm_pairs_get(info, "label"));
    sm_phrase_append(&name, " · ", sm_phrase_verbatim(commit));
    return name;
}

struct sm_phrase sm_describe_event(const struct sm_event *event)
{
    struct sm_phrase phrase = sm_name_of_event(event->kind);
    if (!strcmp(event->kind, "skipped_frames") && event->value > 0)
        return sm_phrase("The app logged “Skipped %.0f frames”", "应用日志：“Skipped %.0f frames”",
                         event->value);
    if (event->duration > 0)
        sm_phrase_append(&phrase, " · ",
                         sm_phrase_verbatim(sm_amount("ms", sm_to_ms(event->duration)).text));
    sm_phrase_append(&phrase, " · ", sm_phrase_verbatim(event->text));
    return phrase;
}
