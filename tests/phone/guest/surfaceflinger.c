/* dumpsys SurfaceFlinger */
#include "services.h"

enum { FRAME_TRACKER_ROWS = 127, ROW_BYTES = 64 };

struct table {
    struct frame rows[FRAME_TRACKER_ROWS];
    size_t count;
    bool last_is_pending;
};

static size_t visible_layers(const struct layer **layers)
{
    return world.lists_layers ? list_layers(layers) : 0;
}

static void list(FILE *out)
{
    const struct layer *layers = NULL;
    size_t count = visible_layers(&layers);
    for (size_t i = 0; i < count; i++) {
        if (world.api < 35)
            fprintf(out, "%s\n", layers[i].name);
        else if (i == 0)
            fprintf(out, "RequestedLayerState{%s layerStack=0}\n", layers[i].name);
        else
            fprintf(out, "RequestedLayerState{%s parentId=%zu%s}\n", layers[i].name, i + 2,
                    i % 3 ? "" : " relativeParentId=5 z=-2");
    }
}

static void add_frames(struct table *table, const struct frame *first, const struct frame *end)
{
    ptrdiff_t room = world.ring - table->last_is_pending;
    for (const struct frame *frame = end - first > room ? end - room : first; frame < end; frame++)
        table->rows[table->count++] = *frame;
}

static void add_app_rows(struct table *table, const struct app *app)
{
    struct frame pending;
    table->last_is_pending = pending_frame(app, &pending);
    add_frames(table, app->frames + app->surface.first_frame, app->frames + app->frame_count);
    if (table->last_is_pending)
        table->rows[table->count++] = pending;
}

static void add_row(struct table *table, int64_t ns)
{
    table->rows[table->count++] =
        (struct frame){.ns = vsync_after(ns) - world.period_ns, .period_ns = world.period_ns};
}

static void fill_table(struct table *table, const struct layer *layer)
{
    table->count = 0;
    table->last_is_pending = false;
    if (layer->role == LAYER_DRAWING) {
        add_app_rows(table, layer->app);
    } else if (layer->role == LAYER_DYING) {
        const struct frame *frames = layer->app->frames;
        add_frames(table, frames + layer->dying->surface.first_frame,
                   frames + layer->dying->end_frame);
    } else if (layer->role == LAYER_STATUS_BAR) {
        int64_t seconds = world.now_ns / SECOND;
        for (int64_t i = seconds > 20 ? seconds - 20 : 1; i <= seconds; i++)
            add_row(table, i * SECOND);
    } else if (layer->role != LAYER_EMPTY && layer->app->surface.shown_ns < world.load_ns) {
        /* A game's window drew twice, long ago. */
        add_row(table, layer->app->surface.shown_ns - 2 * world.period_ns);
        add_row(table, layer->app->surface.shown_ns);
    }
}

/* Under emulation printf would cost more than the meter that is being measured. */
static char *put_before(char *end, int64_t value, char separator)
{
    *--end = separator;
    do
        *--end = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    return end;
}

static void print_table(FILE *out, const struct table *table)
{
    char text[FRAME_TRACKER_ROWS * ROW_BYTES];
    char *start = text + sizeof text;
    for (size_t i = table->count; i-- > 0;) {
        const struct frame *frame = &table->rows[i];
        bool pending = table->last_is_pending && i + 1 == table->count;
        start = put_before(start, frame_completed_ns(frame), '\n');
        start = put_before(start, pending ? INT64_MAX : frame->ns, '\t');
        start = put_before(start, frame_completed_ns(frame) - frame->period_ns / 10, '\t');
    }
    /* The shorter ring is FrameTimeline's, which does not pad. */
    for (size_t i = table->count; world.ring == FRAME_TRACKER_ROWS && i < FRAME_TRACKER_ROWS; i++)
        fputs("0\t0\t0\n", out);
    fwrite(start, 1, (size_t)(text + sizeof text - start), out);
    fputc('\n', out);
}

static void latency(FILE *out, const char *name)
{
    static struct table table;
    fprintf(out, "%" PRId64 "\n", world.period_ns);
    const struct layer *layers = NULL;
    size_t count = visible_layers(&layers);
    for (size_t i = 0; i < count; i++) {
        if (same(layers[i].name, name)) {
            fill_table(&table, &layers[i]);
            print_table(out, &table);
        }
    }
}

