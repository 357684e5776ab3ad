#include "binder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAP_SIZE = 128 * 1024 };

/* One thread's talk with the driver. Commands wait in `out` until the next read. */
struct exchange {
    int fd;
    unsigned char out[512], in[256];
    size_t out_size, in_size, in_position;
};

struct binder binder_open(void)
{
    int fd = must(open("/dev/binder", O_RDWR | O_CLOEXEC), "/dev/binder");
    void *map = mmap(NULL, MAP_SIZE, PROT_READ, MAP_PRIVATE, fd, 0);
    must(map == MAP_FAILED ? -1 : 0, "mapping binder");
    return (struct binder){fd, map};
}

void binder_kill(struct binder binder)
{
    /* Both are replaced and not released, since the serving threads may still use them. */
    int null = must(open("/dev/null", O_RDONLY), "/dev/null");
    must(dup3(null, binder.fd, O_CLOEXEC), "dup3");
    close(null);
    void *map =
        mmap(binder.map, MAP_SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    must(map == MAP_FAILED ? -1 : 0, "unmapping binder");
}

static void queue(struct exchange *exchange, uint32_t command, const void *payload)
{
    memcpy(exchange->out + exchange->out_size, &command, sizeof command);
    memcpy(exchange->out + exchange->out_size + sizeof command, payload, _IOC_SIZE(command));
    exchange->out_size += sizeof command + _IOC_SIZE(command);
}

static bool talk(struct exchange *exchange, size_t read_size)
{
    struct binder_write_read transfer = {.write_size = exchange->out_size,
                                         .write_buffer = (uintptr_t)exchange->out,
                                         .read_size = read_size,
                                         .read_buffer = (uintptr_t)exchange->in};
    while (ioctl(exchange->fd, BINDER_WRITE_READ, &transfer) < 0)
        if (errno != EINTR)
            return false;
    exchange->out_size = exchange->in_position = 0;
    exchange->in_size = transfer.read_consumed;
    return true;
}

/* Waits for the next call, reply or failure; 0 when the descriptor was killed. */
static uint32_t next_event(struct exchange *exchange, struct binder_transaction_data *transaction)
{
    for (;;) {
        while (exchange->in_position == exchange->in_size)
            if (!talk(exchange, sizeof exchange->in))
                return 0;
        uint32_t event = 0;
        memcpy(&event, exchange->in + exchange->in_position, sizeof event);
        const unsigned char *payload = exchange->in + exchange->in_position + sizeof event;
        exchange->in_position += sizeof event + _IOC_SIZE(event);
        if (event == BR_INCREFS || event == BR_ACQUIRE)
            queue(exchange, event == BR_INCREFS ? BC_INCREFS_DONE : BC_ACQUIRE_DONE, payload);
        if (event == BR_DEAD_REPLY || event == BR_FAILED_REPLY)
            return event;
        if (event == BR_TRANSACTION || event == BR_REPLY) {
            memcpy(transaction, payload, sizeof *transaction);
            return event;
        }
    }
}

static void queue_parcel(struct exchange *exchange, uint32_t command,
                         struct binder_transaction_data transaction, const struct parcel *parcel)
{
    transaction.data_size = parcel->size;
    transaction.offsets_size = parcel->offset_count * sizeof parcel->offsets[0];
    transaction.data.ptr.buffer = (uintptr_t)parcel->data;
    transaction.data.ptr.offsets = (uintptr_t)parcel->offsets;
    queue(exchange, command, &transaction);
}

static const void *pointer(binder_uintptr_t address)
{
    return (const void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* Copies a transaction out of the driver's buffer, keeps its handles alive and frees it. */
static void take_parcel(struct exchange *exchange, const struct binder_transaction_data *from,
                        struct parcel *parcel)
{
    parcel->size = parcel->offset_count = parcel->position = 0;
    parcel->bad =
        from->data_size > sizeof parcel->data || from->offsets_size > sizeof parcel->offsets;
    if (!parcel->bad) {
        parcel->size = from->data_size;
        parcel->offset_count = from->offsets_size / sizeof parcel->offsets[0];
        memcpy(parcel->data, pointer(from->data.ptr.buffer), from->data_size);
        memcpy(parcel->offsets, pointer(from->data.ptr.offsets), from->offsets_size);
    }
    for (size_t i = 0; i < parcel->offset_count; i++) {
        struct flat_binder_object object;
        memcpy(&object, parcel->data + parcel->offsets[i], sizeof object);
        if (object.hdr.type == BINDER_TYPE_HANDLE)
            queue(exchange, BC_ACQUIRE, &object.handle);
    }
    queue(exchange, BC_FREE_BUFFER, &from->data.ptr.buffer);
}

bool binder_call(struct binder binder, uint32_t handle, uint32_t code, const struct parcel *call,
                 struct parcel *reply)
{
    struct exchange exchange = {.fd = binder.fd};
    struct binder_transaction_data transaction = {
        .target.handle = handle, .code = code, .flags = TF_ACCEPT_FDS};
    queue_parcel(&exchange, BC_TRANSACTION, transaction, call);
    if (next_event(&exchange, &transaction) != BR_REPLY)
        return false;
    take_parcel(&exchange, &transaction, reply);
    return talk(&exchange, 0) && !(transaction.flags & TF_STATUS_CODE);
}

void binder_serve(struct binder binder, binder_handler *handler, void *context)
{
    struct exchange exchange = {.fd = binder.fd};
    struct binder_transaction_data transaction;
    struct parcel call = {0};
    struct parcel reply = {0};
    queue(&exchange, BC_ENTER_LOOPER, "");
    for (uint32_t event; (event = next_event(&exchange, &transaction)) != 0;) {
        if (event != BR_TRANSACTION)
            continue;
        take_parcel(&exchange, &transaction, &call);
        reply.size = reply.offset_count = 0;
        int status = handler(context, transaction.code, &call, &reply);
        if (status != STATUS_OK)
            parcel_put_int(&reply, status);
        struct binder_transaction_data answer = {.flags = status ? TF_STATUS_CODE : 0};
        if (!(transaction.flags & TF_ONE_WAY))
            queue_parcel(&exchange, BC_REPLY, answer, &reply);
    }
}

uint32_t binder_find(struct binder binder, int api, const char *name)
{
    struct parcel call = {0};
    struct parcel reply = {0};
    parcel_put_header(&call, api, SERVICE_MANAGER_INTERFACE);
    parcel_put_string(&call, name);
    if (!binder_call(binder, 0, GET_SERVICE, &call, &reply))
        return 0;
    if (api >= 30)
        parcel_get_int(&reply);
    return parcel_get_object(&reply, BINDER_TYPE_HANDLE);
}
