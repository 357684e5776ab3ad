#ifndef SM_AGENT_AGENT_H
#define SM_AGENT_AGENT_H

#include "agent/app.h"
#include "agent/kernel.h"
#include "agent/logs/rules.h"
#include "agent/options.h"
#include "agent/outbox.h"

/* A recording agent. Each source runs in a thread of its own, a worker, with its own connection to
 * binder, so one that is slow or stuck delays no other. All wake on multiples of their period from
 * the start, which lets the phone sleep in between. */

enum sm_source {
    SM_SOURCE_CPU,
    SM_SOURCE_FRAMES,
    SM_SOURCE_HWUI,
    SM_SOURCE_PRESENCE,
    SM_SOURCE_MEMORY,
    SM_SOURCE_TRAFFIC,
    SM_SOURCE_BATTERY,
    SM_SOURCE_THERMAL,
    SM_SOURCE_GPU,
    SM_SOURCE_LOGS,
    SM_SOURCES
};

/* Sources that make the system work, or that change slowly, skip this many intervals. */
enum { SM_COSTLY_INTERVALS = 5 };

enum sm_presence { SM_PRESENCE_UNKNOWN, SM_PRESENT, SM_IN_BACKGROUND, SM_SCREEN_IS_OFF };

struct sm_worker {
    struct sm_agent *agent;
    enum sm_source source;
    struct sm_services services;
    struct sm_buffer lines; /* the observations of this round */

    int64_t t;  /* the time of this round */
    bool asked; /* it came early: by sm_agent_wake(), or since `watched` became readable */
    bool last;
    int watched; /* a descriptor that the source may set; -1 for none */

    int wake_event;
    int64_t busy_since;
    bool has_waited;
    _Atomic bool finished;
};

struct sm_agent {
    struct sm_agent_options options;
    struct sm_log_rules log_rules;
    struct sm_app app;
    struct sm_outbox outbox;

    int64_t start;
    _Atomic int64_t end; /* 0 until it is stopping */
    int news_event;      /* a worker has finished, or has its first readings */
    struct sm_worker workers[SM_SOURCES];

    /* What the three workers that serve the frame metrics tell each other. */
    _Atomic int64_t last_frame; /* the start, until there is one */
    _Atomic int64_t refresh_period;
    _Atomic bool layers_blind;  /* --latency shows nothing of the app, though it should */
    _Atomic bool wants_renders; /* a gap awaits its explanation */
    _Atomic enum sm_presence presence;
};

/* Opens the run and starts the workers. */
bool sm_agent_start(struct sm_agent *agent, struct sm_error *err);
/* Makes every source read a last time, for a run that ends at `t`. */
void sm_agent_stop(struct sm_agent *agent, int64_t t);
bool sm_agent_has_stopped(const struct sm_agent *agent);
/* Closes the run, without waiting any longer for sources that are stuck. */
void sm_agent_close(struct sm_agent *agent);

void sm_agent_wake(struct sm_agent *agent, enum sm_source source);
/* For the edge of a scene, so that the scene gets its exact share. */
void sm_agent_read_counters(struct sm_agent *agent);

#endif
