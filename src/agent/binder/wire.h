#ifndef SM_AGENT_BINDER_WIRE_H
#define SM_AGENT_BINDER_WIRE_H

#include "base/buffer.h"

/* The bytes that pass between a binder client and the driver. Their layout depends on the size of
 * a word, which is the driver's choice and not the compiler's: 4 in protocol 7, 8 in protocol 8. */

#define SM_BINDER_DUMP UINT32_C(0x5f444d50)

/* What precedes an interface's name in a call. */
enum sm_header {
    SM_HEADER_UNKNOWN,
    SM_HEADER_POLICY,      /* up to Android 9 */
    SM_HEADER_WORK_SOURCE, /* Android 10 */
    SM_HEADER_SYSTEM,      /* from Android 11 */
};

/* A call's arguments, or commands for the driver. Start from {.word = ...}. */
struct sm_parcel {
    size_t word;
    struct sm_buffer bytes;
    bool begins_with_fd;
};

void sm_parcel_clear(struct sm_parcel *parcel);
void sm_parcel_i32(struct sm_parcel *parcel, int32_t value);
void sm_parcel_string(struct sm_parcel *parcel, const char *utf8);
void sm_parcel_interface(struct sm_parcel *parcel, enum sm_header header, const char *name);
/* Fills an empty parcel with the arguments of SM_BINDER_DUMP. `args` ends in NULL. */
void sm_parcel_dump(struct sm_parcel *parcel, int fd, const char *const *args);

/* Each appends a command. `call` must stay as it is until the driver has taken the commands. */
void sm_wire_transact(struct sm_parcel *commands, uint32_t handle, uint32_t code,
                      const struct sm_parcel *call);
void sm_wire_acquire(struct sm_parcel *commands, uint32_t handle);
void sm_wire_free(struct sm_parcel *commands, uint64_t buffer);

/* The request number of BINDER_WRITE_READ. */
uint32_t sm_wire_ioctl(size_t word);

enum sm_outcome {
    SM_OUTCOME_WAITING,
    SM_OUTCOME_REPLY,   /* a bare error status reads as an exception */
    SM_OUTCOME_REFUSED, /* by the driver */
    SM_OUTCOME_DEAD,
};

/* Addresses in the client's mapping. A `data` that is not 0 must be freed. */
struct sm_wire_reply {
    uint64_t data, data_size, offsets, offsets_size;
};

/* How a call ended, from what the driver returned. */
enum sm_outcome sm_wire_outcome(struct sm_text returned, size_t word, struct sm_wire_reply *reply);

/* Takes a little-endian number of `size` bytes off *rest. */
bool sm_wire_next(struct sm_text *rest, size_t size, uint64_t *out);

/* The handle that a reply holds as its first object. */
bool sm_wire_handle(struct sm_text data, struct sm_text offsets, size_t word, uint32_t *handle);

#endif
