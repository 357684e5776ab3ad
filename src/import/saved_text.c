#include "import/saved_text.h"

static void decode_utf16(struct sm_buffer *bytes, bool big_endian)
{
    const unsigned char *data = (const unsigned char *)bytes->data;
    struct sm_buffer decoded = {0};
    for (size_t at = 0; at + 1 < bytes->len; at += 2) {
        uint32_t unit = (uint32_t)data[at + !big_endian] << 8 | data[at + big_endian];
        /* Nothing that is read from a dump lies beyond the basic plane. */
        sm_buffer_utf8(&decoded, unit >= 0xd800 && unit < 0xe000 ? 0xfffd : unit);
    }
    sm_buffer_destroy(bytes);
    *bytes = decoded;
}

void sm_saved_text_restore(struct sm_buffer *bytes)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    static const char no_break_space[] = "\xc2\xa0";
    struct sm_text rest = sm_buffer_text(bytes);
    if (sm_text_starts(rest, "\xff\xfe") || sm_text_starts(rest, "\xfe\xff")) {
        decode_utf16(bytes, rest.data[0] == '\xfe');
        rest = sm_buffer_text(bytes);
    }
    char *kept = bytes->data;
    for (size_t at = 0; at < rest.len; at++) {
        char c = rest.data[at];
        if (c & 0x80 && sm_text_starts(sm_text_from(rest, at), byte_order_mark)) {
            at += strlen(byte_order_mark) - 1;
        } else if (c & 0x80 && sm_text_starts(sm_text_from(rest, at), no_break_space)) {
            at += strlen(no_break_space) - 1;
            *kept++ = ' ';
        } else {
            *kept++ = (char)(c == '\r' ? '\n' : c);
        }
    }
    bytes->len = (size_t)(kept - bytes->data);
}
