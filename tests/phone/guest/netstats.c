/* Traffic by uid, in each place where some release offers it. */
#include "services.h"

#include <stdlib.h>

/* What each uid had used before the load, and rows that a reader must leave out. */
enum { EARLIER_RX = 7000000, EARLIER_TX = 300000, PACKET_BYTES = 1000 };
enum { GET_UID_STATS = 11, TYPE_RX_BYTES = 0, TYPE_TX_BYTES = 2 };

static bool is_first_of_uid(const struct app *app)
{
    const struct app *first = world.apps;
    while (first->uid != app->uid)
        first++;
    return first == app;
}

static struct traffic uid_traffic(int uid, bool polled)
{
    struct traffic sum = {EARLIER_RX, EARLIER_TX};
    FOR_EACH_APP (app) {
        if (app->uid == uid) {
            sum.rx += polled ? app->polled.rx : app->traffic.rx;
            sum.tx += polled ? app->polled.tx : app->traffic.tx;
        }
    }
    return sum;
}

static struct traffic third(struct traffic all)
{
    return (struct traffic){all.rx / 3, all.tx / 3};
}

static struct traffic other_two_thirds(struct traffic all)
{
    return (struct traffic){all.rx - all.rx / 3, all.tx - all.tx / 3};
}

static void print_counts(FILE *out, const char *const labels[4], struct traffic traffic)
{
    fprintf(out, " %s%" PRId64 " %s%" PRId64 " %s%" PRId64 " %s%" PRId64, labels[0], traffic.rx,
            labels[1], traffic.rx / PACKET_BYTES, labels[2], traffic.tx, labels[3],
            traffic.tx / PACKET_BYTES);
}

static const char *const unlabelled[] = {"", "", "", ""};

static void write_qtaguid(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs(
        "idx iface acct_tag_hex uid_tag_int cnt_set rx_bytes rx_packets tx_bytes tx_packets "
        "rx_tcp_bytes rx_tcp_packets rx_udp_bytes rx_udp_packets rx_other_bytes rx_other_packets "
        "tx_tcp_bytes tx_tcp_packets tx_udp_bytes tx_udp_packets tx_other_bytes tx_other_packets\n",
        out);
    int index = 2;
    FOR_EACH_APP (app) {
        static const char *const rows[] = {"wlan0 0x0", "wlan0 0x0", "wlan0 0x3e800000000",
                                           "lo 0x0"};
        struct traffic all = uid_traffic(app->uid, false);
        for (size_t i = 0; is_first_of_uid(app) && i < COUNT(rows); i++) {
            fprintf(out, "%d %s %d %d", index++, rows[i], app->uid, i == 1);
            print_counts(out, unlabelled, i == 1 ? other_two_thirds(all) : third(all));
            fputs(" 0 0 0 0 0 0 0 0 0 0 0 0\n", out);
        }
    }
    fclose(out);
    write_file("/run/phone/net/xt_qtaguid/stats", text);
    free(text);
}

void add_traffic(struct app *app, int64_t rx_bytes, int64_t tx_bytes)
{
    app->traffic.rx += rx_bytes;
    app->traffic.tx += tx_bytes;
    if (world.api <= 28)
        write_qtaguid();
    if (rx_bytes || tx_bytes) {
        wlan_carry(rx_bytes, tx_bytes);
        note_event("traffic", app, ",\"rx\":%" PRId64 ",\"tx\":%" PRId64, rx_bytes, tx_bytes);
    }
}

