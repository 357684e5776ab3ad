/* The battery's level and temperature, and the power that it gives. */
#include <math.h>

#include "agent/worker.h"
#include "dumps/records.h"

#define CURRENT_FILE "/sys/class/power_supply/battery/current_now"

/* A phone that is awake draws more than 10 mA and less than 10 A. */
enum { SMALLEST_MICROAMPS = 10000, LARGEST_MICROAMPS = 10000000 };
/* Some phones give whole volts, which is too coarse. */
enum { SMALLEST_MILLIVOLTS = 2000, LARGEST_MILLIVOLTS = 20000 };

static bool ask_current(struct sm_worker *worker, int64_t *out)
{
    enum { CURRENT_NOW = 2 };
    /* Android 10 removed the two methods that came before getProperty. */
    struct sm_method get_property = {"batteryproperties", "android.os.IBatteryPropertiesRegistrar",
                                     sm_binder_header() == SM_HEADER_POLICY ? 3 : 1};
    struct sm_text reply;
    uint64_t status, present, value;
    if (!sm_services_call(&worker->services, &get_property, (int32_t[]){CURRENT_NOW}, 1, &reply) ||
        !sm_wire_next(&reply, 4, &status) || status || !sm_wire_next(&reply, 4, &present) ||
        !present || !sm_wire_next(&reply, sizeof value, &value))
        return false;
    *out = (int64_t)value;
    return true;
}

/* Drivers disagree on the sign, and on the unit. NAN if the value is no current. */
static double amps_of(int64_t value)
{
    double size = fabs((double)value);
    if (size == 0 || size > LARGEST_MICROAMPS)
        return NAN;
    return size < SMALLEST_MICROAMPS ? size / 1e3 : size / 1e6;
}

static void sample_power(struct sm_worker *worker, const struct sm_battery *battery)
{
    char room[32];
    int64_t current = 0;
    bool by_service = ask_current(worker, &current) && !isnan(amps_of(current));
    if (!by_service)
        sm_text_to_int(sm_read_path(room, sizeof room, CURRENT_FILE), &current);
    double milliwatts = amps_of(current) * (double)battery->voltage_mv;
    if (isnan(milliwatts) || battery->voltage_mv < SMALLEST_MILLIVOLTS ||
        battery->voltage_mv > LARGEST_MILLIVOLTS) {
        sm_worker_missing(worker, "power_mw",
                          "this phone does not tell adb its battery's current and voltage; compare "
                          "battery_level_pct over a long run");
        return;
    }
    sm_worker_values(
        worker, SM_RECORD_SAMPLE, "battery",
        (struct sm_values)SM_VALUES({"power_mw", (double)(int64_t)(milliwatts + 0.5)}));
    sm_worker_probed(worker, "power", sm_worker_costly_period(worker),
                     by_service ? "batteryproperties getProperty" : CURRENT_FILE);
}

static const char *why_no_power(const struct sm_battery *battery)
{
    if (battery->missing)
        return "the device has no battery";
    if (battery->frozen)
        return "another tool has frozen the battery's readings; undo that with `adb shell dumpsys "
               "battery reset`";
    if (battery->plugged)
        return "the phone is charging, so its battery does not show what it uses; record with "
               "--detach or over Wi-Fi, and pull the cable";
    return NULL;
}

void sm_battery_run(struct sm_worker *worker)
{
    int64_t period = sm_worker_costly_period(worker);
    bool had_power = false;
    do {
        struct sm_text text;
        struct sm_battery battery;
        if (!sm_worker_dump(worker, "battery", SM_WORDS("battery"), &text))
            continue;
        if (!sm_battery_next(&text, &battery)) {
            sm_worker_missing(worker, "battery",
                              "`dumpsys battery` gives no figures on this phone");
            continue;
        }
        sm_records_battery(&worker->lines, worker->t, &battery);
        sm_worker_probed(worker, "battery", period, "battery");
        const char *reason = why_no_power(&battery);
        if (reason)
            sm_worker_missing(worker, "power_mw", "%s", reason);
        else
            sample_power(worker, &battery);
        /* The last reading must not hold on while the phone charges. */
        if (reason && had_power)
            sm_record_encode(&worker->lines,
                             &(struct sm_record){SM_RECORD_EXIT, worker->t, .sample = {"battery"}});
        had_power = !reason;
    } while (sm_worker_wait(worker, period));
}
