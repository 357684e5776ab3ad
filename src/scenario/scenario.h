#ifndef SM_SCENARIO_SCENARIO_H
#define SM_SCENARIO_SCENARIO_H

#include "base/alloc.h"
#include "base/time.h"
#include "scenario/secrets.h"

/* What to do to an app or a page, as plain data: from a suite file, or from a command's options.
 * Strings are borrowed, and NULL where they were not given. */

enum sm_step_kind {
    /* The runner does these itself, for both kinds of target. */
    SM_STEP_WAIT,    /* duration */
    SM_STEP_COMMAND, /* text: a command line for the host's shell */
    /* Both */
    SM_STEP_SCENE,     /* text: begins a scene and ends the one before */
    SM_STEP_END_SCENE, /* ends the current scene */
    SM_STEP_CLICK,     /* `click` or `tap`: selector (pages), or at */
    SM_STEP_DRAG,      /* `drag` or `swipe`: from selector or at, to target or to; duration */
    SM_STEP_TYPE,      /* `type` or `text`: text, into selector if there is one */
    SM_STEP_KEY,       /* text: Enter, Control+a, BACK */
    /* Pages */
    SM_STEP_OPEN,     /* text: a URL or a file's path; returns once it has loaded */
    SM_STEP_WAIT_FOR, /* selector */
    SM_STEP_HOVER,    /* selector, or at */
    SM_STEP_SCROLL,   /* the page or selector, by `to` pixels (0,0: down, as far as `duration`
                       * takes it or to the end), at speed */
    SM_STEP_SCRIPT,   /* text: JavaScript, whose promise is awaited */
    /* Apps */
    SM_STEP_LAUNCH, /* text: an activity or a deep link, else the launcher activity */
    SM_STEP_STOP,
};

/* Pixels (CSS pixels on a page), or a percentage of the screen or viewport. */
struct sm_position {
    double x, y;
    bool x_is_percent, y_is_percent;
};

/* Each coordinate is a number such as "540" or "-20", or a percentage such as "50%". */
bool sm_position_parse(struct sm_text x, struct sm_text y, struct sm_position *out);

struct sm_step {
    enum sm_step_kind kind;
    int line; /* in the suite file; 0 if it has none */
    const char *text;
    const char *const *argv; /* of a command that is run without a shell, in place of `text` */
    const char *selector;
    const char *target; /* a selector */
    struct sm_position at;
    struct sm_position to;
    int64_t duration; /* 0: the step's default */
    int64_t timeout;  /* 0: the step's default */
    double speed;     /* pixels a second; 0: the default */
};

struct sm_steps {
    struct sm_step *items;
    size_t count;
    size_t capacity;
};

/* The value may be a secret: it goes into no recording, saved trace or message. */
struct sm_setting {
    const char *name;
    const char *value;
};

enum { SM_VIEWPORT_SIDE_MAX = 10000 };

/* 0 leaves each as the browser has it, or as `device` or `network` sets it. */
struct sm_page_settings {
    const char *device; /* a preset: phone, tablet or desktop */
    int width, height;
    double scale;
    bool mobile;
    const char *user_agent;
    double cpu_slowdown;
    const char *network; /* a preset: slow-3g, 3g, slow-4g or 4g */
    int64_t latency;
    double download_kbps, upload_kbps;
    /* For the site of the scenario's URL alone, never for third parties. */
    SM_VECTOR(struct sm_setting) cookies;
    SM_VECTOR(struct sm_setting) headers;
};

struct sm_scenario {
    const char *name;
    int line;
    const char *folder;    /* of the suite file, where host commands run */
    const char *package;   /* an app's; or */
    const char *url;       /* a page's, opened as the first measured step */
    const char *shown_url; /* the URL with ${NAME} left in place of secrets */
    struct sm_page_settings page;
    struct sm_steps setup; /* before each run, not measured */
    struct sm_steps steps;
    int warmups;
    int repeats;
    int64_t time_limit; /* of one run */
    double cool_to_c;   /* wait for the battery to be this cool; 0: do not wait */
    /* Values taken from the environment, to be blanked out of whatever is written or printed. */
    struct sm_secrets secrets;
};

#endif
