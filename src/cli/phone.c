#include "cli/phone.h"

#define SERVER_OPTION \
    { \
        "adb-server", 0, SM_OPTION_TEXT, "HOST:PORT", \
            "The adb server to use (default: as ADB_SERVER_SOCKET says, or this machine's)" \
    }

const struct sm_option sm_phone_options[] = {
    {"serial", 's', SM_OPTION_TEXT, "SERIAL",
     "The phone, or SERIAL@HOST:PORT on another adb server (default: ANDROID_SERIAL, or the only "
     "one)"},
    SERVER_OPTION,
    {0},
};

const struct sm_option sm_phones_options[] = {
    {"serial", 's', SM_OPTION_TEXT, "SERIAL",
     "The phone, or SERIAL@HOST:PORT on another adb server; repeat it for several (default: "
     "ANDROID_SERIAL, or the only one)",
     .repeats = true},
    SERVER_OPTION,
    {0},
};

const struct sm_option sm_adb_server_options[] = {SERVER_OPTION, {0}};

struct sm_phone_name sm_phone_name(const struct sm_args *args, const char *word)
{
    struct sm_phone_name name = {.server = sm_args_text(args, "adb-server", NULL)};
    struct sm_text serial = sm_text_of(word);
    const char *at = strrchr(serial.data, '@');
    if (at) {
        name.server = at + 1;
        serial.len = (size_t)(at - serial.data);
    }
    sm_text_copy(serial, name.serial, sizeof name.serial);
    return name;
}

static bool open_named(const struct sm_args *args, const char *word, struct sm_device *device,
                       struct sm_error *err)
{
    struct sm_phone_name name = sm_phone_name(args, word);
    return sm_device_open(device, name.server, word ? name.serial : NULL, err);
}

bool sm_phone_open(const struct sm_args *args, struct sm_device *device, struct sm_error *err)
{
    return open_named(args, sm_args_text(args, "serial", NULL), device, err);
}

static bool are_one_phone(const struct sm_adb *a, const struct sm_adb *b)
{
    return strcmp(a->serial, b->serial) == 0 && strcmp(a->server.host, b->server.host) == 0 &&
           a->server.port == b->server.port;
}

bool sm_phones_open(const struct sm_args *args, struct sm_devices *devices, struct sm_error *err)
{
    struct sm_words names = sm_args_all(args, "serial");
    for (size_t i = 0; i < SM_MAX(names.count, (size_t)1); i++) {
        struct sm_device device;
        if (!open_named(args, names.count ? names.items[i] : NULL, &device, err))
            return false;
        SM_EACH (earlier, devices)
            if (are_one_phone(&earlier->adb, &device.adb))
                return sm_fail_input(err, "-s names %s twice. Keep one.", device.adb.serial);
        sm_vector_push(devices, device);
    }
    return true;
}
