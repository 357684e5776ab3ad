#ifndef SM_REPORT_CHARTS_CHARTS_H
#define SM_REPORT_CHARTS_CHARTS_H

#include "report/story/wording.h"

/* What the page's script draws for one run; ui/types.d.ts describes the JSON. */

struct sm_charted {
    const struct sm_run *run;
    size_t first_second;
    size_t seconds;
    size_t step;       /* seconds to a point of the sampled quantities */
    size_t max_frames; /* beyond about this many, only the slowest of neighbours are kept */
};

/* The whole run, as one of `run_count` whose longest lasts `longest_s`. Runs that are laid over
 * each other need one step, and share the room for frames. */
struct sm_charted sm_charted_whole(const struct sm_run *run, size_t longest_s, size_t run_count);

struct sm_range sm_charted_range(const struct sm_charted *charted);

/* Appends one object, as sm_json_open() would. */
void sm_charts_json(struct sm_buffer *out, const char *key, const struct sm_charted *charted);

/* Its parts, each appending members. */
void sm_charts_json_lines(struct sm_buffer *out, const struct sm_charted *charted);
void sm_charts_json_frames(struct sm_buffer *out, const struct sm_charted *charted);
void sm_charts_json_marks(struct sm_buffer *out, const struct sm_charted *charted);

void sm_phrase_json(struct sm_buffer *out, const char *key, struct sm_phrase phrase);

/* Scenes beyond this many are left to the exports. */
enum { SM_SCENES_SHOWN = 200 };

/* Whether an event is one that no reader should miss, such as a crash. */
bool sm_event_is_grave(const struct sm_event *event);

#endif
