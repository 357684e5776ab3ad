#ifndef SM_BASE_BYTES_H
#define SM_BASE_BYTES_H

#include "base/text.h"

/* A little-endian number of up to 8 bytes. */
static inline uint64_t sm_little_endian(const char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = size; i-- > 0;)
        value = value << 8 | (uint8_t)bytes[i];
    return value;
}

/* Takes such a number off *rest. False if there are too few. */
static inline bool sm_take_little_endian(struct sm_text *rest, size_t size, uint64_t *out)
{
    if (rest->len < size)
        return false;
    *out = sm_little_endian(rest->data, size);
    *rest = sm_text_from(*rest, size);
    return true;
}

#endif
