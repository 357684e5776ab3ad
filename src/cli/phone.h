#ifndef SM_CLI_PHONE_H
#define SM_CLI_PHONE_H

#include "android/device.h"
#include "cli/args.h"

/* -s/--serial and --adb-server, for commands that use one phone, or several at once. */
extern const struct sm_option sm_phone_options[];
extern const struct sm_option sm_phones_options[];
/* --adb-server alone */
extern const struct sm_option sm_adb_server_options[];

struct sm_phone_name {
    const char *server;             /* NULL if the environment is to say */
    char serial[SM_ADB_SERIAL_MAX]; /* empty for the server's only phone */
};

/* Reads a value of -s, which may be NULL: SERIAL, SERIAL@HOST:PORT or @HOST:PORT. */
struct sm_phone_name sm_phone_name(const struct sm_args *args, const char *word);

/* Opens the phone that those options, or else the environment, name. */
bool sm_phone_open(const struct sm_args *args, struct sm_device *device, struct sm_error *err);

struct sm_devices {
    struct sm_device *items;
    size_t count;
    size_t capacity;
};

/* Opens every -s, or the one default phone. Destroy the vector even on false. */
bool sm_phones_open(const struct sm_args *args, struct sm_devices *devices, struct sm_error *err);

#endif
