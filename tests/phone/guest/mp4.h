/* An MP4 file as screenrecord writes it: the samples first, and the index when it ends. */
#ifndef PHONE_MP4_H
#define PHONE_MP4_H

#include "screen.h"

enum { MP4_MAX_TRACKS = 3 };

struct mp4_track {
    struct mp4_sample {
        int64_t ns;
        size_t offset, size;
    } * samples;
    size_t count;
};

/* Track 0 is the video; any others hold metadata. */
struct mp4 {
    int fd;
    size_t size;
    struct mp4_track tracks[MP4_MAX_TRACKS];
};

/* All return false when the file cannot be written. */
bool mp4_begin(struct mp4 *mp4, int fd);
bool mp4_add(struct mp4 *mp4, int track, int64_t ns, const struct bytes *sample);
bool mp4_end(struct mp4 *mp4, const struct canvas *canvas);

#endif
