/* The shell's tools that are thin clients: of binder, of the properties, of the touchscreen. */
#include "binder.h"
#include "programs.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <linux/input.h>

#define PROPERTIES "/run/phone/properties"

/* The caller frees. */
static char *property(const char *name, const char *fallback)
{
    char *all = read_file(PROPERTIES);
    char *key = format("[%s]: [", name);
    const char *value = all ? strstr(all, key) : NULL;
    value = value ? value + strlen(key) : NULL;
    char *result = value ? format("%.*s", (int)strcspn(value, "]"), value) : format("%s", fallback);
    free(key);
    free(all);
    return result;
}

int api_level(void)
{
    char *text = property("ro.build.version.sdk", "0");
    int api = (int)number(text);
    free(text);
    return api;
}

static int print_and_free(char *text, const char *end)
{
    printf("%s%s", text ? text : "", end);
    free(text);
    return 0;
}

int getprop_main(struct args args)
{
    if (args.count == 1)
        return print_and_free(read_file(PROPERTIES), "");
    return print_and_free(property(arg(args, 1), arg(args, 2)), "\n");
}

static void put_args(struct parcel *call, struct args args)
{
    parcel_put_int(call, args.count);
    for (int i = 0; i < args.count; i++)
        parcel_put_string(call, args.values[i]);
}

int dumpsys_main(struct args args)
{
    int api = api_level();
    args = skip_args(args, 1);
    if (api >= 24 && (same(arg(args, 0), "-t") || same(arg(args, 0), "-T")))
        args = skip_args(args, 2);
    if (args.count == 0 || same(arg(args, 0), "-l")) {
        printf("Currently running services:\n");
        return print_and_free(read_file(SERVICE_LIST), "");
    }
    struct binder binder = binder_open();
    uint32_t handle = binder_find(binder, api, arg(args, 0));
    if (!handle) {
        fprintf(stderr, "Can't find service: %s\n", arg(args, 0));
        return 0;
    }
    struct parcel call = {0};
    struct parcel reply = {0};
    parcel_put_object(&call, BINDER_TYPE_FD, STDOUT_FILENO);
    put_args(&call, skip_args(args, 1));
    if (!binder_call(binder, handle, DUMP_TRANSACTION, &call, &reply))
        fprintf(stderr, "Error dumping service info: (DEAD_OBJECT) %s\n", arg(args, 0));
    return 0;
}

int service_main(struct args args)
{
    if (!same(arg(args, 1), "check"))
        die("service: the test phone knows only 'service check NAME'");
    bool found = binder_find(binder_open(), api_level(), arg(args, 2)) != 0;
    printf("Service %s: %s\n", arg(args, 2), found ? "found" : "not found");
    return 0;
}

int forward_main(struct args args)
{
    struct binder binder = binder_open();
    uint32_t handle = binder_find(binder, api_level(), COMMAND_SERVICE);
    struct parcel call = {0};
    struct parcel reply = {0};
    parcel_put_object(&call, BINDER_TYPE_FD, STDOUT_FILENO);
    parcel_put_object(&call, BINDER_TYPE_FD, STDERR_FILENO);
    put_args(&call, args);
    if (!handle || !binder_call(binder, handle, RUN_COMMAND, &call, &reply))
        die("%s: Can't connect to the system; is it running?", arg(args, 0));
    return parcel_get_int(&reply);
}

static bool has_flag(struct args args, char flag)
{
    for (int i = 1; i < args.count; i++)
        if (args.values[i][0] == '-' && strchr(args.values[i], flag))
            return true;
    return false;
}

static void print_labelled(const struct input_event *event)
{
    if (event->type == EV_SYN) {
        printf("%-12s %-20s %08x            \n", "EV_SYN", "SYN_REPORT", 0U);
    } else if (event->type == EV_KEY) {
        printf("%-12s %-20s %-20s\n", "EV_KEY", "BTN_TOUCH", event->value ? "DOWN" : "UP");
    } else {
        const char *axis = event->code == ABS_MT_POSITION_X   ? "ABS_MT_POSITION_X"
                           : event->code == ABS_MT_POSITION_Y ? "ABS_MT_POSITION_Y"
                                                              : "ABS_MT_TRACKING_ID";
        printf("%-12s %-20s %08x            \n", "EV_ABS", axis, (unsigned)event->value);
    }
}

static void print_axes(bool labelled)
{
    static const char range[] = ": value 0, min 0, max %d, fuzz 0, flat 0, resolution 0\n";
    printf("  events:\n    KEY (0001): %s\n", labelled ? "BTN_TOUCH" : "014a");
    printf("    ABS (0003): %s  ", labelled ? "ABS_MT_POSITION_X   " : "0035");
    printf(range, SCREEN_WIDTH - 1);
    printf("                %s  ", labelled ? "ABS_MT_POSITION_Y   " : "0036");
    printf(range, SCREEN_HEIGHT - 1);
    printf("  input props:\n    INPUT_PROP_DIRECT\n");
}

int getevent_main(struct args args)
{
    int fd = touchscreen_open_node();
    bool one_device = has_arg(args, TOUCH_NODE);
    bool describe = has_flag(args, 'p') || has_flag(args, 'i');
    if (describe || (!one_device && !has_flag(args, 'q')))
        printf("add device 1: " TOUCH_NODE "\n  name:     \"sim_touchscreen\"\n");
    if (describe) {
        print_axes(has_flag(args, 'l'));
        return 0;
    }
    const char *limit = option_value(args, "-c");
    struct input_event event;
    for (int64_t left = limit ? number(limit) : NEVER; left > 0; left--) {
        if (fflush(stdout) != 0 || read(fd, &event, sizeof event) != sizeof event)
            return 1;
        if (has_flag(args, 't'))
            printf("[%8ld.%06ld] ", (long)event.input_event_sec, (long)event.input_event_usec);
        printf("%s", one_device ? "" : TOUCH_NODE ": ");
        if (has_flag(args, 'l'))
            print_labelled(&event);
        else
            printf("%04x %04x %08x\n", event.type, event.code, (unsigned)event.value);
    }
    return 0;
}
