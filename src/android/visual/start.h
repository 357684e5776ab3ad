#ifndef SM_ANDROID_VISUAL_START_H
#define SM_ANDROID_VISUAL_START_H

#include "android/visual/moment.h"
#include "base/buffer.h"

enum sm_launch_mode { SM_LAUNCH_COLD, SM_LAUNCH_WARM, SM_LAUNCH_HOT };

const char *sm_launch_mode_name(enum sm_launch_mode mode);

/* What the system says about one start of an app, in the output of `am start -W` and in its log.
 * Times are on the phone's monotonic clock; what is unknown is SM_ABSENT. */
struct sm_start {
    const char *package;
    int64_t began;       /* the command */
    int64_t unix_offset; /* from that clock to the log's */
    int64_t answered;
    int64_t logged_start;
    int64_t total;           /* until the first frame, as the system reports it */
    int64_t displayed_total; /* the same from the log */
    int64_t fully_drawn;
    int64_t last_displayed_at; /* of a later activity that the first one led to */
    char activity[256], last_activity[256];
    char state[32];
    char error[512];
    bool timed_out, started_process, brought_to_front, was_on_top;
};

void sm_start_init(struct sm_start *start, const char *package, int64_t began, int64_t unix_offset);

/* The command's whole output, which was complete at `t`. */
void sm_start_read_answer(struct sm_start *start, struct sm_text output, int64_t t);
/* A line of `logcat -v threadtime` that was printed at `t`. Older lines are ignored. */
void sm_start_read_log(struct sm_start *start, struct sm_text line, int64_t t);

/* Until the first frame; SM_ABSENT if neither source has told. */
int64_t sm_start_duration(const struct sm_start *start);
/* When the system began to count that. */
struct sm_phone_moment sm_start_moment(const struct sm_start *start);
/* The kind of start that it was, if that is not the wanted one; otherwise NULL. */
const char *sm_start_other_kind(const struct sm_start *start, enum sm_launch_mode wanted);

#endif
