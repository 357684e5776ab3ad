#include "dumps/gfxinfo.h"

#include "base/sorted.h"
#include "base/time.h"

/* The first columns are the edges of the stages, in the order of enum sm_stage. */
enum column { COMPLETED = SM_STAGES, FLAGS, INTERVAL, START_TIME, COLUMNS };

static const char *const column_names[COLUMNS] = {
    "IntendedVsync",
    "HandleInputStart",
    "AnimationStart",
    "PerformTraversalsStart",
    "DrawStart",
    "SyncStart",
    "IssueDrawCommandsStart",
    "SwapBuffers",
    "FrameCompleted",
    "Flags",
    "FrameInterval",
    "FrameStartTime",
};

enum { FIELDS_MAX = 48 };

/* The table that the lines are in, if any. */
struct table {
    enum { NO_TABLE, FRAMESTATS, IN_MS } kind;
    size_t fields;
    unsigned char meaning[FIELDS_MAX]; /* of each field: an enum column, or an enum sm_stage */
};

static struct table read_framestats_header(struct sm_text line)
{
    struct table table = {.kind = FRAMESTATS};
    struct sm_text name;
    while (table.fields < FIELDS_MAX && sm_text_next_field(&line, ',', &name)) {
        unsigned char column = 0;
        while (column < COLUMNS && !sm_text_is(name, column_names[column]))
            column++;
        table.meaning[table.fields++] = column;
    }
    return table;
}

static bool read_ms_header(struct sm_text line, struct table *out)
{
    static const char *const names[SM_STAGES] = {[SM_STAGE_DRAW] = "Draw",
                                                 [SM_STAGE_SYNC] = "Prepare",
                                                 [SM_STAGE_COMMANDS] = "Process",
                                                 [SM_STAGE_SWAP] = "Execute"};
    if (!sm_text_starts(line, "Draw") || !sm_text_ends(line, "Execute"))
        return false;
    struct table table = {.kind = IN_MS};
    struct sm_text name;
    while (table.fields < FIELDS_MAX && sm_text_next_word(&line, &name)) {
        unsigned char stage = SM_STAGE_DRAW;
        while (stage < SM_STAGES && !sm_text_is(name, names[stage]))
            stage++;
        if (stage == SM_STAGES)
            return false;
        table.meaning[table.fields++] = stage;
    }
    *out = table;
    return true;
}

/* The ring's slots are reused, so an edge that a frame has not reached yet holds an older time. */
static struct sm_gfx_frame frame_of(const int64_t values[COLUMNS])
{
    struct sm_gfx_frame frame = {.intended = values[0], .flags = values[FLAGS]};
    int64_t edge = frame.intended;
    for (size_t stage = 0; stage < SM_STAGES; stage++) {
        int64_t next = values[stage + 1];
        bool reached = next >= edge && next - frame.intended < SM_HOUR;
        frame.stages[stage] = reached ? next - edge : 0;
        frame.unfinished = !reached;
        edge += frame.stages[stage];
    }
    frame.completed = edge;
    /* Some builds swap the labels of these two. */
    int64_t interval = SM_MIN(values[INTERVAL], values[START_TIME]);
    frame.period = sm_scan_is_period(interval) ? interval : 0;
    return frame;
}

static bool add_framestats_row(struct sm_gfxinfo *info, const struct table *table,
                               struct sm_text line)
{
    int64_t values[COLUMNS + 1] = {0};
    for (size_t i = 0; i < table->fields; i++) {
        struct sm_text field;
        if (!sm_text_next_field(&line, ',', &field))
            return false;
        /* Columns that we do not use may hold anything, even numbers that overflow. */
        if (table->meaning[i] < COLUMNS && !sm_text_to_int(field, &values[table->meaning[i]]))
            return false;
    }
    info->rows++;
    info->unflagged_rows += values[FLAGS] == 0;
    if (sm_scan_is_time(values[0]) && !(values[FLAGS] & SM_GFX_SKIPPED))
        sm_vector_push(&info->frames, frame_of(values));
    return true;
}

static bool add_ms_row(struct sm_gfxinfo *info, const struct table *table, struct sm_text line)
{
    struct sm_gfx_frame frame = {0};
    for (size_t i = 0; i < table->fields; i++) {
        int64_t *stage = &frame.stages[table->meaning[i]];
        if (!sm_scan_next_decimal(&line, SM_MS, stage) || *stage > SM_HOUR)
            return false;
    }
    if (line.len)
        return false;
    sm_vector_push(&info->untimed_frames, frame);
    return true;
}

/* True if the line belongs to a table. */
static bool read_table_line(struct sm_gfxinfo *info, struct table *table, struct sm_text line)
{
    if (sm_text_starts(line, "Flags,")) {
        *table = read_framestats_header(line);
        info->blocks++;
        return true;
    }
    if (table->kind == FRAMESTATS && add_framestats_row(info, table, line))
        return true;
    if (table->kind == IN_MS && add_ms_row(info, table, line))
        return true;
    return read_ms_header(line, table);
}

/* Each window repeats the totals for itself; the first are those of the whole process. */
static void read_totals(struct sm_gfxinfo *info, struct sm_text line)
{
    sm_scan_labelled(line, "Total frames rendered:", &info->total_frames);
    sm_scan_labelled(line, "Janky frames:", &info->janky_frames);
    sm_scan_labelled(line, "90th percentile:", &info->p90_ms);
    int64_t since;
    if (info->since == SM_ABSENT && sm_text_skip(&line, "Stats since:") &&
        sm_text_next_int(&line, &since) && sm_scan_is_time(since))
        info->since = since;
    info->failed |= sm_text_starts(line, "Failure while dumping the app") ||
                    sm_text_starts(line, "Got a RemoteException");
}

static bool holds_anything(const struct sm_gfxinfo *info)
{
    return info->pid != SM_ABSENT || info->total_frames != SM_ABSENT ||
           info->janky_frames != SM_ABSENT || info->p90_ms != SM_ABSENT || info->blocks ||
           info->untimed_frames.count || info->failed;
}

bool sm_gfxinfo_next(struct sm_text *rest, struct sm_gfxinfo *out)
{
    static const char heading[] = "** Graphics info for pid";
    *out = (struct sm_gfxinfo){.frames = out->frames, .untimed_frames = out->untimed_frames};
    out->frames.count = out->untimed_frames.count = 0;
    out->pid = out->uptime = out->since = SM_ABSENT;
    out->total_frames = out->janky_frames = out->p90_ms = SM_ABSENT;
    struct table table = {.kind = NO_TABLE};
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        if (read_table_line(out, &table, line))
            continue;
        int64_t uptime = sm_scan_uptime(line);
        if ((uptime != SM_ABSENT || sm_text_starts(line, heading)) && holds_anything(out))
            break;
        if (uptime != SM_ABSENT)
            out->uptime = uptime;
        else if (!sm_scan_process_heading(line, heading, &out->pid, &out->process))
            read_totals(out, line);
    }
    /* With no frames, Android prints the histogram's last bucket for every percentile. */
    if (out->total_frames == 0)
        out->p90_ms = SM_ABSENT;
    if (out->frames.count)
        sm_vector_sort(&out->frames);
    return holds_anything(out);
}

void sm_gfxinfo_destroy(struct sm_gfxinfo *info)
{
    sm_vector_destroy(&info->frames);
    sm_vector_destroy(&info->untimed_frames);
}
