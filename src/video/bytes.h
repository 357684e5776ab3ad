#ifndef SM_VIDEO_BYTES_H
#define SM_VIDEO_BYTES_H

#include "base/text.h"

/* Takes a little-endian number of up to 8 bytes off *rest. False if there are too few. */
static inline bool sm_take_little_endian(struct sm_text *rest, size_t size, uint64_t *out)
{
    if (rest->len < size)
        return false;
    *out = 0;
    for (size_t i = size; i-- > 0;)
        *out = *out << 8 | (uint8_t)rest->data[i];
    *rest = sm_text_from(*rest, size);
    return true;
}

#endif
