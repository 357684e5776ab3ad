#ifndef SM_WEB_LINK_CDP_H
#define SM_WEB_LINK_CDP_H

#include "os/stream.h"
#include "web/link/link.h"

/* The DevTools protocol over a pair of pipes or a WebSocket. Whoever embeds this owns the streams,
 * and supplies the link's `dismiss` and `free`. */

struct sm_cdp_pending {
    int64_t id;
    struct sm_call *call;
};

struct sm_cdp {
    struct sm_link link;
    struct sm_stream *in, *out; /* one and the same for a WebSocket */
    int64_t last_id;
    SM_VECTOR(struct sm_cdp_pending) pending;
    struct sm_buffer received;
    size_t taken; /* of `received` */
    struct sm_buffer message;
};

void sm_cdp_init(struct sm_cdp *cdp, struct sm_stream *in, struct sm_stream *out);
void sm_cdp_destroy(struct sm_cdp *cdp);

#endif
