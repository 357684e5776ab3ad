/* The context manager. It answers only the look-up header of the profile's API level. */
#include "binder.h"
#include "programs.h"

#include <stdio.h>
#include <sys/ioctl.h>

enum { SYSTEM_STABILITY = 12 };

struct registry {
    int api;
    size_t count;
    struct entry {
        char name[256];
        uint32_t handle;
    } entries[32];
};

static struct entry *find(struct registry *registry, const char *name)
{
    for (size_t i = 0; i < registry->count; i++)
        if (same(registry->entries[i].name, name))
            return &registry->entries[i];
    return NULL;
}

/* A call without an object withdraws the service. */
static int set_service(struct registry *registry, const char *name, struct parcel *call)
{
    struct entry *entry = find(registry, name);
    if (!entry && registry->count == COUNT(registry->entries))
        return STATUS_BAD_VALUE;
    if (!entry)
        entry = &registry->entries[registry->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->handle = parcel_get_object(call, BINDER_TYPE_HANDLE);
    return STATUS_OK;
}

static void put_service(struct parcel *reply, int api, uint32_t handle)
{
    if (api >= 30)
        parcel_put_int(reply, 0);
    if (handle) {
        parcel_put_object(reply, BINDER_TYPE_HANDLE, handle);
    } else if (api >= 30) {
        parcel_put_object(reply, BINDER_TYPE_BINDER, 0);
        reply->offset_count = 0; /* a null object is not listed */
    } else {
        parcel_put_int(reply, 0);
    }
    if (api >= 30)
        parcel_put_int(reply, handle ? SYSTEM_STABILITY : 0);
}

static int handle_call(void *context, uint32_t code, struct parcel *call, struct parcel *reply)
{
    struct registry *registry = context;
    if (!parcel_check_header(call, registry->api, SERVICE_MANAGER_INTERFACE))
        return STATUS_DENIED;
    char name[256];
    parcel_get_string(call, name, sizeof name);
    if (call->bad)
        return STATUS_BAD_VALUE;
    if (code == SET_SERVICE)
        return set_service(registry, name, call);
    if (code != GET_SERVICE && (code != CHECK_SERVICE || registry->api >= 35))
        return STATUS_UNKNOWN_CALL;
    const struct entry *entry = find(registry, name);
    put_service(reply, registry->api, entry ? entry->handle : 0);
    return STATUS_OK;
}

int servicemanager_main(struct args args)
{
    (void)args;
    static struct registry registry;
    registry.api = api_level();
    struct binder binder = binder_open();
    /* The driver lets go of the previous manager a moment after its death. */
    while (ioctl(binder.fd, BINDER_SET_CONTEXT_MGR, 0) < 0)
        sleep_until(now_ns() + 2 * MS);
    binder_serve(binder, handle_call, &registry);
    return 1;
}
