#include "dumps/latency.h"

#include "base/sorted.h"

enum {
    COLUMNS = 3,
    /* The smallest ring holds 64 frames and is not padded with zeros; a few may be left out. */
    FULL_RING_ROWS = 56,
};

/* How many numbers the line consists of; 0 if it holds anything else. */
static size_t read_numbers(struct sm_text line, int64_t numbers[COLUMNS])
{
    size_t count = 0;
    while (count < COLUMNS && sm_text_next_int(&line, &numbers[count]))
        count++;
    return line.len ? 0 : count;
}

static void add_row(struct sm_latency *poll, const int64_t row[COLUMNS])
{
    poll->rows++;
    poll->unused_rows += row[1] == 0;
    poll->pending_rows += row[1] == INT64_MAX;
    if (!sm_scan_is_time(row[1]))
        return;
    int64_t lag = sm_scan_is_time(row[0]) && sm_scan_is_time(row[2]) ? row[2] - row[0] : 0;
    sm_vector_push(&poll->frames, (struct sm_latency_frame){row[1], lag});
}

static void order_frames(struct sm_latency *poll)
{
    struct sm_latency_frame *frames = poll->frames.items;
    size_t kept = 1;
    while (kept < poll->frames.count && frames[kept - 1].at < frames[kept].at)
        kept++;
    if (kept >= poll->frames.count)
        return;
    sm_vector_sort(&poll->frames);
    kept = 1;
    for (size_t i = 1; i < poll->frames.count; i++)
        if (frames[i].at != frames[kept - 1].at)
            frames[kept++] = frames[i];
    poll->frames.count = kept;
}

bool sm_latency_next(struct sm_text *rest, struct sm_latency *out)
{
    *out = (struct sm_latency){.frames = out->frames};
    out->frames.count = 0;
    bool found = false;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        int64_t numbers[COLUMNS];
        size_t count = read_numbers(line, numbers);
        if (count == COLUMNS) {
            add_row(out, numbers);
            found = true;
        } else if (count == 1 && (numbers[0] == 0 || sm_scan_is_period(numbers[0]))) {
            if (found)
                break;
            out->period = numbers[0];
            found = true;
        }
    }
    order_frames(out);
    return found;
}

bool sm_latency_overran(const struct sm_latency *poll, int64_t newest)
{
    return poll->rows >= FULL_RING_ROWS && !poll->unused_rows && poll->frames.count &&
           poll->frames.items[0].at > newest;
}

void sm_latency_destroy(struct sm_latency *poll)
{
    sm_vector_destroy(&poll->frames);
}
