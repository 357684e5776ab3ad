#include "import/saved_text.h"

enum { BYTE_ORDER_MARK = 0xfeff, NO_BREAK_SPACE = 0xa0 };

static void put(struct sm_buffer *out, uint32_t code)
{
    if (code == '\r' || code == NO_BREAK_SPACE)
        sm_buffer_char(out, code == '\r' ? '\n' : ' ');
    else if (code != BYTE_ORDER_MARK)
        sm_buffer_utf8(out, code);
}

static void restore_utf16(struct sm_buffer *out, struct sm_text bytes, bool big_endian)
{
    const unsigned char *data = (const unsigned char *)bytes.data;
    for (size_t at = 0; at + 1 < bytes.len; at += 2) {
        uint32_t unit = (uint32_t)data[at + !big_endian] << 8 | data[at + big_endian];
        /* Nothing that is read from a dump lies beyond the basic plane. */
        put(out, unit >= 0xd800 && unit < 0xe000 ? 0xfffd : unit);
    }
}

void sm_saved_text_restore(struct sm_buffer *out, struct sm_text bytes)
{
    if (sm_text_starts(bytes, "\xff\xfe") || sm_text_starts(bytes, "\xfe\xff")) {
        restore_utf16(out, bytes, bytes.data[0] == '\xfe');
        return;
    }
    while (bytes.len) {
        size_t plain = 0;
        while (plain < bytes.len && bytes.data[plain] != '\r' && !(bytes.data[plain] & 0x80))
            plain++;
        sm_buffer_append(out, bytes.data, plain);
        bytes = sm_text_from(bytes, plain);
        if (bytes.len)
            put(out, sm_text_next_char(&bytes));
    }
}
