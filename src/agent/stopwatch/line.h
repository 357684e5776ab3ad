#ifndef SM_AGENT_STOPWATCH_LINE_H
#define SM_AGENT_STOPWATCH_LINE_H

#include "agent/kernel.h"
#include "agent/stopwatch/protocol.h"

/* The stopwatch's line to the host. Packets queue up, so a slow host delays no stamp. */
struct sm_line {
    struct sm_buffer queue;
    size_t sent;
    bool ticks;
    bool packs; /* its data */
    int64_t last_packet_at;
    bool asked_to_stop, hung_up;
};

enum { SM_LINE_FDS_MAX = 16 };

void sm_line_open(struct sm_line *line);
/* Sends what is queued first. */
void sm_line_close(struct sm_line *line);

void sm_line_send(struct sm_line *line, enum sm_packet_kind kind, int64_t t, struct sm_text bytes);
void sm_line_stamp(struct sm_line *line, enum sm_packet_kind kind, int64_t t);
/* Sends what one read() gives. False at the end of the file. */
bool sm_line_relay(struct sm_line *line, enum sm_packet_kind kind, int fd);

/* Serves the line until anything happens, and fills `revents`. False once the host has hung up. */
bool sm_line_wait(struct sm_line *line, struct pollfd *fds, size_t count, int64_t deadline);
bool sm_line_drain(struct sm_line *line);

#endif
