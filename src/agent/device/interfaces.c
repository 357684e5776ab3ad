#include "agent/device/interfaces.h"

#include "dumps/traffic.h"

void sm_interfaces_init(struct sm_interfaces *interfaces)
{
    *interfaces = (struct sm_interfaces){.fd = sm_open_path("/proc/net/dev")};
}

void sm_interfaces_destroy(struct sm_interfaces *interfaces)
{
    sm_close_fd(&interfaces->fd);
    sm_map_destroy(&interfaces->known);
}

/* These stay inside the phone, or carry bytes that another interface counts too. */
static bool is_virtual(struct sm_text name)
{
    static const char *const prefixes[] = {"tun", "v4-",       "clat",      "ipsec",
                                           "ifb", "rmnet_ipa", "rmnet_mhi", "dummy"};
    for (size_t i = 0; i < SM_COUNT(prefixes); i++)
        if (sm_text_starts(name, prefixes[i]))
            return true;
    return sm_text_is(name, "lo");
}

static void write_bytes(struct sm_worker *worker, struct sm_text name, struct sm_traffic bytes)
{
    char subject[32];
    sm_text_copy(name, subject, sizeof subject);
    sm_worker_values(worker, SM_RECORD_COUNTERS, subject,
                     (struct sm_values)SM_VALUES({"device_net_rx_bytes", (double)bytes.rx_bytes},
                                                 {"device_net_tx_bytes", (double)bytes.tx_bytes}));
}

void sm_interfaces_sample(struct sm_interfaces *interfaces, struct sm_buffer *room,
                          struct sm_worker *worker)
{
    struct sm_text text = sm_reread_all(interfaces->fd, room);
    if (!text.len) {
        sm_worker_missing(worker, "device_traffic",
                          "this phone does not let adb read /proc/net/dev");
        return;
    }
    struct sm_text name;
    for (struct sm_traffic bytes; sm_net_dev_next(&text, &name, &bytes);) {
        if (!(bytes.rx_bytes + bytes.tx_bytes) || is_virtual(name))
            continue;
        /* All that an interface has counted is new if it came up during the run. */
        if (!sm_map_get(&interfaces->known, name)) {
            sm_map_set(&interfaces->known, name, interfaces);
            if (interfaces->sampled)
                write_bytes(worker, name, (struct sm_traffic){0});
        }
        write_bytes(worker, name, bytes);
    }
    if (!interfaces->known.count)
        write_bytes(worker, sm_text_of("none"), (struct sm_traffic){0});
    interfaces->sampled = true;
    sm_worker_probed(worker, "device_traffic", worker->agent->options.interval, "/proc/net/dev");
}
