#ifndef SM_REPORT_STORY_WORDING_H
#define SM_REPORT_STORY_WORDING_H

#include "metrics/metric.h"

/* Short texts that are returned by value, so that `sm_amount(...).text` can be an argument. */

struct sm_brief {
    char text[48];
};

struct sm_brief sm_amount(const char *unit, double value); /* "59.8 fps"; a dash for NaN */
struct sm_brief sm_length(int64_t duration);               /* "4.2 s", "1 min 20 s", "3 h 5 min" */
struct sm_brief sm_moment(int64_t since_start);            /* "1:23.4", "2:01:23.4" */
struct sm_brief sm_date(int64_t unix_ms, const char *format); /* in UTC, as strftime() */
/* "+4.2%" of `base`, or in the unit where that is 0. */
struct sm_brief sm_shift(const char *unit, double base, double shift);

/* Plain text in both languages; what does not fit is cut off. */
struct sm_phrase {
    char text[SM_LANGUAGES][512];
};

/* Both formats take the same arguments, in the same order. */
struct sm_phrase sm_phrase(const char *english, const char *chinese, ...) SM_PRINTF(1, 3);
struct sm_phrase sm_phrase_of(const char *const label[SM_LANGUAGES]);
struct sm_phrase sm_phrase_verbatim(const char *name);
/* `separator` is left out if either is empty. */
void sm_phrase_append(struct sm_phrase *phrase, const char *separator, struct sm_phrase more);

/* Names for what a recording gives by a key. An unknown key stands for itself. */
struct sm_phrase sm_name_of_kind(const char *run_kind);
struct sm_phrase sm_name_of_mode(const char *launch_mode);
struct sm_phrase sm_name_of_info(const char *key);
struct sm_phrase sm_name_of_event(const char *kind);
struct sm_phrase sm_name_of_clue(const char *kind);
struct sm_phrase sm_name_of_picture(const char *label);
struct sm_phrase sm_name_of_pause(enum sm_pause_reason reason);
struct sm_phrase sm_name_of_stage(enum sm_stage stage);

/* The label and the commit among a run's info, where it has them. */
struct sm_phrase sm_name_of_build(const struct sm_pairs *info);

/* "Long task · 212 ms · app.js" */
struct sm_phrase sm_describe_event(const struct sm_event *event);

#endif
