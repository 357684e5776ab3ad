#include "bytes.h"

#include <string.h>

static uint8_t *extend(struct bytes *out, size_t size)
{
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size) + 4096;
        out->data = grow(out->data, out->capacity);
    }
    out->size += size;
    return out->data + out->size - size;
}

void put_bytes(struct bytes *out, const void *data, size_t size)
{
    memcpy(extend(out, size), data, size);
}

void put_byte(struct bytes *out, unsigned value)
{
    *extend(out, 1) = (uint8_t)value;
}

void put_zeros(struct bytes *out, size_t count)
{
    memset(extend(out, count), 0, count);
}

void put_big(struct bytes *out, uint64_t value, int size)
{
    while (size-- > 0)
        put_byte(out, (uint8_t)(value >> 8 * size));
}

void put_little(struct bytes *out, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        put_byte(out, (uint8_t)(value >> 8 * i));
}

void patch_big32(struct bytes *out, size_t position, size_t value)
{
    for (size_t i = 0; i < 4; i++)
        out->data[position + i] = (uint8_t)(value >> (24 - 8 * i));
}

void put_bits(struct bytes *out, uint32_t value, int count)
{
    out->pending = out->pending << count | (value & ((1U << count) - 1));
    for (out->pending_bits += count; out->pending_bits >= 8; out->pending_bits -= 8)
        put_byte(out, out->pending >> (out->pending_bits - 8));
}

void align_bits(struct bytes *out, unsigned fill_bit)
{
    while (out->pending_bits)
        put_bits(out, fill_bit, 1);
}
