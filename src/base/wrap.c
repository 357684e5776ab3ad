#include "base/wrap.h"

enum { WIDTH = 80 };

void sm_wrap(struct sm_buffer *out, struct sm_text text, size_t column, size_t indent)
{
    struct sm_text word;
    for (bool first = true; sm_text_next_word(&text, &word); first = false) {
        if (column < indent) {
            sm_buffer_printf(out, "%*s", (int)(indent - column), "");
            column = indent;
        } else if (first ? column > 0 : column + 1 + word.len > WIDTH) {
            sm_buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (!first) {
            sm_buffer_char(out, ' ');
            column++;
        }
        sm_buffer_append(out, word.data, word.len);
        column += word.len;
    }
    sm_buffer_char(out, '\n');
}
