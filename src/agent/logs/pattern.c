#include "agent/logs/pattern.h"

#include <ctype.h>

enum { GROUPS_MAX = 32, SOURCE_MAX = 1000 };

struct translation {
    struct sm_text rest;
    struct sm_buffer posix;
    size_t groups, first_group;
    const char *refused;
};

static char take(struct translation *translation)
{
    char c = translation->rest.data[0];
    translation->rest = sm_text_from(translation->rest, 1);
    return c;
}

static const char *class_of(char letter)
{
    switch (letter) {
    case 'd':
        return "0-9";
    case 'w':
        return "[:alnum:]_";
    case 's':
        return "[:space:]";
    case 't':
        return "\t";
    default:
        return NULL;
    }
}

/* POSIX has no escapes between brackets: a ']' must come first, and a '-' last. */
static void translate_brackets(struct translation *translation)
{
    struct sm_buffer members = {0};
    bool negated = sm_text_skip(&translation->rest, "^");
    bool has_bracket = sm_text_skip(&translation->rest, "]");
    bool has_dash = false;
    bool closed = false;
    while (translation->rest.len && !(closed = sm_text_skip(&translation->rest, "]"))) {
        struct sm_text name;
        if (sm_text_starts(translation->rest, "[:") &&
            sm_text_cut(translation->rest, ":]", &name, &translation->rest)) {
            sm_buffer_printf(&members, "%.*s:]", SM_TEXT_ARGS(name));
            continue;
        }
        char c = take(translation);
        bool escaped = c == '\\' && translation->rest.len;
        if (escaped)
            c = take(translation);
        if (escaped && class_of(c))
            sm_buffer_puts(&members, class_of(c));
        else if (escaped && isalpha((unsigned char)c))
            translation->refused = "between brackets only \\d, \\w, \\s and \\t are known";
        else if (c == ']')
            has_bracket = true;
        else if (c == '-' && (escaped || !members.len || sm_text_starts(translation->rest, "]")))
            has_dash = true;
        else
            sm_buffer_char(&members, c);
    }
    sm_buffer_printf(&translation->posix, "[%s%s%s%s%s", negated ? "^" : "", has_bracket ? "]" : "",
                     sm_buffer_str(&members), has_dash ? "-" : "", closed ? "]" : "");
    sm_buffer_destroy(&members);
}

static void translate_escape(struct translation *translation)
{
    char c = take(translation);
    const char *members = class_of((char)tolower((unsigned char)c));
    if (members)
        sm_buffer_printf(&translation->posix, "[%s%s]", isupper((unsigned char)c) ? "^" : "",
                         members);
    else if (isalpha((unsigned char)c) && c != 'b')
        translation->refused = "only the escapes \\d, \\w, \\s, \\t and \\b are known";
    else if (c == '<' || c == '>')
        sm_buffer_char(&translation->posix, c);
    else
        sm_buffer_printf(&translation->posix, "\\%c", c);
}

static void translate_group(struct translation *translation)
{
    translation->groups++;
    if (!sm_text_skip(&translation->rest, "?:") && !translation->first_group)
        translation->first_group = translation->groups;
    if (sm_text_starts(translation->rest, "?"))
        translation->refused = "look-around and named groups are not supported; use a plain group";
    sm_buffer_char(&translation->posix, '(');
}

static void translate(struct translation *translation)
{
    while (translation->rest.len) {
        char c = take(translation);
        if (c == '[')
            translate_brackets(translation);
        else if (c == '\\' && translation->rest.len)
            translate_escape(translation);
        else if (c == '(')
            translate_group(translation);
        else if (strchr("*+?}", c) && sm_text_starts(translation->rest, "?"))
            translation->refused =
                "lazy repeats such as .*? are not supported; write \\D* or [^,]*";
        else
            sm_buffer_char(&translation->posix, c);
    }
    if (translation->first_group >= GROUPS_MAX)
        translation->refused = "it has too many groups";
}

bool sm_pattern_init(struct sm_pattern *pattern, const char *source, struct sm_error *err)
{
    struct translation translation = {.rest = sm_text_of(source)};
    int flags = REG_EXTENDED | (sm_text_skip(&translation.rest, "(?i)") ? REG_ICASE : 0);
    if (!translation.rest.len || translation.rest.len > SOURCE_MAX)
        translation.refused = "it must have from 1 to 1,000 characters";
    translate(&translation);
    pattern->group = translation.first_group;

    char problem[128];
    if (!translation.refused) {
        int failure = regcomp(&pattern->regex, sm_buffer_str(&translation.posix), flags);
        if (failure && regerror(failure, &pattern->regex, problem, sizeof problem))
            translation.refused = problem;
    }
    sm_buffer_destroy(&translation.posix);
    if (translation.refused)
        return sm_fail_input(err, "Cannot use the regular expression '%.300s': %s.", source,
                             translation.refused);
    return true;
}

void sm_pattern_destroy(struct sm_pattern *pattern)
{
    regfree(&pattern->regex);
}

bool sm_pattern_find(const struct sm_pattern *pattern, const char *string, struct sm_text *out)
{
    regmatch_t matches[GROUPS_MAX];
    const regmatch_t *match = &matches[pattern->group];
    if (regexec(&pattern->regex, string, pattern->group + 1, matches, 0) != 0 || match->rm_so < 0)
        return false;
    *out = (struct sm_text){string + match->rm_so, (size_t)(match->rm_eo - match->rm_so)};
    return true;
}
