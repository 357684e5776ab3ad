#include "base/text.h"

#include <ctype.h>
#include <math.h>

#include "base/alloc.h"

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static size_t leading_space(struct sm_text text)
{
    size_t count = 0;
    while (count < text.len && is_space(text.data[count]))
        count++;
    return count;
}

char *sm_text_dup(struct sm_text text)
{
    char *copy = sm_alloc(text.len + 1, 1);
    sm_text_copy(text, copy, text.len + 1);
    return copy;
}

void sm_text_copy(struct sm_text text, char *out, size_t size)
{
    size_t len = SM_MIN(text.len, size - 1);
    if (len)
        memcpy(out, text.data, len);
    out[len] = '\0';
}

bool sm_text_is(struct sm_text text, const char *string)
{
    return text.len == strlen(string) && sm_text_starts(text, string);
}

bool sm_text_is_caseless(struct sm_text text, const char *string)
{
    if (text.len != strlen(string))
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (tolower((unsigned char)text.data[i]) != tolower((unsigned char)string[i]))
            return false;
    return true;
}

bool sm_text_starts(struct sm_text text, const char *prefix)
{
    /* Parsers try many labels on each line, and nearly all differ in their first byte. */
    for (size_t i = 0; prefix[i]; i++)
        if (i == text.len || text.data[i] != prefix[i])
            return false;
    return true;
}

bool sm_text_ends(struct sm_text text, const char *suffix)
{
    size_t len = strlen(suffix);
    return text.len >= len && sm_text_starts(sm_text_from(text, text.len - len), suffix);
}

bool sm_text_has(struct sm_text text, const char *needle)
{
    return sm_text_cut(text, needle, NULL, NULL);
}

struct sm_text sm_text_trim(struct sm_text text)
{
    text = sm_text_from(text, leading_space(text));
    while (text.len && is_space(text.data[text.len - 1]))
        text.len--;
    return text;
}

bool sm_text_skip(struct sm_text *text, const char *prefix)
{
    if (!sm_text_starts(*text, prefix))
        return false;
    *text = sm_text_from(*text, strlen(prefix));
    return true;
}

bool sm_text_cut(struct sm_text text, const char *separator, struct sm_text *before,
                 struct sm_text *after)
{
    size_t len = strlen(separator);
    for (size_t at = 0; len && at + len <= text.len; at++) {
        const char *hit = memchr(text.data + at, separator[0], text.len - len - at + 1);
        if (!hit)
            break;
        at = (size_t)(hit - text.data);
        if (memcmp(hit, separator, len) != 0)
            continue;
        if (before)
            *before = (struct sm_text){text.data, at};
        if (after)
            *after = sm_text_from(text, at + len);
        return true;
    }
    return false;
}

bool sm_text_next_field(struct sm_text *rest, char separator, struct sm_text *field)
{
    if (!rest->len)
        return false;
    const char *end = memchr(rest->data, separator, rest->len);
    *field = (struct sm_text){rest->data, end ? (size_t)(end - rest->data) : rest->len};
    *rest = sm_text_from(*rest, field->len + 1);
    return true;
}

bool sm_text_next_line(struct sm_text *rest, struct sm_text *line)
{
    if (!sm_text_next_field(rest, '\n', line))
        return false;
    /* An old adbd and a Windows shell each add a CR. */
    while (line->len && line->data[line->len - 1] == '\r')
        line->len--;
    return true;
}

bool sm_text_next_word(struct sm_text *rest, struct sm_text *word)
{
    *rest = sm_text_from(*rest, leading_space(*rest));
    size_t len = 0;
    while (len < rest->len && !is_space(rest->data[len]))
        len++;
    *word = (struct sm_text){rest->data, len};
    *rest = sm_text_from(*rest, len);
    return len > 0;
}

bool sm_text_next_int(struct sm_text *rest, int64_t *out)
{
    size_t at = leading_space(*rest);
    bool negative = at < rest->len && rest->data[at] == '-';
    size_t first = at + negative;
    uint64_t value = 0;
    for (at = first; at < rest->len && (unsigned)(rest->data[at] - '0') < 10; at++) {
        if (value > INT64_MAX / 10)
            return false;
        value = value * 10 + (unsigned)(rest->data[at] - '0');
    }
    if (at == first || value > INT64_MAX)
        return false;
    *out = negative ? -(int64_t)value : (int64_t)value;
    *rest = sm_text_from(*rest, at);
    return true;
}

bool sm_text_to_int(struct sm_text text, int64_t *out)
{
    int64_t value;
    if (!sm_text_next_int(&text, &value) || leading_space(text) != text.len)
        return false;
    *out = value;
    return true;
}

bool sm_text_to_double(struct sm_text text, double *out)
{
    char digits[64];
    text = sm_text_trim(text);
    sm_text_copy(text, digits, sizeof digits);
    if (!text.len || strspn(digits, "0123456789+-.eE") != text.len)
        return false;
    char *end;
    double value = strtod(digits, &end);
    if (*end || !isfinite(value))
        return false;
    *out = value;
    return true;
}

uint32_t sm_text_next_char(struct sm_text *rest)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)rest->data;
    size_t len = bytes[0] < 0xc0 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = len == 1 ? bytes[0] : bytes[0] & (0xffU >> (len + 1));
    bool valid = len == 1 ? code < 0x80 : len <= rest->len && bytes[0] < 0xf8;
    for (size_t i = 1; valid && i < len; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    valid = valid && code >= smallest[len] && code <= 0x10ffff && (code >> 11) != 0x1b;
    *rest = sm_text_from(*rest, valid ? len : 1);
    return valid ? code : 0xfffd;
}

char sm_text_next_url_byte(struct sm_text *rest)
{
    const char *at = rest->data;
    bool encoded = rest->len >= 3 && at[0] == '%' && isxdigit((unsigned char)at[1]) &&
                   isxdigit((unsigned char)at[2]);
    *rest = sm_text_from(*rest, encoded ? 3 : 1);
    if (!encoded)
        return at[0];
    return (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
}
