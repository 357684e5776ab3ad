/* Both ends of binder protocol 8, as far as the stand-ins need them. */
#ifndef PHONE_BINDER_H
#define PHONE_BINDER_H

#include "util.h"

#include <sys/types.h>

#include <linux/android/binder.h>

enum {
    GET_SERVICE = 1,
    CHECK_SERVICE = 2,
    /* The rig's own calls. */
    SET_SERVICE = 1000,
    RUN_COMMAND = 1001,
    DUMP_TRANSACTION = 0x5f444d50,
};

enum { STATUS_OK = 0, STATUS_DENIED = -1, STATUS_BAD_VALUE = -22, STATUS_UNKNOWN_CALL = -74 };

#define SERVICE_MANAGER_INTERFACE "android.os.IServiceManager"

/* Reading past the end, or reading the wrong kind of thing, sets `bad` and yields zeros. */
struct parcel {
    unsigned char data[4096];
    binder_size_t offsets[2];
    size_t size, offset_count, position;
    bool bad;
};

void parcel_put_int(struct parcel *parcel, int32_t value);
void parcel_put_long(struct parcel *parcel, int64_t value);
void parcel_put_string(struct parcel *parcel, const char *text);
/* `value` is a descriptor, a handle or a local object's number, by `type`. */
void parcel_put_object(struct parcel *parcel, uint32_t type, uint32_t value);
void parcel_put_header(struct parcel *parcel, int api, const char *interface);
int32_t parcel_get_int(struct parcel *parcel);
void parcel_get_string(struct parcel *parcel, char *text, size_t capacity);
uint32_t parcel_get_object(struct parcel *parcel, uint32_t type);
/* Whether the call starts with exactly the header that this API level sends. */
bool parcel_check_header(struct parcel *parcel, int api, const char *interface);

struct binder {
    int fd;
    void *map;
};

/* Returns a status; the reply is sent only with STATUS_OK. */
typedef int binder_handler(void *context, uint32_t code, struct parcel *call, struct parcel *reply);

struct binder binder_open(void);
/* Kills the objects of this descriptor and makes its binder_serve calls return. */
void binder_kill(struct binder binder);
bool binder_call(struct binder binder, uint32_t handle, uint32_t code, const struct parcel *call,
                 struct parcel *reply);
void binder_serve(struct binder binder, binder_handler *handler, void *context);
/* 0 when there is no such service. */
uint32_t binder_find(struct binder binder, int api, const char *name);

#endif
