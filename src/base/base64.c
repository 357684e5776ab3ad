#include "base/base64.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void sm_base64_encode(struct sm_buffer *out, struct sm_text bytes)
{
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t len = SM_MIN(bytes.len - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < len; i++)
            group |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            sm_buffer_char(out, (char)(i <= len ? alphabet[group >> (18 - 6 * i) & 63] : '='));
    }
}

bool sm_base64_decode(struct sm_buffer *out, struct sm_text text)
{
    unsigned char value_plus_one[256] = {0};
    for (unsigned char i = 0; i < 64; i++)
        value_plus_one[(unsigned char)alphabet[i]] = i + 1;
    while (text.len && text.data[text.len - 1] == '=')
        text.len--;

    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < text.len; i++) {
        unsigned value = value_plus_one[(unsigned char)text.data[i]];
        if (!value)
            return false;
        bits = bits << 6 | (value - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            sm_buffer_char(out, (char)(bits >> held));
        }
    }
    return true;
}
