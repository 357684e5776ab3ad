#include "dumps/traffic.h"

/* Adds "rx_bytes rx_packets tx_bytes". */
static void add_columns(struct sm_traffic *total, struct sm_text columns)
{
    sm_scan_add(&total->rx_bytes, sm_scan_next_count(&columns));
    sm_scan_next_count(&columns);
    sm_scan_add(&total->tx_bytes, sm_scan_next_count(&columns));
}

bool sm_qtaguid_parse(struct sm_text text, int64_t uid, struct sm_traffic *out)
{
    if (!sm_text_cut(text, "idx iface acct_tag_hex", NULL, &text) || !sm_text_has(text, " 0x"))
        return false;
    *out = (struct sm_traffic){0};
    struct sm_text line;
    while (sm_scan_line(&text, &line)) {
        struct sm_text interface;
        if (sm_scan_skip_words(&line, 1) && sm_text_next_word(&line, &interface) &&
            !sm_text_is(interface, "lo") && sm_text_skip(&line, " 0x0 ") &&
            sm_scan_next_count(&line) == uid && sm_scan_skip_words(&line, 1))
            add_columns(out, line);
    }
    return true;
}

bool sm_netstats_bpf_parse(struct sm_text text, int64_t uid, struct sm_traffic *out)
{
    /* The table's name also appears on a status line; its header appears once. */
    if (!sm_text_cut(text, "uid rxBytes rxPackets txBytes txPackets", NULL, &text))
        return false;
    *out = (struct sm_traffic){0};
    struct sm_text line;
    while (sm_scan_line(&text, &line)) {
        int64_t row_uid;
        if (!sm_text_next_int(&line, &row_uid))
            break;
        if (row_uid == uid)
            add_columns(out, line);
    }
    return true;
}

/* Android 4.0 spells the fields out. */
static void add_bucket(struct sm_traffic *total, struct sm_text line)
{
    bool spelled_out = sm_text_starts(line, "bucketStart=");
    if (!spelled_out && !sm_text_starts(line, "st="))
        return;
    sm_scan_add(&total->rx_bytes, sm_scan_count_after(line, spelled_out ? " rxBytes=" : " rb="));
    sm_scan_add(&total->tx_bytes, sm_scan_count_after(line, spelled_out ? " txBytes=" : " tb="));
}

/* Debug sets, such as DBG_VPN_IN, repeat bytes that other sets hold. */
static bool heading_counts(struct sm_text line, int64_t uid)
{
    struct sm_text tag;
    return sm_scan_count_after(line, "uid=") == uid && !sm_text_has(line, "set=DBG") &&
           sm_text_cut(line, " tag=", NULL, &line) && sm_text_next_word(&line, &tag) &&
           sm_text_is(tag, "0x0");
}

static bool sum_section(struct sm_text text, const char *title, int64_t uid, struct sm_traffic *out)
{
    if (!sm_text_cut(text, title, NULL, &text))
        return false;
    *out = (struct sm_traffic){0};
    bool counts = false;
    struct sm_text line;
    while (sm_scan_line(&text, &line) && !sm_text_ends(line, " stats:")) {
        if (sm_text_has(line, " tag="))
            counts = heading_counts(line, uid);
        else if (counts)
            add_bucket(out, line);
    }
    return true;
}

bool sm_netstats_history_parse(struct sm_text text, int64_t uid, struct sm_traffic *out)
{
    return sum_section(text, "UID stats:", uid, out);
}

bool sm_netstats_device_parse(struct sm_text text, struct sm_traffic *out)
{
    return sum_section(text, "Xt stats:", SM_ABSENT, out); /* its headings say uid=-1 */
}

bool sm_net_dev_next(struct sm_text *rest, struct sm_text *name, struct sm_traffic *out)
{
    struct sm_text line;
    while (sm_scan_line(rest, &line)) {
        if (!sm_scan_cut_last(line, ':', name, &line))
            continue;
        out->rx_bytes = sm_scan_next_count(&line);
        out->tx_bytes = sm_scan_skip_words(&line, 7) ? sm_scan_count(line) : SM_ABSENT;
        if (out->rx_bytes != SM_ABSENT && out->tx_bytes != SM_ABSENT)
            return true;
    }
    return false;
}
