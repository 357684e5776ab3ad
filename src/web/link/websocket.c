#include "web/link/websocket.h"

enum { LAST = 0x80, MASKED = 0x80, LENGTH_16 = 126, LENGTH_64 = 127 };

void sm_websocket_append(struct sm_buffer *out, enum sm_websocket_opcode opcode,
                         struct sm_text payload, const unsigned char mask[4])
{
    int length_bytes = payload.len < LENGTH_16 ? 0 : payload.len <= UINT16_MAX ? 2 : 8;
    size_t code = !length_bytes ? payload.len : length_bytes == 2 ? LENGTH_16 : LENGTH_64;
    sm_buffer_char(out, (char)(LAST | opcode));
    sm_buffer_char(out, (char)(MASKED | code));
    while (length_bytes--)
        sm_buffer_char(out, (char)((uint64_t)payload.len >> 8 * length_bytes));
    sm_buffer_append(out, mask, 4);
    for (size_t i = 0; i < payload.len; i++)
        sm_buffer_char(out, (char)(payload.data[i] ^ mask[i % 4]));
}

bool sm_websocket_take(struct sm_text *rest, struct sm_websocket_frame *out)
{
    const unsigned char *bytes = (const unsigned char *)rest->data;
    if (rest->len < 2)
        return false;
    uint64_t len = bytes[1] & ~MASKED;
    size_t header = len == LENGTH_64 ? 10 : len == LENGTH_16 ? 4 : 2;
    if (rest->len < header)
        return false;
    for (size_t i = 2; i < header; i++)
        len = (i > 2 ? len << 8 : 0) | bytes[i];
    if (len > rest->len - header)
        return false;
    *out = (struct sm_websocket_frame){
        bytes[0] & 0x0F, bytes[0] & LAST, {rest->data + header, (size_t)len}};
    *rest = sm_text_from(*rest, header + (size_t)len);
    return true;
}
