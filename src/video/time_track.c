#include "video/time_track.h"

#include "base/bytes.h"
#include "base/sorted.h"
#include "base/time.h"
#include "recording/record.h"

static bool parse_header(struct sm_text *rest, struct sm_time_track *track)
{
    if (sm_text_skip(rest, "#VV1NSC0PET1ME!#")) {
        *track = (struct sm_time_track){.version = 1, .counts_sleep = true};
        return true;
    }
    uint64_t revision, offset;
    if (!sm_text_skip(rest, "#VV1NSC0PET1ME2#") || !sm_take_little_endian(rest, 4, &revision) ||
        !sm_take_little_endian(rest, 8, &offset) || revision < 1 || revision > 2)
        return false;
    *track = (struct sm_time_track){
        .version = 2, .counts_sleep = revision == 2, .unix_offset = (int64_t)offset};
    return true;
}

bool sm_time_track_parse(struct sm_text sample, struct sm_time_track *out)
{
    struct sm_time_track track;
    uint64_t count, time;
    if (!parse_header(&sample, &track) || !sm_take_little_endian(&sample, 4, &count) || !count)
        return false;
    int64_t unit = track.version == 1 ? SM_US : 1;
    while (track.times.count < count) {
        if (!sm_take_little_endian(&sample, 8, &time) ||
            time > (uint64_t)(SM_RECORD_TIME_MAX / 2 / unit)) {
            sm_time_track_destroy(&track);
            return false;
        }
        sm_vector_push(&track.times, (int64_t)time * unit);
    }
    sm_vector_sort(&track.times);
    *out = track;
    return true;
}

void sm_time_track_destroy(struct sm_time_track *track)
{
    sm_vector_destroy(&track->times);
    track->version = 0;
}
