#ifndef SM_WEB_LINK_WEBSOCKET_H
#define SM_WEB_LINK_WEBSOCKET_H

#include "base/buffer.h"

/* The framing of a WebSocket client (RFC 6455), apart from any I/O. It is written here because a
 * phone's browser is reached through a stream of adb's, which no library would take. */

enum sm_websocket_opcode {
    SM_WEBSOCKET_MORE = 0,
    SM_WEBSOCKET_TEXT = 1,
    SM_WEBSOCKET_CLOSE = 8,
    SM_WEBSOCKET_PING = 9,
    SM_WEBSOCKET_PONG = 10,
};

struct sm_websocket_frame {
    enum sm_websocket_opcode opcode;
    bool is_last;
    struct sm_text payload;
};

void sm_websocket_append(struct sm_buffer *out, enum sm_websocket_opcode opcode,
                         struct sm_text payload, const unsigned char mask[4]);

/* Takes a server's frame off *rest; false, leaving it alone, if the frame is not whole yet. */
bool sm_websocket_take(struct sm_text *rest, struct sm_websocket_frame *out);

#endif
