#include "cli/phone.h"

#define SERVER_OPTION \
    { \
        "adb-server", 0, SM_OPTION_TEXT, "HOST:PORT", \
            "The adb server to use (default: as ADB_SERVER_SOCKET says, or this machine's)" \
    }

const struct sm_option sm_phone_options[] = {
    {"serial", 's', SM_OPTION_TEXT, "SERIAL",
     "The phone to use (default: ANDROID_SERIAL, or the only one)"},
    SERVER_OPTION,
    {0},
};

const struct sm_option sm_phones_options[] = {
    {"serial", 's', SM_OPTION_TEXT, "SERIAL",
     "The phone to use; repeat it for several (default: ANDROID_SERIAL, or the only one)",
     .repeats = true},
    SERVER_OPTION,
    {0},
};

const struct sm_option sm_adb_server_options[] = {SERVER_OPTION, {0}};

bool sm_phone_open(const struct sm_args *args, struct sm_device *device, struct sm_error *err)
{
    return sm_device_open(device, sm_args_text(args, "adb-server", NULL),
                          sm_args_text(args, "serial", NULL), err);
}

bool sm_phones_open(const struct sm_args *args, struct sm_devices *devices, struct sm_error *err)
{
    struct sm_words serials = sm_args_all(args, "serial");
    for (size_t i = 0; i < SM_MAX(serials.count, (size_t)1); i++) {
        const char *serial = serials.count ? serials.items[i] : NULL;
        SM_EACH (earlier, devices)
            if (serial && strcmp(earlier->adb.serial, serial) == 0)
                return sm_fail_input(err, "-s %s is given twice. Keep one.", serial);
        struct sm_device device;
        if (!sm_device_open(&device, sm_args_text(args, "adb-server", NULL), serial, err))
            return false;
        sm_vector_push(devices, device);
    }
    return true;
}
