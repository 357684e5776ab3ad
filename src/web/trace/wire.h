#ifndef SM_WEB_TRACE_WIRE_H
#define SM_WEB_TRACE_WIRE_H

#include "base/bytes.h"

/* The wire format of protocol buffers. */

struct sm_wire_field {
    uint64_t number;
    uint64_t value;       /* a varint, or the bits of a fixed-size value */
    struct sm_text bytes; /* a string or a message; else empty */
};

static inline bool sm_wire_varint(struct sm_text *rest, uint64_t *out)
{
    *out = 0;
    for (size_t i = 0; i < rest->len && i < 10; i++) {
        *out |= (uint64_t)(rest->data[i] & 0x7F) << 7 * i;
        if (!(rest->data[i] & 0x80)) {
            *rest = (struct sm_text){rest->data + i + 1, rest->len - i - 1};
            return true;
        }
    }
    return false;
}

/* Takes the next field off *rest. False, leaving it alone, at its end or at a broken field. */
static inline bool sm_wire_next(struct sm_text *rest, struct sm_wire_field *out)
{
    enum { VARINT = 0, FIXED_64 = 1, BYTES = 2, FIXED_32 = 5 };
    struct sm_text at = *rest;
    uint64_t tag;
    if (!sm_wire_varint(&at, &tag))
        return false;
    *out = (struct sm_wire_field){tag >> 3, 0, {"", 0}};
    unsigned type = tag & 7;
    uint64_t len = type == FIXED_64 ? 8 : type == FIXED_32 ? 4 : 0;
    if (!len && !((type == VARINT || type == BYTES) &&
                  sm_wire_varint(&at, type == BYTES ? &len : &out->value)))
        return false;
    if (len > at.len)
        return false;
    if (type == BYTES)
        out->bytes = (struct sm_text){at.data, (size_t)len};
    else if (type != VARINT)
        out->value = sm_little_endian(at.data, (size_t)len);
    *rest = (struct sm_text){at.data + len, at.len - (size_t)len};
    return true;
}

/* The first field of a message with this number; all zeros and empty if there is none. */
static inline struct sm_wire_field sm_wire_find(struct sm_text message, uint64_t number)
{
    for (struct sm_wire_field field; sm_wire_next(&message, &field);)
        if (field.number == number)
            return field;
    return (struct sm_wire_field){.bytes = {"", 0}};
}

#endif