static const int buckets_ms[] = {
    0,   1,   2,   3,   4,   5,   6,   7,   8,   9,   10,  11,  12,  13,  14,  15,  16,
    17,  18,  19,  20,  21,  22,  23,  24,  25,  26,  27,  28,  29,  30,  31,  32,  33,
    34,  36,  38,  40,  42,  44,  46,  48,  50,  54,  58,  62,  66,  70,  74,  78,  82,
    86,  90,  94,  98,  102, 106, 110, 114, 118, 122, 126, 130, 134, 138, 142, 146, 150,
    200, 250, 300, 350, 400, 450, 500, 550, 600, 650, 700, 750, 800, 850, 900, 950, 1000};

/* Prints the layer of frames[first], and returns where the next layer's frames begin. */
static size_t print_layer_stats(FILE *out, const struct app *app, size_t first)
{
    long counts[COUNT(buckets_ms)] = {0};
    long total = 0;
    long total_ms = 0;
    size_t end = first + 1;
    for (; end < app->frame_count && app->frames[end].layer == app->frames[first].layer; end++) {
        if (app->frames[end - 1].ns < world.timestats_since_ns)
            continue;
        size_t bucket = 0;
        int64_t gap_ms = (app->frames[end].ns - app->frames[end - 1].ns) / MS;
        while (bucket + 1 < COUNT(buckets_ms) && buckets_ms[bucket] < gap_ms)
            bucket++;
        counts[bucket]++;
        total++;
        total_ms += buckets_ms[bucket];
    }
    if (total == 0)
        return end;
    fprintf(out,
            "\nuid = %d\nlayerName = %s\npackageName = \ngameMode = Unsupported\n"
            "totalFrames = %ld\ndroppedFrames = 0\nlateAcquireFrames = 0\n"
            "badDesiredPresentFrames = 0\naverageFPS = %.3f\n"
            "present2present histogram is as below:\n",
            app->uid, app->frames[first].layer, total, 1000.0 * (double)total / (double)total_ms);
    for (size_t i = 0; i < COUNT(buckets_ms); i++)
        fprintf(out, "%dms=%ld%c", buckets_ms[i], counts[i], i + 1 < COUNT(counts) ? ' ' : '\n');
    return end;
}

static void timestats(FILE *out, struct args args)
{
    if (has_arg(args, "-dump") && world.timestats_since_ns) {
        int64_t on_ms = (world.now_ns - world.timestats_since_ns) / MS;
        int64_t wall_s = clock_ns(CLOCK_REALTIME) / SECOND;
        fprintf(out,
                "SurfaceFlinger TimeStats:\nLegacy stats are as follows:\nstatsStart = %" PRId64
                "\nstatsEnd = %" PRId64 "\ntotalFrames = %" PRId64 "\nmissedFrames = 0\n"
                "displayOnTime = %" PRId64 " ms\n",
                wall_s - on_ms / 1000, wall_s, on_ms * MS / world.period_ns, on_ms);
        FOR_EACH_APP (app)
            for (size_t first = 0; first < app->frame_count;)
                first = print_layer_stats(out, app, first);
    }
    bool enable = has_arg(args, "-enable");
    bool clear = has_arg(args, "-clear");
    if (world.timestats_since_ns ? clear : enable)
        world.timestats_since_ns = world.now_ns;
    if (has_arg(args, "-disable"))
        world.timestats_since_ns = 0;
    if (enable || clear || has_arg(args, "-disable"))
        note_state_change("SurfaceFlinger", args);
}

static void full_dump(FILE *out)
{
    const struct layer *layers = NULL;
    size_t count = list_layers(&layers);
    fprintf(out, "Visible layers (count = %zu)\n", count);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "+ Layer 0x%zx (%s)\n", 0xb8001000 + i * 0x400, layers[i].name);
    fprintf(out, "SurfaceFlinger global state:\n  refresh-rate              : %f fps\n",
            (double)SECOND / (double)world.period_ns);
}

void dump_surfaceflinger(FILE *out, struct args args)
{
    const char *option = world.api >= 16 ? arg(args, 0) : "";
    if (same(option, "--list"))
        list(out);
    else if (same(option, "--latency"))
        latency(out, arg(args, 1));
    else if (same(option, "--latency-clear"))
        note_state_change("SurfaceFlinger", args);
    else if (same(option, "--timestats") && world.api >= 28)
        timestats(out, args);
    else
        full_dump(out);
}