static void print_bpf_maps(FILE *out)
{
    fputs("\nBPF map status:\n  mCookieTagMap: OK\n  mAppUidStatsMap: OK\n  mStatsMapA: OK\n\n"
          "BPF map content:\n  mCookieTagMap:\n    cookie=5 tag=0xfffffe01 uid=1073\n"
          "  mAppUidStatsMap:\n    uid rxBytes rxPackets txBytes txPackets\n"
          "    1000 146346 803 925224 2885\n",
          out);
    FOR_EACH_APP (app) {
        if (is_first_of_uid(app)) {
            fprintf(out, "    %d", app->uid);
            print_counts(out, unlabelled, uid_traffic(app->uid, false));
            fputc('\n', out);
        }
    }
    fputs(
        "  mStatsMapA:\n    ifaceIndex ifaceName tag_hex uid_int cnt_set rxBytes rxPackets txBytes "
        "txPackets\n    15 wlan0 0x0 1000 1 2768 8 43448 98\n",
        out);
}

static void print_history(FILE *out, int uid, const char *set_and_tag, struct traffic traffic)
{
    static const char *const labels[] = {"rb=", "rp=", "tb=", "tp="};
    fprintf(out,
            "  ident=[{type=WIFI, subType=COMBINED, networkId=\"lab\", metered=false}] uid=%d %s\n"
            "    NetworkStatsHistory: bucketDuration=7200\n      st=1763827200",
            uid, set_and_tag);
    print_counts(out, labels, third(traffic));
    fputs(" op=0\n      st=1763834400", out);
    print_counts(out, labels, other_two_thirds(traffic));
    fputs(" op=0\n", out);
}

static void print_uid_stats(FILE *out, bool tagged)
{
    fprintf(out, "UID %sstats:\n  Pending bytes: 744\n  History since boot:\n",
            tagged ? "tag " : "");
    FOR_EACH_APP (app) {
        struct traffic all = uid_traffic(app->uid, true);
        if (!is_first_of_uid(app))
            continue;
        print_history(out, app->uid, tagged ? "set=DEFAULT tag=0x3e8" : "set=DEFAULT tag=0x0",
                      third(all));
        if (!tagged)
            print_history(out, app->uid, "set=FOREGROUND tag=0x0", other_two_thirds(all));
    }
}

void dump_netstats(FILE *out, struct args args)
{
    if (has_arg(args, "--poll") || has_arg(args, "poll")) {
        FOR_EACH_APP (app)
            app->polled = app->traffic;
        fputs("Forced poll\n", out);
        return;
    }
    bool detail = has_arg(args, "detail") || has_arg(args, "--detail");
    fputs("Active interfaces:\n  iface=wlan0 ident=[{type=WIFI, subType=COMBINED}]\n"
          "Xt stats:\n  Pending bytes: 0\n  History since boot:\n",
          out);
    print_history(out, -1, "set=ALL tag=0x0", (struct traffic){62743113, 1239202});
    if (detail || has_arg(args, "--uid"))
        print_uid_stats(out, false);
    if (detail || has_arg(args, "--tag"))
        print_uid_stats(out, true);
    if (world.api >= 34)
        print_bpf_maps(out);
}

void dump_connectivity(FILE *out, struct args args)
{
    if (world.api == 33 && has_arg(args, "trafficcontroller")) {
        fputs("TrafficController\n", out);
        print_bpf_maps(out);
    } else {
        fputs("Active default network: 100\n", out);
    }
}

int call_netstats(uint32_t code, struct parcel *call, struct parcel *reply)
{
    if (world.api < 29 || code != GET_UID_STATS)
        return STATUS_UNKNOWN_CALL;
    if (!parcel_check_header(call, world.api, "android.net.INetworkStatsService"))
        return STATUS_DENIED;
    struct traffic traffic = uid_traffic(parcel_get_int(call), false);
    int type = parcel_get_int(call);
    int64_t bytes = type < TYPE_TX_BYTES ? traffic.rx : traffic.tx;
    int64_t value = type == TYPE_RX_BYTES || type == TYPE_TX_BYTES ? bytes : bytes / PACKET_BYTES;
    parcel_put_int(reply, 0);
    parcel_put_long(reply, world.api == 29 ? value : -1); /* later ones refuse another's uid */
    return STATUS_OK;
}
