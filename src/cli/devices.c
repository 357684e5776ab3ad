#include "adb/choose.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "cli/phone.h"

/* A ready phone says more about itself than adb knows; if it does not answer, adb's word stands. */
static struct sm_device describe(const struct sm_adb_listing *phone, const char *server)
{
    struct sm_device device;
    struct sm_error ignored;
    if (!sm_adb_state_advice(phone->state) &&
        sm_device_open(&device, server, phone->serial, &ignored))
        return device;
    device = (struct sm_device){0};
    sm_text_copy(sm_text_of(phone->model), device.model, sizeof device.model);
    return device;
}

static void put_json(struct sm_buffer *out, const struct sm_adb_listing *phone,
                     const struct sm_device *device)
{
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "serial", phone->serial);
    sm_json_string(out, "state", phone->state);
    if (*device->model)
        sm_json_string(out, "model", device->model);
    if (device->api) {
        sm_json_string(out, "android", device->release);
        sm_json_int(out, "api", device->api);
        sm_json_string(out, "abis", device->abis);
    }
    if (sm_adb_state_advice(phone->state))
        sm_json_string(out, "advice", sm_adb_state_advice(phone->state));
    sm_json_close(out, '}');
}

static void put_line(struct sm_buffer *out, const struct sm_adb_listing *phone,
                     const struct sm_device *device, int serial_width)
{
    struct sm_buffer line = {0};
    const char *advice = sm_adb_state_advice(phone->state);
    sm_buffer_printf(&line, "%-*s  %-12s  %s", serial_width, phone->serial,
                     advice ? phone->state : "ready", advice ? advice : device->model);
    if (device->api)
        sm_buffer_printf(&line, ", Android %s (API %d), %.*s", device->release, device->api,
                         (int)strcspn(device->abis, ","), device->abis);
    sm_escape_terminal(out, sm_buffer_text(&line));
    sm_buffer_char(out, '\n');
    sm_buffer_destroy(&line);
}

static bool print(const struct sm_adb_listings *phones, const char *server, bool json,
                  struct sm_error *err)
{
    int serial_width = 0;
    SM_EACH (phone, phones)
        serial_width = SM_MAX(serial_width, (int)strlen(phone->serial));
    struct sm_buffer out = {0};
    if (json)
        sm_json_open(&out, NULL, '[');
    SM_EACH (phone, phones) {
        struct sm_device device = describe(phone, server);
        if (json)
            put_json(&out, phone, &device);
        else
            put_line(&out, phone, &device, serial_width);
    }
    if (json)
        sm_buffer_puts(&out, "]\n");
    if (!phones->count)
        sm_say(SM_ADB_NO_PHONE);
    bool ok = sm_file_write(NULL, sm_buffer_text(&out), err);
    sm_buffer_destroy(&out);
    return ok;
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    const char *address = sm_args_text(args, "adb-server", NULL);
    struct sm_adb_server server;
    struct sm_adb_listings phones = {0};
    bool ok = sm_adb_server_locate(&server, address, err) && sm_adb_list(&server, &phones, err) &&
              print(&phones, address, sm_args_has(args, "json"), err);
    sm_vector_destroy(&phones);
    return ok;
}

static const struct sm_option options[] = {
    {"json", 0, SM_OPTION_FLAG, NULL, "Print the list as JSON"},
    {0},
};

const struct sm_command sm_command_devices = {
    .name = "devices",
    .summary = "List the attached phones",
    .description = "Lists the phones that adb knows: the serial to give to -s, the model and the "
                   "Android version, or what to do about a phone that is not ready.",
    .examples = "silkmeter devices\n"
                "silkmeter devices --adb-server lab-pc:5037 --json\n",
    .options = {options, sm_adb_server_options},
    .run = run,
};
