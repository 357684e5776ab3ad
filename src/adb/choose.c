#include "adb/choose.h"

const char *sm_adb_state_advice(const char *state)
{
    static const struct {
        const char *state, *advice;
    } table[] = {
        {"device", NULL},
        {"unauthorized", "Unlock it and accept the prompt 'Allow USB debugging?'."},
        {"offline", "Plug it in again, or run 'adb reconnect offline'."},
        {"authorizing", "Try again in a moment."},
        {"connecting", "Try again in a moment."},
        {"detached", "Run 'adb attach'."},
        {"no permissions", "Install Android's udev rules, join the group plugdev and plug it in "
                           "again."},
    };
    for (size_t i = 0; i < SM_COUNT(table); i++)
        if (strcmp(table[i].state, state) == 0)
            return table[i].advice;
    return "Start Android on it.";
}

static void fail_to_choose(const struct sm_adb_listings *phones, const char *serial,
                           struct sm_error *err)
{
    struct sm_buffer names = {0};
    SM_EACH (phone, phones) {
        const char *detail = sm_adb_state_advice(phone->state) ? phone->state : phone->model;
        sm_buffer_printf(&names, "%s%s", names.len ? ", " : "", phone->serial);
        if (*detail)
            sm_buffer_printf(&names, " (%s)", detail);
    }
    if (serial)
        sm_fail(err,
                "No phone has the serial %s. Give -s or ANDROID_SERIAL one of those attached: %s.",
                serial, sm_buffer_str(&names));
    else
        sm_fail_input(err, "%zu phones are attached. Choose with -s SERIAL or ANDROID_SERIAL: %s.",
                      phones->count, sm_buffer_str(&names));
    sm_buffer_destroy(&names);
}

const struct sm_adb_listing *sm_adb_choose(const struct sm_adb_listings *phones, const char *serial,
                                           struct sm_error *err)
{
    if (!phones->count) {
        sm_fail(err, SM_ADB_NO_PHONE);
        return NULL;
    }
    const struct sm_adb_listing *chosen = !serial && phones->count == 1 ? phones->items : NULL;
    SM_EACH (phone, phones)
        if (serial && strcmp(phone->serial, serial) == 0)
            chosen = phone;
    if (!chosen) {
        fail_to_choose(phones, serial, err);
        return NULL;
    }
    const char *advice = sm_adb_state_advice(chosen->state);
    if (advice)
        sm_fail(err, "adb lists the phone %s as '%s'. %s", chosen->serial, chosen->state, advice);
    return advice ? NULL : chosen;
}
