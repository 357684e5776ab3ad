#include "dumps/timestats.h"

bool sm_timestats_parse(struct sm_text text, struct sm_timestats *out)
{
    struct sm_timestats stats = {SM_ABSENT, SM_ABSENT, SM_ABSENT, false};
    int64_t start = SM_ABSENT;
    bool titled = false;
    struct sm_text line;
    while (sm_scan_line(&text, &line) && !sm_text_starts(line, "layerName")) {
        titled |= sm_text_starts(line, "SurfaceFlinger TimeStats");
        sm_scan_labelled(line, "statsStart =", &start);
        sm_scan_labelled(line, "totalFrames =", &stats.frames);
        sm_scan_labelled(line, "missedFrames =", &stats.missed_frames);
        sm_scan_labelled(line, "displayOnTime =", &stats.display_on_ms);
    }
    if (!titled && start == SM_ABSENT)
        return false;
    stats.enabled = start > 0;
    *out = stats;
    return true;
}

bool sm_timestats_next_layer(struct sm_text *rest, struct sm_timestats_layer *out)
{
    *out = (struct sm_timestats_layer){
        .refresh_hz = SM_ABSENT, .frames = SM_ABSENT, .dropped_frames = SM_ABSENT};
    bool found = false;
    bool histogram_follows = false;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        /* The rate comes before the name of the layer that it belongs to. */
        if (sm_text_skip(&line, "displayRefreshRate =")) {
            if (found)
                break;
            out->refresh_hz = sm_scan_count(line);
        } else if (sm_text_skip(&line, "layerName =")) {
            if (found)
                break;
            out->name = sm_text_trim(line);
            found = true;
        } else if (found) {
            if (histogram_follows)
                out->present = line;
            histogram_follows = sm_text_starts(line, "present2present histogram");
            sm_scan_labelled(line, "totalFrames =", &out->frames);
            sm_scan_labelled(line, "droppedFrames =", &out->dropped_frames);
            if (sm_text_skip(&line, "averageFPS ="))
                sm_text_to_double(line, &out->average_fps);
        }
    }
    return found;
}

bool sm_timestats_next_bucket(struct sm_text *histogram, int64_t *ms, int64_t *count)
{
    *ms = sm_scan_next_count(histogram);
    if (*ms == SM_ABSENT || !sm_text_skip(histogram, "ms="))
        return false;
    *count = sm_scan_next_count(histogram);
    return *count != SM_ABSENT;
}
