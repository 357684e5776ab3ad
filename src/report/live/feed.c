#include "report/live/feed.h"

#include "base/json_writer.h"
#include "report/charts/charts.h"
#include "report/html/page.h"
#include "report/story/scene_walk.h"
#include "report/story/subject.h"

/* A window keeps each update as cheap after a day as after ten minutes. */
enum { WINDOW_S = 600, FRAMES_MAX = WINDOW_S * 150 };

void sm_live_feed_init(struct sm_live_feed *feed, const char *const *paths, size_t count)
{
    *feed = (struct sm_live_feed){sm_alloc(count, sizeof *feed->items), count};
    for (size_t i = 0; i < count; i++)
        feed->items[i].path = sm_strdup(paths[i]);
}

void sm_live_feed_destroy(struct sm_live_feed *feed)
{
    SM_EACH (followed, feed) {
        if (followed->is_open)
            sm_recording_destroy(&followed->recording);
        free(followed->path);
    }
    free(feed->items);
}

/* NULL until a run has begun. */
static const struct sm_run *latest_run(struct sm_followed *followed)
{
    struct sm_error not_yet;
    if (!followed->is_open)
        followed->is_open = sm_recording_follow(&followed->recording, followed->path, &not_yet);
    if (!followed->is_open)
        return NULL;
    sm_recording_refresh(&followed->recording);
    if (followed->recording.runs.count)
        return sm_vector_last(&followed->recording.runs);
    /* What was opened may be an older file that is about to be replaced. */
    sm_recording_destroy(&followed->recording);
    followed->is_open = false;
    return NULL;
}

static void write_source(struct sm_buffer *out, const struct sm_run *run)
{
    size_t seconds = sm_run_seconds(run);
    size_t shown = SM_MIN(seconds, WINDOW_S);
    struct sm_charted charted = {run, seconds - shown, shown, 1, FRAMES_MAX};
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "title", sm_run_title(run));
    sm_json_string(out, "device", sm_pairs_get(&run->info, "device"));
    sm_json_string(out, "scene", sm_scene_at(run, run->range.to - 1));
    sm_charts_json(out, "run", &charted);
    sm_json_close(out, '}');
}

void sm_live_feed_json(struct sm_buffer *out, struct sm_live_feed *feed, bool ended)
{
    sm_json_open(out, NULL, '{');
    sm_json_bool(out, "ended", ended);
    sm_json_open(out, "sources", '[');
    SM_EACH (followed, feed) {
        const struct sm_run *run = latest_run(followed);
        if (run)
            write_source(out, run);
    }
    sm_json_close(out, ']');
    sm_json_close(out, '}');
}

void sm_live_feed_page(struct sm_buffer *out, enum sm_language language)
{
    struct sm_page page = {out, language};
    sm_page_begin(&page, language == SM_CHINESE ? "实时视图" : "Live view");
    sm_html(
        &page,
        "<header class=\"title\"><h1>{Live view|实时视图}</h1><p><span id=\"state\" "
        "role=\"status\"></span><span id=\"progress\"></span></p></header>\n"
        "<noscript>{The live view needs scripts.|实时视图需要运行脚本。}</noscript>\n"
        "<form class=\"live\"><input id=\"scene\" maxlength=\"100\" autocomplete=\"off\" "
        "aria-labelledby=\"mark\" disabled>"
        "<button id=\"mark\" type=\"submit\" disabled>{Start a scene|开始场景}</button>"
        "<button id=\"end-scene\" type=\"button\" disabled>{End the scene|结束场景}</button>"
        "<button id=\"stop\" type=\"button\" disabled>{Stop recording|停止录制}</button></form>\n"
        "<section class=\"timeline\" id=\"charts\"></section>\n");
    sm_page_end(&page);
}
