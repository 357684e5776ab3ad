#include "screen.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define SCREEN_FILE "/run/phone/screen"

static struct screen *shared;
static struct canvas canvas;

static struct screen *map_screen(int fd, int protection)
{
    struct screen *screen = mmap(NULL, sizeof *screen, protection, MAP_SHARED, fd, 0);
    must(screen == MAP_FAILED ? -1 : close(fd), SCREEN_FILE);
    return screen;
}

void screen_create(int64_t screenrecord_delay_ns, int64_t screencap_delay_ns)
{
    int fd = must(open(SCREEN_FILE, O_RDWR | O_CREAT, 0644), SCREEN_FILE);
    must(ftruncate(fd, sizeof *shared), SCREEN_FILE);
    shared = map_screen(fd, PROT_READ | PROT_WRITE);
    shared->screenrecord_delay_ns = screenrecord_delay_ns;
    shared->screencap_delay_ns = screencap_delay_ns;
    shared->pictures[0].scene = SCENE_HOME;
    shared->count = 1;
}

void screen_show(struct picture picture)
{
    const struct picture *last = &shared->pictures[shared->count - 1];
    if (last->scene == picture.scene && picture.scene != SCENE_PANEL)
        return;
    if (shared->count == COUNT(shared->pictures))
        die("test phone: too many changes of the screen");
    shared->pictures[shared->count] = picture;
    shared->count++;
}

void screen_cancel_after(int64_t ns)
{
    /* A capture tool may already have taken what is past by the real clock. */
    int64_t present_ns = now_ns();
    shared->count = screen_at(shared, ns > present_ns ? ns : present_ns) + 1;
}

const struct screen *screen_open(void)
{
    return map_screen(must(open(SCREEN_FILE, O_RDONLY), SCREEN_FILE), PROT_READ);
}

size_t screen_at(const struct screen *screen, int64_t ns)
{
    size_t index = screen->count - 1;
    while (index > 0 && screen->pictures[index].ns > ns)
        index--;
    return index;
}

/* Edges are in thousandths of the screen. */
static void fill(int left, int top, int right, int bottom, uint32_t rgb)
{
    for (int row = top * canvas.rows / 1000; row < bottom * canvas.rows / 1000; row++)
        for (int column = left * canvas.columns / 1000; column < right * canvas.columns / 1000;
             column++)
            canvas.rgb[row][column] = rgb;
}

static const uint32_t accents[] = {0xd94f30, 0x2a7f62, 0x3a5fcd, 0xe0a800};

static void paint_home(void)
{
    fill(0, 0, 1000, 1000, 0x1d3557);
    for (int icon = 0; icon < 8; icon++) {
        int left = 80 + icon % 4 * 230;
        int top = 650 + icon / 4 * 130;
        fill(left, top, left + 150, top + 70, accents[icon % 4]);
    }
}

static void paint_cards(bool loaded)
{
    fill(0, 0, 1000, 1000, 0xf4f4f4);
    fill(0, 0, 1000, 120, 0x5e35b1);
    for (int card = 0; card < 4; card++)
        fill(60, 150 + card * 200, 940, 320 + card * 200, loaded ? accents[card] : 0xc8c8c8);
}

const struct canvas *paint(struct picture picture, int width, int height)
{
    canvas.width = width;
    canvas.height = height;
    canvas.columns = (width + BLOCK - 1) / BLOCK;
    canvas.rows = (height + BLOCK - 1) / BLOCK;
    if (picture.scene == SCENE_OFF) {
        fill(0, 0, 1000, 1000, 0);
    } else if (picture.scene == SCENE_HOME) {
        paint_home();
    } else if (picture.scene == SCENE_SPLASH) {
        fill(0, 0, 1000, 1000, 0xffffff);
        fill(330, 420, 670, 580, 0x5e35b1);
    } else {
        paint_cards(picture.scene != SCENE_SKELETON);
    }
    if (picture.scene == SCENE_PANEL)
        fill(0, 150, 1000, 350 + picture.progress / 2, picture.variant % 2 ? 0x102030 : 0x90e0ff);
    fill(0, 0, 1000, 30, 0);
    return &canvas;
}

struct yuv to_yuv(uint32_t rgb, bool full_range)
{
    int red = (int)(rgb >> 16);
    int blue = (int)(rgb & 255);
    int luma = (299 * red + 587 * (int)(rgb >> 8 & 255) + 114 * blue) / 1000;
    int chroma_range = full_range ? 254 : 224;
    return (struct yuv){(uint8_t)(full_range ? luma : 16 + luma * 219 / 255),
                        (uint8_t)(128 + (blue - luma) * chroma_range / 452),
                        (uint8_t)(128 + (red - luma) * chroma_range / 358)};
}
