#include "mp4.h"

#include <stdlib.h>
#include <unistd.h>

enum { TICKS_PER_SECOND = 90000, LAST_SAMPLE_TICKS = 1500, MDAT_OFFSET = 24 };

static struct bytes out;
static size_t open_boxes[8];
static size_t depth;

static void begin(const char *type)
{
    open_boxes[depth++] = out.size;
    put_zeros(&out, 4);
    put_bytes(&out, type, 4);
}

static void end(void)
{
    size_t start = open_boxes[--depth];
    patch_big32(&out, start, out.size - start);
}

static void put_words(const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_big(&out, words[i], 4);
}

#define WORDS(...) put_words((const uint64_t[]){__VA_ARGS__}, COUNT(((uint64_t[]){__VA_ARGS__})))
#define IDENTITY_MATRIX 0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000

static bool flush(struct mp4 *mp4)
{
    bool written = write_all(mp4->fd, out.data, out.size);
    mp4->size += out.size;
    out.size = 0;
    return written;
}

bool mp4_begin(struct mp4 *mp4, int fd)
{
    *mp4 = (struct mp4){.fd = fd};
    begin("ftyp");
    put_bytes(&out, "mp42\0\0\0\0isommp42", 16);
    end();
    put_bytes(&out, "\0\0\0\0mdat", 8);
    return flush(mp4);
}

bool mp4_add(struct mp4 *mp4, int track_index, int64_t ns, const struct bytes *sample)
{
    struct mp4_track *track = &mp4->tracks[track_index];
    track->samples = grow(track->samples, (track->count + 1) * sizeof *track->samples);
    track->samples[track->count++] = (struct mp4_sample){ns, mp4->size, sample->size};
    put_bytes(&out, sample->data, sample->size);
    return flush(mp4);
}

/* When a sample starts; for the one past the last, when the track ends. */
static uint64_t ticks(const struct mp4_track *track, size_t index)
{
    size_t sample = index < track->count ? index : track->count - 1;
    int64_t ns = track->samples[sample].ns - track->samples[0].ns;
    return (uint64_t)((ns * TICKS_PER_SECOND + SECOND / 2) / SECOND) +
           (index - sample) * LAST_SAMPLE_TICKS;
}

static void put_parameter_set(struct bytes *set)
{
    put_big(&out, set->size, 2);
    put_bytes(&out, set->data, set->size);
    free(set->data);
}

static void put_video_description(const struct canvas *canvas)
{
    struct bytes sps = {0};
    struct bytes pps = {0};
    h264_sps(&sps, canvas);
    h264_pps(&pps);
    begin("avc1");
    WORDS(0, 1, 0, 0, 0, 0, (uint64_t)(canvas->width << 16 | canvas->height), 0x480000, 0x480000,
          0);
    put_big(&out, 1, 2);
    put_zeros(&out, 32);
    WORDS(0x18ffff);
    begin("avcC");
    put_big(&out, 0x0142c033ffe1, 6);
    put_parameter_set(&sps);
    put_byte(&out, 1);
    put_parameter_set(&pps);
    end();
    end();
}

static void put_metadata_description(void)
{
    static const char types[] = "application/octet-stream\0application/octet-stream";
    begin("mett");
    WORDS(0, 1);
    put_bytes(&out, types, sizeof types);
    end();
}

static void put_sample_table(const struct mp4_track *track, const struct canvas *canvas)
{
    begin("stbl");
    begin("stsd");
    WORDS(0, 1);
    if (canvas)
        put_video_description(canvas);
    else
        put_metadata_description();
    end();
    begin("stts");
    WORDS(0, track->count);
    for (size_t i = 0; i < track->count; i++)
        WORDS(1, ticks(track, i + 1) - ticks(track, i));
    end();
    begin("stsz");
    WORDS(0, 0, track->count);
    for (size_t i = 0; i < track->count; i++)
        WORDS(track->samples[i].size);
    end();
    begin("stsc");
    WORDS(0, 1, 1, 1, 1);
    end();
    begin("stco");
    WORDS(0, track->count);
    for (size_t i = 0; i < track->count; i++)
        WORDS(track->samples[i].offset);
    end();
    end();
}

/* `canvas` is NULL for a metadata track. */
static void put_track(const struct mp4_track *track, uint64_t id, const struct canvas *canvas)
{
    uint64_t duration = ticks(track, track->count);
    begin("trak");
    begin("tkhd");
    WORDS(7, 0, 0, id, 0, duration, 0, 0, 0, 0, IDENTITY_MATRIX);
    WORDS(canvas ? (uint64_t)canvas->width << 16 : 0, canvas ? (uint64_t)canvas->height << 16 : 0);
    end();
    begin("mdia");
    begin("mdhd");
    WORDS(0, 0, 0, TICKS_PER_SECOND, duration, 0x15c70000);
    end();
    begin("hdlr");
    WORDS(0, 0);
    put_bytes(&out, canvas ? "vide" : "meta", 4);
    WORDS(0, 0, 0);
    put_bytes(&out, canvas ? "VideoHandle" : "MetadHandle", 12);
    end();
    begin("minf");
    begin(canvas ? "vmhd" : "nmhd");
    put_zeros(&out, canvas ? 12 : 4);
    end();
    put_sample_table(track, canvas);
    end();
    end();
    end();
}

bool mp4_end(struct mp4 *mp4, const struct canvas *canvas)
{
    uint32_t mdat_size = __builtin_bswap32((uint32_t)(mp4->size - MDAT_OFFSET));
    begin("moov");
    begin("mvhd");
    WORDS(0, 0, 0, TICKS_PER_SECOND, ticks(mp4->tracks, mp4->tracks[0].count), 0x10000, 0x1000000);
    WORDS(0, 0, IDENTITY_MATRIX, 0, 0, 0, 0, 0, 0, MP4_MAX_TRACKS + 1);
    end();
    for (size_t i = 0; i < MP4_MAX_TRACKS && mp4->tracks[i].count; i++)
        put_track(&mp4->tracks[i], i + 1, i == 0 ? canvas : NULL);
    end();
    return flush(mp4) && pwrite(mp4->fd, &mdat_size, 4, MDAT_OFFSET) == 4;
}
