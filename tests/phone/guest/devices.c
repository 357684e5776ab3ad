/* The real kernel devices behind the phone's network interfaces and its touchscreen. */
#include "programs.h"
#include "world.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <linux/if_tun.h>
#include <linux/uinput.h>

enum { WLAN_MTU = 60000 };

static void configure(struct ifreq request, unsigned what)
{
    int fd = must(socket(AF_INET, SOCK_DGRAM, 0), "socket");
    must(ioctl(fd, what, &request), request.ifr_name);
    close(fd);
}

void start_ethernet(void)
{
    /* IPv6 would add packets of its own to the scripted traffic. */
    write_file("/proc/sys/net/ipv6/conf/default/disable_ipv6", "1");
    struct ifreq request = {.ifr_name = "eth0"};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {inet_addr("10.0.2.15")}};
    memcpy(&request.ifr_addr, &address, sizeof address);
    configure(request, SIOCSIFADDR);
    configure((struct ifreq){.ifr_name = "eth0", .ifr_flags = IFF_UP}, SIOCSIFFLAGS);
    configure((struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP}, SIOCSIFFLAGS);
}

int open_wlan(void)
{
    int fd = must(open("/dev/net/tun", O_RDWR | O_CLOEXEC), "/dev/net/tun");
    struct ifreq request = {.ifr_name = "wlan0", .ifr_flags = IFF_TUN | IFF_NO_PI};
    must(ioctl(fd, TUNSETIFF, &request), "wlan0");
    configure((struct ifreq){.ifr_name = "wlan0", .ifr_mtu = WLAN_MTU}, SIOCSIFMTU);
    configure((struct ifreq){.ifr_name = "wlan0", .ifr_flags = IFF_UP}, SIOCSIFFLAGS);
    return fd;
}

static size_t packet_size(int64_t left)
{
    return left < WLAN_MTU ? (size_t)left : WLAN_MTU;
}

void wlan_carry(int64_t rx_bytes, int64_t tx_bytes)
{
    static unsigned char packet[WLAN_MTU] = {0x40}; /* IPv4, and dropped as malformed */
    static int sender = -1;
    if (sender < 0)
        sender = must(socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, 0), "packet socket");
    struct sockaddr_ll wlan = {.sll_family = AF_PACKET,
                               .sll_ifindex = (int)if_nametoindex("wlan0")};
    while (rx_bytes > 0)
        rx_bytes -= must(write(WLAN_FD, packet, packet_size(rx_bytes)), "wlan0 rx");
    while (tx_bytes > 0) {
        size_t size = packet_size(tx_bytes);
        must(sendto(sender, packet, size, 0, (struct sockaddr *)&wlan, sizeof wlan), "wlan0 tx");
        tx_bytes -= must(read(WLAN_FD, packet, sizeof packet), "wlan0 tx");
    }
}

static void add_axis(int fd, uint16_t code, int maximum)
{
    struct uinput_abs_setup axis = {.code = code, .absinfo = {.maximum = maximum}};
    must(ioctl(fd, UI_ABS_SETUP, &axis), "touch axis");
}

int open_touchscreen(void)
{
    int fd = must(open("/dev/uinput", O_WRONLY | O_CLOEXEC), "/dev/uinput");
    struct uinput_setup setup = {.name = "sim_touchscreen", .id = {.bustype = BUS_I2C}};
    must(ioctl(fd, UI_SET_EVBIT, EV_KEY), "touch keys");
    must(ioctl(fd, UI_SET_KEYBIT, BTN_TOUCH), "touch keys");
    must(ioctl(fd, UI_SET_EVBIT, EV_ABS), "touch axes");
    must(ioctl(fd, UI_SET_PROPBIT, INPUT_PROP_DIRECT), "touch property");
    add_axis(fd, ABS_MT_SLOT, 9);
    add_axis(fd, ABS_MT_POSITION_X, SCREEN_WIDTH - 1);
    add_axis(fd, ABS_MT_POSITION_Y, SCREEN_HEIGHT - 1);
    add_axis(fd, ABS_MT_TRACKING_ID, UINT16_MAX);
    must(ioctl(fd, UI_DEV_SETUP, &setup), "touchscreen");
    must(ioctl(fd, UI_DEV_CREATE), "touchscreen");
    must(chown(TOUCH_NODE, 0, 1004), TOUCH_NODE);
    return fd;
}

void touchscreen_tap(int x, int y)
{
    static int tracking_id;
    const struct input_event events[] = {
        {.type = EV_ABS, .code = ABS_MT_TRACKING_ID, .value = ++tracking_id},
        {.type = EV_KEY, .code = BTN_TOUCH, .value = 1},
        {.type = EV_ABS, .code = ABS_MT_POSITION_X, .value = x},
        {.type = EV_ABS, .code = ABS_MT_POSITION_Y, .value = y},
        {.type = EV_SYN},
        {.type = EV_ABS, .code = ABS_MT_TRACKING_ID, .value = -1},
        {.type = EV_KEY, .code = BTN_TOUCH, .value = 0},
        {.type = EV_SYN},
    };
    must(write(TOUCH_FD, events, sizeof events), "touch");
}

int touchscreen_open_node(void)
{
    int clock = CLOCK_MONOTONIC;
    int fd = must(open(TOUCH_NODE, O_RDONLY | O_CLOEXEC), TOUCH_NODE);
    must(ioctl(fd, EVIOCSCLOCKID, &clock), "touch clock");
    return fd;
}
