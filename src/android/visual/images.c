#include "android/visual/images.h"

#include "base/bytes.h"

enum { BANNER_BYTES = 24, JPEG_BYTES_MAX = 32 << 20, SIDE_MAX = 8192 };

static bool take_size(struct sm_text *rest, int *width, int *height)
{
    uint64_t sides[2];
    for (size_t i = 0; i < SM_COUNT(sides); i++)
        if (!sm_take_little_endian(rest, 4, &sides[i]) || !sides[i] || sides[i] > SIDE_MAX)
            return false;
    *width = (int)sides[0];
    *height = (int)sides[1];
    return true;
}

/* Its version and length, a pid, the real size, and more that is of no use here. */
static enum sm_parsed take_banner(struct sm_minicap *minicap, struct sm_text *rest)
{
    if (rest->len < 2)
        return SM_PARSE_NEEDS_MORE;
    size_t len = (uint8_t)rest->data[1];
    if (rest->data[0] != 1 || len < BANNER_BYTES)
        return SM_PARSE_DAMAGE;
    if (rest->len < len)
        return SM_PARSE_NEEDS_MORE;
    struct sm_text size = sm_text_from(*rest, 6);
    if (!take_size(&size, &minicap->real_width, &minicap->real_height))
        return SM_PARSE_DAMAGE;
    *rest = sm_text_from(*rest, len);
    minicap->has_banner = true;
    return SM_PARSED;
}

enum sm_parsed sm_minicap_next(struct sm_minicap *minicap, struct sm_text *rest,
                               struct sm_text *jpeg)
{
    enum sm_parsed banner = minicap->has_banner ? SM_PARSED : take_banner(minicap, rest);
    if (banner != SM_PARSED)
        return banner;
    struct sm_text body = *rest;
    uint64_t len;
    if (!sm_take_little_endian(&body, 4, &len))
        return SM_PARSE_NEEDS_MORE;
    if (len < 2 || len > JPEG_BYTES_MAX || (body.len >= 2 && !sm_text_starts(body, "\xff\xd8")))
        return SM_PARSE_DAMAGE;
    if (body.len < len)
        return SM_PARSE_NEEDS_MORE;
    *jpeg = (struct sm_text){body.data, (size_t)len};
    *rest = sm_text_from(body, (size_t)len);
    return SM_PARSED;
}

bool sm_unpack(struct sm_text packed, struct sm_buffer *out)
{
    size_t start = out->len;
    for (uint64_t plain, run; packed.len; packed = sm_text_from(packed, plain)) {
        if (!sm_take_little_endian(&packed, 2, &plain) ||
            !sm_take_little_endian(&packed, 2, &run) || plain > packed.len ||
            out->len - start + plain + run > SM_PACKET_MAX ||
            (run && out->len - start + plain < SM_PACKED_PIXEL))
            return false;
        sm_buffer_append(out, packed.data, plain);
        char *to = sm_buffer_reserve(out, run);
        for (char *end = to + run; to < end; to++)
            *to = to[-SM_PACKED_PIXEL];
        out->len += run;
    }
    return true;
}

bool sm_screencap_parse(struct sm_text output, struct sm_screencap *out)
{
    static const int pixel_bytes[] = {
        [SM_RGBA] = 4, [SM_RGBX] = 4, [SM_RGB] = 3, [SM_RGB_565] = 2, [SM_BGRA] = 4};
    struct sm_screencap image;
    uint64_t format;
    if (!take_size(&output, &image.width, &image.height) ||
        !sm_take_little_endian(&output, 4, &format) || format < SM_RGBA || format > SM_BGRA)
        return false;
    image.format = (enum sm_pixel_format)format;
    image.row_bytes = image.width * pixel_bytes[format];
    /* Newer releases put a colour space before the pixels. */
    size_t size = (size_t)image.row_bytes * (size_t)image.height;
    if (output.len != size && output.len != size + 4)
        return false;
    image.pixels = (const uint8_t *)output.data + output.len - size;
    *out = image;
    return true;
}
