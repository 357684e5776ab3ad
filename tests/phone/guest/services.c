/* Puts the services on binder. Each has a descriptor of its own, so that it can die alone. */
#include "services.h"

#include <fcntl.h>
#include <unistd.h>

enum { MAX_ARGS = 24, MAX_ARG_BYTES = 1024, CURRENT_NOW_PROPERTY = 2 };

struct service {
    const char *name;
    void (*dump)(FILE *out, struct args args);
    int (*call)(uint32_t code, struct parcel *call, struct parcel *reply);
    int since_api;
    bool alive, hangs;
    struct binder binder;
};

static void print_file(FILE *out, const char *path)
{
    char text[4096];
    int fd = must(open(path, O_RDONLY | O_CLOEXEC), path);
    fwrite(text, 1, (size_t)must(read(fd, text, sizeof text), path), out);
    close(fd);
}

static void dump_battery(FILE *out, struct args args)
{
    if (args.count > 0 && !same(arg(args, 0), "-a"))
        note_state_change("battery", args);
    else
        print_file(out, "/run/phone/battery");
}

static void dump_thermal(FILE *out, struct args args)
{
    (void)args;
    print_file(out, "/run/phone/thermalservice");
}

static int call_battery_properties(uint32_t code, struct parcel *call, struct parcel *reply)
{
    if (code != (world.api >= 29 ? 1 : 3))
        return STATUS_UNKNOWN_CALL;
    if (!parcel_check_header(call, world.api, "android.os.IBatteryPropertiesRegistrar"))
        return STATUS_DENIED;
    bool known = parcel_get_int(call) == CURRENT_NOW_PROPERTY;
    parcel_put_int(reply, 0);
    parcel_put_int(reply, known ? STATUS_OK : STATUS_BAD_VALUE);
    parcel_put_int(reply, 1);
    parcel_put_long(reply, known ? world.current_ua : INT64_MIN);
    return STATUS_OK;
}

static struct service services[] = {
    {.name = "SurfaceFlinger", .dump = dump_surfaceflinger},
    {.name = "activity", .dump = dump_activity},
    {.name = "battery", .dump = dump_battery},
    {.name = "batteryproperties", .call = call_battery_properties, .since_api = 21},
    {.name = "connectivity", .dump = dump_connectivity},
    {.name = "display", .dump = dump_display, .since_api = 17},
    {.name = "gfxinfo", .dump = dump_gfxinfo},
    {.name = "input", .dump = dump_input, .since_api = 16},
    {.name = "meminfo", .dump = dump_meminfo},
    {.name = "netstats", .dump = dump_netstats, .call = call_netstats},
    {.name = "package", .dump = dump_package},
    {.name = "power", .dump = dump_power},
    {.name = "thermalservice", .dump = dump_thermal, .since_api = 29},
    {.name = "window", .dump = dump_window},
    {.name = COMMAND_SERVICE},
};

/* Output is gathered under the lock and written without it: a full pipe must block no one else.
 * Each thread keeps its streams, as mapping memory is costly under emulation. */
struct output {
    int fd;
    FILE *stream;
    char *text;
    size_t size;
};

static void open_output(struct output *output, struct parcel *call)
{
    output->fd = (int)parcel_get_object(call, BINDER_TYPE_FD);
    if (call->bad)
        output->fd = -1;
    if (!output->stream)
        output->stream = open_memstream(&output->text, &output->size);
}

static void close_output(struct output *output)
{
    fflush(output->stream);
    write_all(output->fd, output->text, (size_t)ftell(output->stream));
    close(output->fd);
    rewind(output->stream);
}

struct arg_storage {
    char text[MAX_ARGS][MAX_ARG_BYTES];
    char *values[MAX_ARGS];
};

static struct args get_args(struct parcel *call, struct arg_storage *storage)
{
    int count = parcel_get_int(call);
    call->bad |= count < 0 || count > MAX_ARGS;
    for (int i = 0; i < count && !call->bad; i++) {
        storage->values[i] = storage->text[i];
        parcel_get_string(call, storage->text[i], MAX_ARG_BYTES);
    }
    return (struct args){call->bad ? 0 : count, storage->values};
}

static int serve_dump(struct service *service, struct parcel *call)
{
    static _Thread_local struct output out;
    struct arg_storage storage;
    open_output(&out, call);
    struct args args = get_args(call, &storage);
    world_lock();
    note_dump(service->name, args);
    while (service->hangs)
        world_sleep_until(now_ns() + 50 * MS);
    if (!call->bad && service->dump)
        service->dump(out.stream, args);
    world_unlock();
    close_output(&out);
    return call->bad ? STATUS_BAD_VALUE : STATUS_OK;
}

static int serve_command(struct parcel *call, struct parcel *reply)
{
    static _Thread_local struct output out;
    static _Thread_local struct output err;
    struct arg_storage storage;
    open_output(&out, call);
    open_output(&err, call);
    struct command command = {get_args(call, &storage), out.stream, err.stream};
    world_lock();
    parcel_put_int(reply, run_shell_command(command));
    world_unlock();
    close_output(&out);
    close_output(&err);
    return STATUS_OK;
}

static int handle_call(void *context, uint32_t code, struct parcel *call, struct parcel *reply)
{
    struct service *service = context;
    if (code == DUMP_TRANSACTION)
        return serve_dump(service, call);
    if (code == RUN_COMMAND)
        return serve_command(call, reply);
    world_lock();
    int status = service->call ? service->call(code, call, reply) : STATUS_UNKNOWN_CALL;
    world_unlock();
    return status;
}

static void *serve(void *context)
{
    struct service *service = context;
    binder_serve(service->binder, handle_call, service);
    return NULL;
}

static void publish(const struct service *service)
{
    struct parcel call = {0};
    struct parcel reply = {0};
    parcel_put_header(&call, world.api, SERVICE_MANAGER_INTERFACE);
    parcel_put_string(&call, service->name);
    if (service->alive)
        parcel_put_object(&call, BINDER_TYPE_BINDER, 1);
    while (!binder_call(service->binder, 0, SET_SERVICE, &call, &reply))
        sleep_until(now_ns() + 2 * MS); /* servicemanager is still starting */
}

static void start(struct service *service)
{
    service->alive = true;
    service->binder = binder_open();
    publish(service);
    /* Commands wait for launches, so several may be under way. */
    for (int threads = same(service->name, COMMAND_SERVICE) ? 4 : 2; threads > 0; threads--)
        start_thread(serve, service);
}

void services_start(void)
{
    spawn_self((char *[]){"servicemanager", NULL}, NULL, 0);
    FILE *list = fopen(SERVICE_LIST, "we");
    must(list ? 0 : -1, SERVICE_LIST);
    for (struct service *service = services; service < services + COUNT(services); service++) {
        if (world.api < service->since_api)
            continue;
        start(service);
        if (service->dump || service->call)
            fprintf(list, "  %s\n", service->name);
    }
    fclose(list);
}

static struct service *service_named(const char *name)
{
    for (size_t i = 0; i < COUNT(services); i++)
        if (same(services[i].name, name))
            return &services[i];
    die("test phone: there is no service '%s'", name);
}

void hang_service(const char *name)
{
    service_named(name)->hangs = true;
}

void kill_service(const char *name)
{
    struct service *service = service_named(name);
    if (!service->alive)
        return;
    service->alive = false;
    publish(service);
    binder_kill(service->binder);
}

void restore_service(const char *name)
{
    struct service *service = service_named(name);
    service->hangs = false;
    if (!service->alive)
        start(service);
}
