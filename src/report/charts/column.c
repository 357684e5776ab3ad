#include "report/charts/column.h"

#include <math.h>
#include <zlib.h>

#include "base/base64.h"
#include "base/json_writer.h"

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

float sm_column_round(double value)
{
    if (!(fabs(value) < 1e30))
        return NAN;
    uint32_t bits = (bits_of((float)value) + 0x80) & ~UINT32_C(0xff);
    float rounded;
    memcpy(&rounded, &bits, sizeof rounded);
    return rounded;
}

bool sm_column_has_data(const struct sm_column *column)
{
    SM_EACH (value, column)
        if (!isnan(*value))
            return true;
    return false;
}

/* Runs and Huffman codes alone: searching for matches takes five times as long and finds few. */
static void deflate_runs(struct sm_buffer *out, unsigned char *bytes, size_t len)
{
    enum { WINDOW_BITS = 10, MEMORY_LEVEL = 7 };
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)len};
    if (deflateInit2(&stream, 1, Z_DEFLATED, WINDOW_BITS, MEMORY_LEVEL, Z_RLE) != Z_OK)
        abort(); /* out of memory, as in sm_alloc() */
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)len);
    stream.next_out = (Bytef *)sm_buffer_reserve(out, stream.avail_out);
    deflate(&stream, Z_FINISH);
    out->len += stream.total_out;
    deflateEnd(&stream);
}

void sm_column_json(struct sm_buffer *out, const char *key, const struct sm_column *column)
{
    size_t count = column->count;
    unsigned char *planes = sm_alloc(count + 1, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = bits_of(column->items[i]);
        for (size_t plane = 0; plane < sizeof bits; plane++)
            planes[plane * count + i] = (unsigned char)(bits >> (8 * plane));
    }
    struct sm_buffer packed = {0};
    deflate_runs(&packed, planes, count * sizeof(float));
    free(planes);

    sm_json_raw(out, key, "\"");
    sm_base64_encode(out, sm_buffer_text(&packed));
    sm_buffer_char(out, '"');
    sm_buffer_destroy(&packed);
}
