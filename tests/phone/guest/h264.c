/* Baseline H.264 of flat blocks: a block repeats its left or upper neighbour, or is sent raw. */
#include "screen.h"

#include <string.h>

enum { NAL_SPS = 0x67, NAL_PPS = 0x68, NAL_IDR = 0x65 };
enum { MB_VERTICAL = 1, MB_HORIZONTAL = 2, MB_RAW = 25 };
enum { CHROMA_HORIZONTAL = 1, CHROMA_VERTICAL = 2 };

static struct bytes unit;

static void put_golomb(unsigned value)
{
    int length = 32 - __builtin_clz(value + 1);
    put_bits(&unit, 0, length - 1);
    put_bits(&unit, value + 1, length);
}

static void put_golombs(const unsigned *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_golomb(values[i]);
}

static void end_unit(struct bytes *out, unsigned type)
{
    put_bits(&unit, 1, 1);
    align_bits(&unit, 0);
    put_byte(out, type);
    int zeros = 0;
    for (size_t i = 0; i < unit.size; i++) {
        if (zeros == 2 && unit.data[i] <= 3) {
            put_byte(out, 3); /* keeps start codes out of the data */
            zeros = 0;
        }
        put_byte(out, unit.data[i]);
        zeros = unit.data[i] ? 0 : zeros + 1;
    }
    unit.size = 0;
}

void h264_sps(struct bytes *out, const struct canvas *canvas)
{
    put_bits(&unit, 0x42c033, 24); /* baseline, level 5.1 */
    put_golombs((unsigned[]){0, 0, 2, 1},
                4); /* id, 4-bit frame numbers, no reordering, 1 reference */
    put_bits(&unit, 0, 1);
    put_golomb((unsigned)canvas->columns - 1);
    put_golomb((unsigned)canvas->rows - 1);
    put_bits(&unit, 7, 3); /* whole frames, 8x8 inference, cropped */
    put_golombs((unsigned[]){0, (unsigned)(canvas->columns * BLOCK - canvas->width) / 2, 0,
                             (unsigned)(canvas->rows * BLOCK - canvas->height) / 2},
                4);
    put_bits(&unit, 0, 1); /* no VUI */
    end_unit(out, NAL_SPS);
}

void h264_pps(struct bytes *out)
{
    put_golombs((unsigned[]){0, 0}, 2); /* ids */
    put_bits(&unit, 0, 2);              /* CAVLC */
    put_golombs((unsigned[]){0, 0, 0}, 3);
    put_bits(&unit, 0, 3);                 /* no weights */
    put_golombs((unsigned[]){0, 0, 0}, 3); /* default quantisers */
    put_bits(&unit, 4, 3);                 /* slices may switch deblocking off */
    end_unit(out, NAL_PPS);
}

static void put_raw_block(uint32_t rgb)
{
    struct yuv colour = to_yuv(rgb, false);
    uint8_t samples[384];
    memset(samples, colour.y, 256);
    memset(samples + 256, colour.u, 64);
    memset(samples + 320, colour.v, 64);
    put_golomb(MB_RAW);
    align_bits(&unit, 0);
    put_bytes(&unit, samples, sizeof samples);
}

/* The code for "no coefficients" depends on the neighbours, and a raw one counts as full. */
static void put_repeated_block(bool from_left, bool beside_raw)
{
    put_golomb(from_left ? MB_HORIZONTAL : MB_VERTICAL);
    put_golomb(from_left ? CHROMA_HORIZONTAL : CHROMA_VERTICAL);
    put_golomb(0);
    put_bits(&unit, beside_raw ? 3 : 1, beside_raw ? 6 : 1);
}

void h264_frame(struct bytes *out, const struct canvas *canvas, unsigned number)
{
    put_golombs((unsigned[]){0, 7, 0}, 3); /* first block, I slice, PPS */
    put_bits(&unit, 0, 4);
    put_golomb(number % 2);
    put_bits(&unit, 0, 2);
    put_golombs((unsigned[]){0, 1}, 2); /* same quantiser, no deblocking */
    bool raw[MAX_BLOCKS] = {false};     /* this row to the left, the row above from here on */
    for (int row = 0; row < canvas->rows; row++) {
        for (int column = 0; column < canvas->columns; column++) {
            uint32_t rgb = canvas->rgb[row][column];
            bool as_left = column > 0 && canvas->rgb[row][column - 1] == rgb;
            bool as_above = row > 0 && canvas->rgb[row - 1][column] == rgb;
            if (as_left || as_above)
                put_repeated_block(as_left, raw[column] || (column > 0 && raw[column - 1]));
            else
                put_raw_block(rgb);
            raw[column] = !as_left && !as_above;
        }
    }
    end_unit(out, NAL_IDR);
}
