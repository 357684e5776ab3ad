#ifndef SM_DUMPS_FOCUS_H
#define SM_DUMPS_FOCUS_H

#include "dumps/scan.h"

/* What is in front: `dumpsys activity activities`, `activity top-resumed`, `window`, `window
 * displays`, or several of them joined. */

struct sm_focus {
    struct sm_text package;
    struct sm_text activity; /* as printed: ".Main" or "com.example.Main"; may be empty */
    int64_t user;            /* 0 unless it runs in a work profile or for another user */
    struct sm_text window;   /* the title of the focused window, such as "StatusBar"; or empty */
};

/* False if no line names an app. With several displays it takes the one that has the focus. */
bool sm_focus_parse(struct sm_text text, struct sm_focus *out);

/* True if the package is resumed or focused anywhere: in split screen, or on a second display. */
bool sm_focus_includes(struct sm_text text, const char *package);

enum sm_screen_state { SM_SCREEN_UNKNOWN, SM_SCREEN_OFF, SM_SCREEN_ON };

/* From `dumpsys power`, `window policy`, `display` or `deviceidle`. Dozing is off. */
enum sm_screen_state sm_screen_parse(struct sm_text text);

#endif
