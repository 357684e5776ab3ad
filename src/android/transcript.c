#include "android/transcript.h"

void sm_transcript_init(struct sm_transcript *transcript, struct sm_writer *writer)
{
    *transcript = (struct sm_transcript){.writer = writer, .decoder = sm_decoder_new()};
}

void sm_transcript_destroy(struct sm_transcript *transcript)
{
    SM_EACH (process, &transcript->processes)
        free(*process);
    sm_vector_destroy(&transcript->processes);
    sm_buffer_destroy(&transcript->cut_line);
    sm_decoder_free(transcript->decoder);
}

static void track_process(struct sm_transcript *transcript, const char *name, bool alive)
{
    SM_EACH (process, &transcript->processes) {
        if (strcmp(*process, name) != 0)
            continue;
        if (!alive) {
            free(*process);
            *process = transcript->processes.items[--transcript->processes.count];
        }
        return;
    }
    if (alive)
        sm_vector_push(&transcript->processes, sm_strdup(name));
}

/* True if it has written the line: the writer counts the runs that it is given as records. */
static bool observe(struct sm_transcript *transcript, struct sm_text line)
{
    struct sm_record record;
    if (sm_decode(transcript->decoder, line, &record) != SM_DECODED_RECORD)
        return false;
    transcript->latest = SM_MAX(transcript->latest, record.t);
    transcript->saw_app |= record.type == SM_RECORD_THREAD ||
                           (record.type == SM_RECORD_FRAMES && record.frames.at.count);
    transcript->ended |= record.type == SM_RECORD_END;
    if ((record.type == SM_RECORD_SAMPLE || record.type == SM_RECORD_EXIT) && *record.sample.of)
        track_process(transcript, record.sample.of, record.type == SM_RECORD_SAMPLE);
    if (record.type != SM_RECORD_RUN || transcript->begun)
        return false;
    sm_write(transcript->writer, &record);
    transcript->begun = true;
    return true;
}

bool sm_transcript_add(struct sm_transcript *transcript, struct sm_text bytes)
{
    struct sm_buffer *held = &transcript->cut_line;
    sm_buffer_append(held, bytes.data, bytes.len);
    struct sm_text rest = sm_buffer_text(held);
    struct sm_text unwritten = rest;
    for (struct sm_text line; sm_text_cut(rest, "\n", &line, &rest);)
        if (observe(transcript, line))
            unwritten = rest;
    unwritten.len -= rest.len;
    if (unwritten.len)
        sm_write_lines(transcript->writer, unwritten);
    size_t whole = held->len - rest.len;
    transcript->offset += (int64_t)whole;
    sm_buffer_consume(held, whole);
    return held->len <= SM_RECORD_LINE_MAX;
}

int64_t sm_transcript_rewind(struct sm_transcript *transcript)
{
    transcript->cut_line.len = 0;
    return transcript->offset;
}

/* The next agent knows nothing of these processes, and would never say that they are gone. */
static void write_hole(struct sm_transcript *transcript, int64_t until)
{
    SM_EACH (process, &transcript->processes) {
        sm_write(transcript->writer,
                 &(struct sm_record){SM_RECORD_EXIT, transcript->latest, .sample.of = *process});
        free(*process);
    }
    transcript->processes.count = 0;
    sm_write(transcript->writer, &(struct sm_record){SM_RECORD_PAUSE, transcript->latest,
                                                     .pause = {SM_PAUSE_OFFLINE, until}});
}

void sm_transcript_bridge(struct sm_transcript *transcript, int64_t until, int64_t new_time)
{
    bool rebooted = until != new_time;
    until = SM_MAX(until, transcript->latest + 1);
    write_hole(transcript, until);
    if (rebooted) {
        transcript->shift += until - new_time;
        sm_write(transcript->writer,
                 &(struct sm_record){SM_RECORD_CLOCK, until, .clock = {transcript->shift}});
    }
    transcript->latest = new_time;
    transcript->offset = 0;
    transcript->cut_line.len = 0;
}

void sm_transcript_abandon(struct sm_transcript *transcript, int64_t until)
{
    until = SM_MAX(until, transcript->latest + 1);
    write_hole(transcript, until);
    sm_write_end(transcript->writer, until);
    transcript->ended = true;
}
