/* A growing buffer for the image and video encoders. Start from {0}; free `data`. */
#ifndef PHONE_BYTES_H
#define PHONE_BYTES_H

#include "util.h"

struct bytes {
    uint8_t *data;
    size_t size, capacity;
    uint32_t pending;
    int pending_bits;
};

void put_bytes(struct bytes *out, const void *data, size_t size);
void put_byte(struct bytes *out, unsigned value);
void put_zeros(struct bytes *out, size_t count);
void put_big(struct bytes *out, uint64_t value, int size);
void put_little(struct bytes *out, uint64_t value, int size);
void patch_big32(struct bytes *out, size_t position, size_t value);
/* Up to 24 bits, the highest first. */
void put_bits(struct bytes *out, uint32_t value, int count);
void align_bits(struct bytes *out, unsigned fill_bit);

#endif
