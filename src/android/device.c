#include "android/device.h"

#include "dumps/getprop.h"

static void name_model(struct sm_device *device, struct sm_text properties)
{
    struct sm_text maker = sm_getprop_find(properties, "ro.product.manufacturer");
    struct sm_text model = sm_getprop_find(properties, "ro.product.model");
    char start[64];
    sm_text_copy((struct sm_text){model.data, SM_MIN(model.len, maker.len)}, start, sizeof start);
    if (!model.len)
        model = sm_text_of("Android device");
    if (sm_text_is_caseless(maker, start))
        sm_text_copy(model, device->model, sizeof device->model);
    else
        snprintf(device->model, sizeof device->model, "%.*s %.*s", SM_TEXT_ARGS(maker),
                 SM_TEXT_ARGS(model));
}

void sm_device_describe(struct sm_device *device, struct sm_text properties)
{
    name_model(device, properties);
    sm_text_copy(sm_getprop_find(properties, "ro.build.version.release"), device->release,
                 sizeof device->release);
    int64_t api = 0;
    sm_text_to_int(sm_getprop_find(properties, "ro.build.version.sdk"), &api);
    device->api = api > 0 && api < 10000 ? (int)api : 0;
    /* The list came with 64-bit phones, in Android 5. */
    struct sm_text abis = sm_getprop_find(properties, "ro.product.cpu.abilist");
    if (!abis.len)
        abis = sm_getprop_find(properties, "ro.product.cpu.abi");
    sm_text_copy(abis, device->abis, sizeof device->abis);
}

bool sm_device_open(struct sm_device *device, const char *server, const char *serial,
                    struct sm_error *err)
{
    struct sm_shell_result properties = {0};
    bool ok = sm_adb_open(&device->adb, server, serial, err) &&
              sm_adb_shell(&device->adb, "getprop", sm_after(SM_DEVICE_PATIENCE), &properties, err);
    sm_device_describe(device, sm_buffer_text(&properties.output));
    sm_buffer_destroy(&properties.output);
    return ok;
}

bool sm_device_run(const struct sm_device *device, const char *command, int64_t deadline,
                   struct sm_buffer *output, struct sm_error *err)
{
    struct sm_shell_result result = {0};
    bool ok = sm_adb_shell(&device->adb, command, deadline, &result, err);
    if (output)
        sm_buffer_append(output, result.output.data, result.output.len);
    if (ok && result.status != 0) {
        struct sm_text said = sm_text_trim(sm_buffer_text(&result.output));
        said.len = SM_MIN(said.len, (size_t)300);
        ok = sm_fail(err, "'%.80s' ended with status %d on the phone: %.*s", command, result.status,
                     SM_TEXT_ARGS(said));
    }
    sm_buffer_destroy(&result.output);
    return ok;
}

struct sm_device_info sm_device_info(const struct sm_device *device)
{
    return (struct sm_device_info){
        {"device", device->model, "android", device->release, "serial", device->adb.serial, NULL}};
}

void sm_device_write_info(const struct sm_device *device, struct sm_writer *writer)
{
    struct sm_device_info info = sm_device_info(device);
    for (const char *const *pair = info.pairs; *pair; pair += 2)
        sm_write_info(writer, pair[0], pair[1]);
}
