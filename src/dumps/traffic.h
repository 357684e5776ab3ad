#ifndef SM_DUMPS_TRAFFIC_H
#define SM_DUMPS_TRAFFIC_H

#include "dumps/scan.h"

/* Running totals of network bytes. Each function is false if the text lacks its table; a uid that
 * the table does not list has moved no bytes. */

struct sm_traffic {
    int64_t rx_bytes, tx_bytes;
};

/* /proc/net/xt_qtaguid/stats: untagged rows, both counter sets, every interface but lo. A header
 * with no row is no table: phones that count with eBPF may keep the file and never fill it. */
bool sm_qtaguid_parse(struct sm_text text, int64_t uid, struct sm_traffic *out);

/* mAppUidStatsMap, in `dumpsys netstats` or `dumpsys connectivity trafficcontroller`. */
bool sm_netstats_bpf_parse(struct sm_text text, int64_t uid, struct sm_traffic *out);

/* The untagged buckets under "UID stats" in `dumpsys netstats --uid` or `detail`. */
bool sm_netstats_history_parse(struct sm_text text, int64_t uid, struct sm_traffic *out);

/* The whole device: the buckets under "Xt stats". */
bool sm_netstats_device_parse(struct sm_text text, struct sm_traffic *out);

/* Takes the next interface, lo included, off /proc/net/dev. */
bool sm_net_dev_next(struct sm_text *rest, struct sm_text *name, struct sm_traffic *out);

#endif
