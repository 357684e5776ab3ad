#ifndef SM_ANDROID_DEVICE_H
#define SM_ANDROID_DEVICE_H

#include "adb/adb.h"
#include "recording/writer.h"

/* How long an ordinary command may take on a slow and busy phone. */
#define SM_DEVICE_PATIENCE (30 * SM_SECOND)

/* An opened phone. Plain data with nothing to close; it may be copied and used from any thread. */
struct sm_device {
    struct sm_adb adb; /* has the serial */
    char model[128];   /* with its maker: "Google Pixel 7" */
    char release[32];  /* "13" */
    int api;           /* 33; 0 if the phone does not say */
    char abis[128];    /* best first: "arm64-v8a,armeabi-v7a,armeabi" */
};

/* `server` and `serial` are as for sm_adb_open(); both may be NULL. */
bool sm_device_open(struct sm_device *device, const char *server, const char *serial,
                    struct sm_error *err);

/* Fills all but `adb` from the output of getprop. */
void sm_device_describe(struct sm_device *device, struct sm_text properties);

/* Runs a command that must exit with 0, and appends what it printed to `output`, which may be
 * NULL. Quote foreign words with sm_escape_shell(). For any status use sm_adb_shell(). */
bool sm_device_run(const struct sm_device *device, const char *command, int64_t deadline,
                   struct sm_buffer *output, struct sm_error *err);

/* The info `device`, `android` and `serial`: borrowed pairs of key and value, ending in NULL. */
struct sm_device_info {
    const char *pairs[7];
};
struct sm_device_info sm_device_info(const struct sm_device *device);

/* Writes that info into a run that has begun. */
void sm_device_write_info(const struct sm_device *device, struct sm_writer *writer);

#endif
