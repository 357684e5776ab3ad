#include "video/container.h"

#include <errno.h>
#include <math.h>

#include "base/buffer.h"
#include "base/time.h"
#include "os/files.h"
#include "recording/record.h"

/* FFmpeg would also take a text file for a video, and follow playlists to other files. */
#define FORMATS "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,ivf,gif,apng,yuv4mpegpipe," RAW_FORMATS
#define RAW_FORMATS "h264,hevc,mjpeg"
enum { TRACK_BYTES_MAX = 64 << 20 };

int64_t sm_stream_time(const AVStream *stream, int64_t timestamp)
{
    int64_t t = sm_avutil.av_rescale_q(timestamp, stream->time_base, (AVRational){1, SM_SECOND});
    return SM_MAX(-SM_RECORD_TIME_MAX / 4, SM_MIN(t, SM_RECORD_TIME_MAX / 4));
}

bool sm_container_fail_cut_off(const struct sm_container *container, struct sm_error *err)
{
    return sm_fail_input(err,
                         "%s is cut off: its end is missing. Copy it again, and let a recorder "
                         "finish before its file is copied.",
                         container->path);
}

/* FFmpeg has one error for all that it cannot read, so the first bytes tell the causes apart. */
static bool explain_refusal(const struct sm_container *container, struct sm_error *err)
{
    const char *path = container->path;
    if (sm_path_is_folder(path))
        return sm_fail_input(err, "%s is a folder. Name a video file.", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return sm_fail_input(err, "Cannot read %s: %s.", path, strerror(errno));
    char bytes[16];
    struct sm_text head = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    if (!head.len)
        return sm_fail_input(err, "%s is empty, so it is not a video. Record it again.", path);
    if (sm_text_starts(sm_text_from(head, 4), "ftyp") || sm_text_starts(head, "\x1a\x45\xdf\xa3") ||
        sm_text_starts(sm_text_from(head, 8), "AVI "))
        return sm_container_fail_cut_off(container, err);
    return sm_fail_input(err, "%s is not a video. Give an MP4, MOV, WebM, MKV, AVI or TS file.",
                         path);
}

static bool open_format(struct sm_container *container, struct sm_error *err)
{
    AVDictionary *options = NULL;
    sm_avutil.av_dict_set(&options, "protocol_whitelist", "file", 0);
    sm_avutil.av_dict_set(&options, "format_whitelist", FORMATS, 0);
    char *url = sm_format("file:%s", container->path);
    int status = sm_avformat.avformat_open_input(&container->format, url, NULL, &options);
    free(url);
    sm_avutil.av_dict_free(&options);
    return status == 0 || explain_refusal(container, err);
}

static AVStream *largest_video(const AVFormatContext *format)
{
    AVStream *largest = NULL;
    for (unsigned i = 0; i < format->nb_streams; i++) {
        AVStream *stream = format->streams[i];
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
            (!largest || stream->codecpar->width > largest->codecpar->width))
            largest = stream;
    }
    return largest;
}

static int quarter_turns(const AVStream *stream)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *data = stream->codecpar->coded_side_data;
    int count = stream->codecpar->nb_coded_side_data;
#else
    const AVPacketSideData *data = stream->side_data;
    int count = stream->nb_side_data;
#endif
    for (int i = 0; i < count; i++) {
        if (data[i].type != AV_PKT_DATA_DISPLAYMATRIX || data[i].size < 9 * sizeof(int32_t))
            continue;
        double anticlockwise = sm_avutil.av_display_rotation_get((const int32_t *)data[i].data);
        return isnan(anticlockwise) ? 0 : (int)(4 - lround(anticlockwise / 90)) % 4;
    }
    return 0;
}

static bool index_passes_the_end(const struct sm_container *container)
{
    int count = sm_avformat.avformat_index_get_entries_count(container->stream);
    const AVIndexEntry *last = sm_avformat.avformat_index_get_entry(container->stream, count - 1);
    return container->size > 0 && last && last->pos > container->size - last->size;
}

/* The track lies at the end of the file, but is needed from the first frame on. */
static void read_time_track(struct sm_container *container, AVStream *stream)
{
    const AVIndexEntry *entry = sm_avformat.avformat_index_get_entry(stream, 0);
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_DATA || !entry || entry->size <= 0 ||
        entry->size > TRACK_BYTES_MAX)
        return;
    AVIOContext *io = container->format->pb;
    int64_t position = sm_avformat.avio_seek(io, 0, SEEK_CUR);
    char *sample = sm_alloc((size_t)entry->size, 1);
    struct sm_time_track track = {0};
    if (sm_avformat.avio_seek(io, entry->pos, SEEK_SET) >= 0 &&
        sm_avformat.avio_read(io, (uint8_t *)sample, entry->size) == entry->size &&
        sm_time_track_parse((struct sm_text){sample, (size_t)entry->size}, &track) &&
        track.version > container->track.version &&
        (int64_t)track.times.count == container->stream->nb_frames) {
        sm_time_track_destroy(&container->track);
        container->track = track;
    } else {
        sm_time_track_destroy(&track);
    }
    free(sample);
    sm_avformat.avio_seek(io, position, SEEK_SET);
}

static bool is_raw(const char *format)
{
    struct sm_text rest = sm_text_of(RAW_FORMATS), name;
    while (sm_text_next_field(&rest, ',', &name))
        if (sm_text_is(name, format))
            return true;
    return false;
}

static bool read_headers(struct sm_container *container, struct sm_error *err)
{
    AVFormatContext *format = container->format;
    container->size = sm_avformat.avio_size(format->pb);
    /* This decodes frames, so it is only for formats that declare no streams. */
    if (format->ctx_flags & AVFMTCTX_NOHEADER || !largest_video(format))
        sm_avformat.avformat_find_stream_info(format, NULL);
    container->stream = largest_video(format);
    if (!container->stream)
        return format->nb_streams
                   ? sm_fail_input(err, "%s is not a video: it has no pictures.", container->path)
                   : explain_refusal(container, err);
    if (index_passes_the_end(container))
        return sm_container_fail_cut_off(container, err);
    container->quarter_turns = quarter_turns(container->stream);
    container->has_times = !is_raw(format->iformat->name);
    container->from_android =
        sm_avutil.av_dict_get(format->metadata, "com.android.version", NULL, 0);
    for (unsigned i = 0; i < format->nb_streams; i++)
        read_time_track(container, format->streams[i]);
    return true;
}

bool sm_container_open(struct sm_container *container, const char *path, struct sm_error *err)
{
    *container = (struct sm_container){.path = path};
    if (!sm_ffmpeg_load(err) || !sm_avformat_load(err) || !open_format(container, err))
        return false;
    if (read_headers(container, err))
        return true;
    sm_container_close(container);
    return false;
}

void sm_container_close(struct sm_container *container)
{
    sm_time_track_destroy(&container->track);
    sm_avformat.avformat_close_input(&container->format);
}

bool sm_container_is_short(const struct sm_container *container, int64_t end)
{
    const AVFormatContext *format = container->format;
    const AVStream *stream = container->stream;
    const int64_t slack = 100 * SM_MS;
    if (strcmp(format->iformat->name, "avi") == 0)
        return end + slack < sm_stream_time(stream, stream->nb_frames);
    return sm_text_starts(sm_text_of(format->iformat->name), "matroska") &&
           (end + slack) / SM_US < format->duration;
}
