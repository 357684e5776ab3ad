#ifndef SM_AGENT_STOPWATCH_PROTOCOL_H
#define SM_AGENT_STOPWATCH_PROTOCOL_H

#include "base/time.h"

/* `stopwatch MODE ARG...` stamps what happens on the phone with the phone's CLOCK_MONOTONIC, so
 * that neither the cable nor a busy host shifts a time. It prints packets: a line
 *     KIND TIME LENGTH
 * and that many bytes. The first is `clocks`. It ends when the host hangs up.
 *
 *     clocks               nothing more
 *     hold PATH            waits, and removes PATH as it ends: the agent's own file
 *     run PROGRAM ARG...   `begin`, then `data` and `said` for its stdout and stderr, then `exit`
 *     watch PROGRAM ARG... the same, with a `tick` whenever it is silent
 *     repeat PROGRAM ARG.. `run` again and again, as fast as the host takes it, with data `packed`
 *     socket NAME          `begin`, then `data` and `tick` from an abstract socket, then `exit`
 *     record FILE PROGRAM ARG...
 *                          runs a recorder. `absent` is the last time that FILE was not there, and
 *                          `filled` the first that it had content. Any byte from the host ends the
 *                          recorder: `stopped`, the file as `data`, `exit`. FILE does not stay.
 *     touch                `begin` once it listens, then `touch` for the next finger
 *     events               a few times `begin`, and `data` with the input dispatcher's RecentQueue
 */

enum sm_packet_kind {
    SM_PACKET_CLOCKS = 'c', /* "BOOTTIME REALTIME", each less CLOCK_MONOTONIC */
    SM_PACKET_BEGIN = 'b',
    SM_PACKET_DATA = 'd',
    /* Data in pieces: two 16-bit counts, low byte first, then as many plain bytes as the first
     * says. The second is of bytes that repeat those SM_PACKED_PIXEL before them. */
    SM_PACKET_PACKED = 'r',
    SM_PACKET_SAID = 's',
    SM_PACKET_TICK = 't',
    SM_PACKET_EXIT = 'x', /* the status */
    SM_PACKET_ABSENT = 'a',
    SM_PACKET_FILLED = 'f',
    SM_PACKET_STOPPED = 'p',
    SM_PACKET_TOUCH = 'u',
};

#define SM_PACKET_MAX 65535
#define SM_PACKED_PIXEL 4
#define SM_STOPWATCH_TICK (50 * SM_MS)

#endif
