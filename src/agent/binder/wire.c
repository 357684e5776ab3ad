#include "agent/binder/wire.h"

enum {
    TYPE_HANDLE = 0x73682a85,
    TYPE_FD = 0x66642a85,
    OBJECT_FLAGS = 0x17f, /* libbinder's: any priority, accepts descriptors */
    SYSTEM_HEADER = 0x53595354,

    TF_ACCEPT_FDS = 0x10,
};

/* Commands and returns are numbered like ioctls: direction, size of the payload, type, number. */
enum { BC_TRANSACTION = 0x6300, BC_FREE_BUFFER = 0x6303, BC_INCREFS = 0x6304, BC_ACQUIRE = 0x6305 };
enum { BR_ERROR = 0x7200, BR_REPLY = 0x7203, BR_DEAD_REPLY = 0x7205 };
enum { BR_FAILED_REPLY = 0x7211, BR_FROZEN_REPLY = 0x7212 };

static void put(struct sm_parcel *parcel, uint64_t value, size_t size)
{
    memcpy(sm_buffer_reserve(&parcel->bytes, sizeof value), &value, sizeof value);
    parcel->bytes.len += size;
}

void sm_parcel_clear(struct sm_parcel *parcel)
{
    parcel->bytes.len = 0;
    parcel->begins_with_fd = false;
}

void sm_parcel_i32(struct sm_parcel *parcel, int32_t value)
{
    put(parcel, (uint32_t)value, 4);
}

static void put_word(struct sm_parcel *parcel, uint64_t value)
{
    put(parcel, value, parcel->word);
}

void sm_parcel_string(struct sm_parcel *parcel, const char *utf8)
{
    size_t count_at = parcel->bytes.len;
    put(parcel, 0, 4);
    for (struct sm_text rest = sm_text_of(utf8); rest.len;) {
        uint32_t code = sm_text_next_char(&rest);
        if (code > 0xffff) {
            put(parcel, 0xd800 | (code - 0x10000) >> 10, 2);
            code = 0xdc00 | (code & 0x3ff);
        }
        put(parcel, code, 2);
    }
    uint32_t units = (uint32_t)(parcel->bytes.len - count_at - 4) / 2;
    memcpy(parcel->bytes.data + count_at, &units, sizeof units);
    put(parcel, 0, units % 2 ? 2 : 4);
}

void sm_parcel_interface(struct sm_parcel *parcel, enum sm_header header, const char *name)
{
    sm_parcel_i32(parcel, 0);
    if (header >= SM_HEADER_WORK_SOURCE)
        sm_parcel_i32(parcel, -1);
    if (header >= SM_HEADER_SYSTEM)
        sm_parcel_i32(parcel, SYSTEM_HEADER);
    sm_parcel_string(parcel, name);
}

void sm_parcel_dump(struct sm_parcel *parcel, int fd, const char *const *args)
{
    parcel->begins_with_fd = true;
    sm_parcel_i32(parcel, TYPE_FD);
    sm_parcel_i32(parcel, OBJECT_FLAGS);
    put_word(parcel, (uint32_t)fd);
    put_word(parcel, 0);
    int32_t count = 0;
    while (args[count])
        count++;
    sm_parcel_i32(parcel, count);
    for (; *args; args++)
        sm_parcel_string(parcel, *args);
}

static void put_command(struct sm_parcel *commands, uint32_t command, size_t payload)
{
    put(commands, UINT32_C(1) << 30 | payload << 16 | command, 4);
}

void sm_wire_transact(struct sm_parcel *commands, uint32_t handle, uint32_t code,
                      const struct sm_parcel *call)
{
    static const uint64_t object_at_start = 0;
    put_command(commands, BC_TRANSACTION, 6 * commands->word + 16);
    put_word(commands, handle);
    put_word(commands, 0); /* cookie */
    put(commands, code, 4);
    put(commands, TF_ACCEPT_FDS, 4);
    put(commands, 0, 8); /* the driver fills in our pid and uid */
    put_word(commands, call->bytes.len);
    put_word(commands, call->begins_with_fd ? commands->word : 0);
    put_word(commands, (uintptr_t)call->bytes.data);
    put_word(commands, (uintptr_t)&object_at_start);
}

void sm_wire_acquire(struct sm_parcel *commands, uint32_t handle)
{
    put_command(commands, BC_INCREFS, 4);
    put(commands, handle, 4);
    put_command(commands, BC_ACQUIRE, 4);
    put(commands, handle, 4);
}

void sm_wire_free(struct sm_parcel *commands, uint64_t buffer)
{
    put_command(commands, BC_FREE_BUFFER, commands->word);
    put_word(commands, buffer);
}

uint32_t sm_wire_ioctl(size_t word)
{
    return UINT32_C(0xc0006201) | (uint32_t)(6 * word) << 16;
}

bool sm_wire_next(struct sm_text *rest, size_t size, uint64_t *out)
{
    if (rest->len < size)
        return false;
    *out = 0;
    memcpy(out, rest->data, size);
    *rest = sm_text_from(*rest, size);
    return true;
}

static enum sm_outcome read_reply(struct sm_text payload, size_t word, struct sm_wire_reply *reply)
{

    struct sm_text rest = sm_text_from(payload, 2 * word + 16);
    bool whole = sm_wire_next(&rest, word, &reply->data_size) &&
                 sm_wire_next(&rest, word, &reply->offsets_size) &&
                 sm_wire_next(&rest, word, &reply->data) &&
                 sm_wire_next(&rest, word, &reply->offsets);
    return whole ? SM_OUTCOME_REPLY : SM_OUTCOME_REFUSED;
}

enum sm_outcome sm_wire_outcome(struct sm_text returned, size_t word, struct sm_wire_reply *reply)
{
    *reply = (struct sm_wire_reply){0};
    for (uint64_t code; sm_wire_next(&returned, 4, &code);) {
        switch (code & 0xffff) {
        case BR_REPLY:
            return read_reply(returned, word, reply);
        case BR_DEAD_REPLY:
            return SM_OUTCOME_DEAD;
        case BR_ERROR:
        case BR_FAILED_REPLY:
        case BR_FROZEN_REPLY:
            return SM_OUTCOME_REFUSED;
        default:
            returned = sm_text_from(returned, code >> 16 & 0x3fff);
        }
    }
    return SM_OUTCOME_WAITING;
}

bool sm_wire_handle(struct sm_text data, struct sm_text offsets, size_t word, uint32_t *handle)
{
    uint64_t offset, type, flags, value;
    if (!sm_wire_next(&offsets, word, &offset) || offset > data.len)
        return false;
    struct sm_text object = sm_text_from(data, (size_t)offset);
    if (!sm_wire_next(&object, 4, &type) || type != TYPE_HANDLE ||
        !sm_wire_next(&object, 4, &flags) || !sm_wire_next(&object, 4, &value))
        return false;
    *handle = (uint32_t)value;
    return true;
}
