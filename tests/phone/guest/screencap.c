/* screencap: raw RGBA, or a PNG that is not compressed. */
#include "programs.h"
#include "screen.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RGBA_8888 = 1, SRGB = 1, ROW_BYTES = SCREEN_WIDTH * 4, ADLER_MODULUS = 65521 };

/* Valid until the next call; rows must be asked for in order. */
static const uint8_t *pixel_row(const struct canvas *canvas, int y)
{
    static uint32_t pixels[SCREEN_WIDTH];
    for (int x = 0; y % BLOCK == 0 && x < SCREEN_WIDTH; x++)
        pixels[x] = __builtin_bswap32(canvas->rgb[y / BLOCK][x / BLOCK] << 8 | 255);
    return (const uint8_t *)pixels;
}

static void put_raw(struct bytes *out, const struct canvas *canvas)
{
    put_little(out, SCREEN_WIDTH, 4);
    put_little(out, SCREEN_HEIGHT, 4);
    put_little(out, RGBA_8888, 4);
    if (api_level() >= 28)
        put_little(out, SRGB, 4);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        put_bytes(out, pixel_row(canvas, y), ROW_BYTES);
}

static void put_chunk(struct bytes *out, const char *type, struct bytes *body)
{
    uint32_t table[256];
    for (uint32_t i = 0; i < COUNT(table); i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
    }
    put_big(out, body->size, 4);
    size_t start = out->size;
    put_bytes(out, type, 4);
    put_bytes(out, body->data, body->size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < out->size; i++)
        crc = crc >> 8 ^ table[(crc ^ out->data[i]) & 255];
    put_big(out, ~crc, 4);
    body->size = 0;
}

static void put_png(struct bytes *out, const struct canvas *canvas)
{
    struct bytes body = {0};
    put_bytes(out, "\x89PNG\r\n\x1a\n", 8);
    put_big(&body, SCREEN_WIDTH, 4);
    put_big(&body, SCREEN_HEIGHT, 4);
    put_big(&body, 0x0806000000, 5); /* 8-bit RGBA */
    put_chunk(out, "IHDR", &body);
    uint64_t sum = 1;
    uint64_t sum_of_sums = 0;
    put_big(&body, 0x7801, 2);
    for (int y = 0; y < SCREEN_HEIGHT; y++) { /* a stored deflate block for each row */
        const uint8_t *row = pixel_row(canvas, y);
        put_byte(&body, y == SCREEN_HEIGHT - 1);
        put_little(&body, ROW_BYTES + 1, 2);
        put_little(&body, (uint16_t) ~(ROW_BYTES + 1), 2);
        put_byte(&body, 0);
        put_bytes(&body, row, ROW_BYTES);
        sum_of_sums += sum;
        for (int i = 0; i < ROW_BYTES; i++) {
            sum += row[i];
            sum_of_sums += sum;
        }
    }
    put_big(&body, sum_of_sums % ADLER_MODULUS << 16 | sum % ADLER_MODULUS, 4);
    put_chunk(out, "IDAT", &body);
    put_chunk(out, "IEND", &body);
    free(body.data);
}

int screencap_main(struct args args)
{
    const struct screen *screen = screen_open();
    int64_t captured_ns = now_ns();
    const struct canvas *canvas =
        paint(screen->pictures[screen_at(screen, captured_ns)], SCREEN_WIDTH, SCREEN_HEIGHT);
    const char *last = arg(args, args.count - 1);
    const char *path = args.count > 1 && last[0] != '-' ? last : NULL;
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644) : STDOUT_FILENO;
    if (fd < 0)
        die("Error opening file: %s (%s)", path, strerror(errno));
    static struct bytes image;
    if (has_arg(args, "-p") || (path && strstr(path, ".png")))
        put_png(&image, canvas);
    else
        put_raw(&image, canvas);
    sleep_until(captured_ns + screen->screencap_delay_ns);
    return !write_all(fd, image.data, image.size);
}
