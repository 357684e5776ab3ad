#include "base/escape.h"

static uint32_t printable(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || reorders || code == 0xfffe || code == 0xffff ? 0xfffd : code;
}

static bool is_one_of(uint32_t code, const char *set)
{
    return code && code < 0x80 && strchr(set, (int)code);
}

void sm_escape_terminal(struct sm_buffer *out, struct sm_text text)
{
    while (text.len)
        sm_buffer_utf8(out, printable(sm_text_next_char(&text)));
}

void sm_escape_markup(struct sm_buffer *out, struct sm_text text)
{
    while (text.len) {
        uint32_t code = sm_text_next_char(&text);
        if (is_one_of(code, "<>&\"'\n\t"))
            sm_buffer_printf(out, "&#%u;", (unsigned)code);
        else
            sm_buffer_utf8(out, printable(code));
    }
}

void sm_escape_markdown(struct sm_buffer *out, struct sm_text text)
{
    while (text.len) {
        uint32_t code = sm_text_next_char(&text);
        if (is_one_of(code, "\\`*_[]<>|#!~&@$"))
            sm_buffer_char(out, '\\');
        sm_buffer_utf8(out, printable(code));
    }
}

void sm_escape_json(struct sm_buffer *out, struct sm_text text)
{
    sm_buffer_char(out, '"');
    while (text.len) {
        uint32_t code = sm_text_next_char(&text);
        if (code == '"' || code == '\\')
            sm_buffer_char(out, '\\');
        if (code < 0x20 || code == '<' || (code >= 0x7f && code < 0xa0))
            sm_buffer_printf(out, "\\u%04x", (unsigned)code);
        else if (code < 0x80)
            sm_buffer_char(out, (char)code);
        else
            sm_buffer_utf8(out, code);
    }
    sm_buffer_char(out, '"');
}

void sm_escape_shell(struct sm_buffer *out, struct sm_text text)
{
    sm_buffer_char(out, '\'');
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '\'')
            sm_buffer_puts(out, "'\\''");
        else
            sm_buffer_char(out, text.data[i]);
    }
    sm_buffer_char(out, '\'');
}
