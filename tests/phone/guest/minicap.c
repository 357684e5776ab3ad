/* minicap DELAY_NS: a banner, then a JPEG for each change of the screen, each that much late. */
#include "programs.h"
#include "screen.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BANNER_BYTES = 24 };

/* Only DC is ever coded: each of its sizes has a 4-bit code, and "end of block" is the bit 0. */
static void put_jpeg_tables(struct bytes *out)
{
    put_big(out, 0xffdb004300, 5);
    for (int i = 0; i < 64; i++)
        put_byte(out, 8);
    put_big(out, 0xffc4001f00, 5);
    put_big(out, 12, 4);
    put_zeros(out, 12);
    for (unsigned size = 0; size < 12; size++)
        put_byte(out, size);
    put_big(out, 0xffc400141001, 6);
    put_zeros(out, 16);
}

static void put_block(struct bytes *scan, int *previous, int value)
{
    int step = value - 128 - *previous;
    int size = step ? 32 - __builtin_clz((unsigned)abs(step)) : 0;
    *previous += step;
    put_bits(scan, (uint32_t)size, 4);
    put_bits(scan, (uint32_t)(step < 0 ? step - 1 : step) << 1, size + 1);
}

static void put_jpeg(struct bytes *out, const struct canvas *canvas)
{
    static struct bytes scan;
    int previous[3] = {0};
    scan.size = 0;
    for (int row = 0; row < canvas->rows; row++) {
        for (int column = 0; column < canvas->columns; column++) {
            struct yuv colour = to_yuv(canvas->rgb[row][column], true);
            put_block(&scan, &previous[0], colour.y);
            put_bits(&scan, 0, 15); /* three more luma blocks of the same value */
            put_block(&scan, &previous[1], colour.u);
            put_block(&scan, &previous[2], colour.v);
        }
    }
    align_bits(&scan, 1);
    put_big(out, 0xffd8, 2);
    put_jpeg_tables(out);
    put_big(out, 0xffc0001108, 5);
    put_big(out, (uint64_t)(canvas->height << 16 | canvas->width), 4);
    put_bytes(out, "\3\1\x22\0\2\x11\0\3\x11\0", 10);
    put_bytes(out, "\xff\xda\0\x0c\3\1\0\2\0\3\0\0\x3f\0", 14);
    for (size_t i = 0; i < scan.size; i++) {
        put_byte(out, scan.data[i]);
        if (scan.data[i] == 0xff)
            put_byte(out, 0);
    }
    put_big(out, 0xffd9, 2);
}

static bool send_frame(int fd, struct picture picture)
{
    static struct bytes jpeg;
    jpeg.size = 0;
    put_jpeg(&jpeg, paint(picture, SCREEN_WIDTH, SCREEN_HEIGHT));
    uint32_t size = (uint32_t)jpeg.size;
    return write_all(fd, &size, sizeof size) && write_all(fd, jpeg.data, jpeg.size);
}

static bool send_banner(int fd)
{
    struct bytes banner = {0};
    put_byte(&banner, 1);
    put_byte(&banner, BANNER_BYTES);
    put_little(&banner, (uint64_t)getpid(), 4);
    for (int real_then_virtual = 0; real_then_virtual < 2; real_then_virtual++) {
        put_little(&banner, SCREEN_WIDTH, 4);
        put_little(&banner, SCREEN_HEIGHT, 4);
    }
    put_zeros(&banner, 2);
    bool sent = write_all(fd, banner.data, banner.size);
    free(banner.data);
    return sent;
}

/* Like the real one, it skips to the newest picture when it falls behind. */
static void stream(int fd, const struct screen *screen, int64_t delay_ns)
{
    struct pollfd hang_up = {.fd = fd, .events = POLLRDHUP};
    sleep_until(now_ns() + delay_ns);
    for (size_t sent = SIZE_MAX; poll(&hang_up, 1, 4) == 0;) {
        size_t current = screen_at(screen, now_ns() - delay_ns);
        if (current != sent && !send_frame(fd, screen->pictures[current]))
            return;
        sent = current;
    }
}

int minicap_main(struct args args)
{
    signal(SIGPIPE, SIG_IGN);
    const struct screen *screen = screen_open();
    int listener = unix_listen("@minicap", SOCK_STREAM);
    close(STDOUT_FILENO);
    for (;;) {
        int fd = must(accept(listener, NULL, NULL), "minicap");
        if (send_banner(fd))
            stream(fd, screen, number(arg(args, 1)));
        close(fd);
    }
}
