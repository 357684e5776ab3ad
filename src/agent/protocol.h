#ifndef SM_AGENT_PROTOCOL_H
#define SM_AGENT_PROTOCOL_H

#include <ctype.h>

#include "base/time.h"

/* The whole contract between the host and the agent, the program that runs on the phone.
 *
 * The host chooses a random ID, pushes the agent to SM_AGENT_PATH ID with mode 0755 and runs it as
 * the shell user. Everything is named after the ID, so several agents can run at once. The agent
 * deletes its own file as it starts, unless its first argument is --keep.
 *
 * Since an old adbd gives no exit status, a mode that fails prints as its last line
 *     error CODE TEXT
 * where CODE is an enum sm_exit and TEXT is for the user. Times are nanoseconds on the phone's
 * CLOCK_MONOTONIC. A DURATION is what sm_duration_parse() reads.
 *
 * RECORDING
 *
 *     record ID [OPTION]...
 *       --package NAME           default: the app in front
 *       --interval DURATION      between samples; default 1s
 *       --duration DURATION      then it stops by itself
 *       --layer NAME             measures the layers of this name, or else those that contain it
 *       --timestats              may turn timestats on where nothing else sees the app's frames,
 *                                and then turns it off again as it ends
 *       --log-metric NAME=REGEX  the first group, or the match, is a value of NAME; repeatable
 *       --log-scene REGEX        switches to the scene that the first group names; NAME=REGEX if
 *                                there is no group; repeatable
 *       --scenario NAME          for the `run` record
 *       --info KEY=VALUE         writes an `info` record; repeatable
 *       --continue               leaves out the `run` record, to go on with a run whose agent died
 *       --linger DURATION        how long it waits for a lost host; default SM_AGENT_LINGER
 *       --probe                  writes `info` source.NAME, "INTERVAL_MS COST_US ROUTE", for each
 *                                source that works; the cost is the time of one reading
 *       --detach                 writes to a file in place of a host
 *
 * It checks its options and the package, listens on the abstract socket SM_AGENT_SOCKET ID, prints
 *     ready PID START BOOT PACKAGE
 * and goes on in the background, which ends the shell command. START is the run's first time, and
 * BOOT is a word that changes when the phone reboots.
 *
 * The STREAM is record lines (recording/record.h) with no header: `run` first and `end` last.
 * It is sent at least once a second. The app's log lines are matched on the phone, as the
 * message or as "TAG: MESSAGE", so no other log text leaves it.
 *
 * The socket accepts the shell user and root. A connection sends commands, one a line:
 *     follow OFFSET    answers "ok NOW", then sends the stream from that byte on. It acknowledges
 *                      OFFSET, and closes any connection that was following.
 *     ack OFFSET       the bytes before OFFSET are safe on the host and may be forgotten. Send it
 *                      every SM_AGENT_ACK_INTERVAL: it also says that the host is alive.
 *     mark EDGE NAME   writes a `scene` record for now, and reads the counters. EDGE is switch,
 *                      begin or end; NAME is the rest of the line, and may be empty for end.
 *     stop             polls every source a last time, and writes `end`.
 *     status           does nothing
 * All but `ack` are answered by "ok NOW" or an error line, except on a connection that follows.
 * `stop` is answered once `end` is written. After that the agent exits as soon as all of the
 * stream is acknowledged.
 *
 * Unacknowledged bytes are kept up to SM_AGENT_BACKLOG_MAX. Beyond that, frames and samples are
 * dropped under an `offline` pause. With no host for the time of --linger, the agent ends.
 *
 * A DETACHED agent appends a header and the stream to SM_AGENT_PATH ID SM_AGENT_FILE_SUFFIX, and
 * takes every command but `follow`. It ends at `stop`, after --duration, or once the file holds
 * SM_AGENT_FILE_MAX bytes or the disk is full. To collect: send `stop` (a refused connection means
 * that it has ended), pull the file, remove it.
 *
 * ONE DUMP
 *
 *     dump binder|dumpsys|any SERVICE [ARG]...
 *
 * prints the service's dump, got by that route. */

#define SM_AGENT_PATH "/data/local/tmp/silkmeter-"
#define SM_AGENT_SOCKET "silkmeter-"
#define SM_AGENT_FILE_SUFFIX ".silk"

/* The one reason for missing frames that is no shortcoming of the phone. */
#define SM_AGENT_DREW_NOTHING "the app drew nothing; scroll or play while it is measured"

#define SM_AGENT_ID_MAX 32     /* letters and digits */
#define SM_AGENT_LINE_MAX 4096 /* of a command */

#define SM_AGENT_INTERVAL_MIN (100 * SM_MS)
#define SM_AGENT_INTERVAL_MAX SM_MINUTE
#define SM_AGENT_ACK_INTERVAL (10 * SM_SECOND)
#define SM_AGENT_LINGER (5 * SM_MINUTE)
#define SM_AGENT_BACKLOG_MAX ((size_t)8 << 20)
#define SM_AGENT_FILE_MAX ((size_t)512 << 20)

static inline bool sm_agent_is_id(struct sm_text text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!isalnum((unsigned char)text.data[i]))
            return false;
    return text.len && text.len <= SM_AGENT_ID_MAX;
}

#endif
