#ifndef SM_REPORT_STORY_HEADLINE_H
#define SM_REPORT_STORY_HEADLINE_H

#include "metrics/summary.h"
#include "report/story/ranking.h"
#include "report/story/wording.h"

/* What a reader is told first: a few figures, and a verdict in words. */

/* Whether it has a value that took measuring, which the length of a run does not. */
bool sm_figure_tells(const struct sm_figure *figure);

/* "598 ms – 705 ms" among the runs; one amount if they agree. */
struct sm_brief sm_spread_of(const struct sm_figure *figure);

/* Whether a figure is KEY_max, just after KEY. */
bool sm_is_peak_of_previous(const struct sm_figures *figures, const struct sm_figure *figure);

/* Whether a metric is among the first that a reader looks for, in some kind of run. */
bool sm_is_headline(const char *key);

enum { SM_HEADLINE_MAX = 6, SM_COLUMNS_MAX = 9 };

/* Figures that have a value, the most telling first. */
struct sm_headline {
    const struct sm_figure *items[SM_COLUMNS_MAX];
    size_t count;
};

struct sm_headline sm_headline_of(const char *run_kind, const struct sm_figures *figures);
/* A longer choice, for the columns of a table of scenes or runs. */
struct sm_headline sm_columns_of(const char *run_kind, const struct sm_figures *figures);

enum sm_tone { SM_TONE_PLAIN, SM_TONE_GOOD, SM_TONE_FAIR, SM_TONE_POOR };

const char *sm_tone_name(enum sm_tone tone); /* "plain", "good", "fair" or "poor" */

struct sm_rating {
    enum sm_tone tone;
    struct sm_phrase title;
    struct sm_phrase detail; /* may be empty */
};

/* The figures by which smoothness is judged; docs/reports.md gives the rule. */
struct sm_motion {
    double fps, stutter_pct, dropped_pct;
};

struct sm_motion sm_motion_of(const struct sm_figures *figures);
struct sm_rating sm_rating_of_motion(struct sm_motion motion);

/* For a whole run, of any kind. The title is empty where the figures speak for themselves. */
struct sm_rating sm_rating_of(const char *run_kind, const struct sm_figures *figures);

/* The sheet's scenes (struct sm_scene_figures) that were not smooth, worst first. */
struct sm_ranking sm_worst_scenes(const struct sm_sheet *sheet, size_t limit);

#endif
