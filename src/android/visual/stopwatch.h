#ifndef SM_ANDROID_VISUAL_STOPWATCH_H
#define SM_ANDROID_VISUAL_STOPWATCH_H

#include "agent/stopwatch/protocol.h"
#include "android/agent.h"

struct sm_packet {
    enum sm_packet_kind kind;
    int64_t t;
    struct sm_text bytes;
};

enum sm_parsed { SM_PARSED, SM_PARSE_NEEDS_MORE, SM_PARSE_DAMAGE };

/* Takes one packet off *rest, and leaves it alone otherwise. */
enum sm_parsed sm_packet_parse(struct sm_text *rest, struct sm_packet *out);

/* One run of the agent's stopwatch; agent/stopwatch/protocol.h has its modes. All zeros is closed.
 * Its times are on the phone's monotonic clock. */
struct sm_stopwatch {
    struct sm_stream *stream;
    struct sm_buffer input;
    size_t taken;
    int64_t boot_offset, unix_offset; /* to add for the phone's other clocks */
    int64_t now;                      /* of the latest packet */
    int64_t began;                    /* of the latest `begin` */
    int64_t heard_at;                 /* on the host's clock */
    bool exited;
    int64_t status;
    struct sm_buffer said; /* the start of the program's stderr */
};

/* `arguments` is the mode and its words, quoted for the shell. Closed again on false. */
bool sm_stopwatch_start(struct sm_stopwatch *stopwatch, const struct sm_agent *agent,
                        const char *arguments, struct sm_error *err);
/* Ends whatever it runs. */
void sm_stopwatch_close(struct sm_stopwatch *stopwatch);

/* A packet that lasts until the next call; its kind is 0 if none came before the deadline. False
 * if the stopwatch failed or is gone, and after Ctrl-C. */
bool sm_stopwatch_next(struct sm_stopwatch *stopwatch, int64_t deadline, struct sm_packet *out,
                       struct sm_error *err);
/* The same, but it fails if the phone stays silent. */
bool sm_stopwatch_await(struct sm_stopwatch *stopwatch, struct sm_packet *out,
                        struct sm_error *err);
/* False if the phone has been silent for too long. */
bool sm_stopwatch_check(const struct sm_stopwatch *stopwatch, struct sm_error *err);

/* The first line of what the program said, for a message. */
struct sm_text sm_stopwatch_complaint(const struct sm_stopwatch *stopwatch);

/* The agent on the phone, which removes itself even if silkmeter is killed. */
struct sm_lent_agent {
    struct sm_agent agent;
    struct sm_stopwatch holder;
};

bool sm_agent_lend(struct sm_lent_agent *lent, const struct sm_device *device,
                   struct sm_error *err);
void sm_agent_take_back(struct sm_lent_agent *lent);

#endif
