#ifndef SM_ANDROID_TRANSCRIPT_H
#define SM_ANDROID_TRANSCRIPT_H

#include "recording/decoder.h"
#include "recording/writer.h"

/* Writes the streams of a run's agents, one after another, and knows where each left off. Times
 * are on the clock of the agent whose stream came last. */
struct sm_transcript {
    struct sm_writer *writer;
    struct sm_decoder *decoder;
    struct sm_buffer cut_line;
    int64_t offset; /* in the stream: the bytes that are written */
    int64_t latest; /* the time of the latest record */
    int64_t shift;  /* of the last `clock` record */
    bool begun, ended;
    bool saw_app;                /* a thread or a frame of it */
    SM_VECTOR(char *) processes; /* that have levels and no `exit` yet */
};

void sm_transcript_init(struct sm_transcript *transcript, struct sm_writer *writer);
void sm_transcript_destroy(struct sm_transcript *transcript);

/* Takes the next bytes of the stream, and writes the whole lines. False if a line has no end. */
bool sm_transcript_add(struct sm_transcript *transcript, struct sm_text bytes);

/* Forgets a cut-off line; the stream is to go on from the offset that this returns. */
int64_t sm_transcript_rewind(struct sm_transcript *transcript);

/* Marks the time up to `until` as unobserved, and expects a new agent's stream. That agent's clock
 * reads `new_time` then, which differs from `until` after a reboot. */
void sm_transcript_bridge(struct sm_transcript *transcript, int64_t until, int64_t new_time);

/* Ends a run that no agent will end, with the time up to `until` unobserved. */
void sm_transcript_abandon(struct sm_transcript *transcript, int64_t until);

#endif
