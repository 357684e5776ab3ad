/* Temperatures from the thermal service, and from the kernel's zones where that has none. */
#include <math.h>

#include "agent/worker.h"
#include "dumps/records.h"

#define ZONES "/sys/class/thermal"

/* A phone may have a hundred zones, and some take a while to answer. */
enum { ZONES_MAX = 128, ZONES_PER_SENSOR = 12, ABSENT_IN_A_ROW = 4 };

struct zone {
    int fd;
    enum sm_sensor sensor;
};

struct zones {
    struct zone *items;
    size_t count, capacity;
    bool searched;
};

static void find_zones(struct zones *zones)
{
    int found[SM_SENSORS] = {0};
    zones->searched = true;
    for (int i = 0, absent = 0; i < ZONES_MAX && absent < ABSENT_IN_A_ROW; i++) {
        char room[64];
        struct sm_text type = sm_read_path(room, sizeof room, ZONES "/thermal_zone%d/type", i);
        absent = type.len ? 0 : absent + 1;
        struct zone zone = {-1, sm_thermal_zone_sensor(sm_text_trim(type))};
        if (zone.sensor == SM_SENSORS || zone.sensor == SM_SENSOR_BATTERY ||
            found[zone.sensor]++ >= ZONES_PER_SENSOR)
            continue;
        zone.fd = sm_open_path(ZONES "/thermal_zone%d/temp", i);
        if (zone.fd >= 0)
            sm_vector_push(zones, zone);
    }
}

/* Fills in the sensors that the service lacks. True if there were any. */
static bool read_zones(struct zones *zones, struct sm_thermal *thermal)
{
    const struct sm_thermal from_service = *thermal;
    bool any = false;
    if (!zones->searched)
        find_zones(zones);
    SM_EACH (zone, zones) {
        char room[32];
        double celsius;
        if (!isnan(from_service.hottest_c[zone->sensor]) ||
            !sm_thermal_zone_parse(sm_reread(zone->fd, room, sizeof room), &celsius))
            continue;
        if (!(thermal->hottest_c[zone->sensor] > celsius))
            thermal->hottest_c[zone->sensor] = celsius;
        any = true;
    }
    return any;
}

static bool has_temperature(const struct sm_thermal *thermal)
{
    return !isnan(thermal->hottest_c[SM_SENSOR_CPU]) || !isnan(thermal->hottest_c[SM_SENSOR_GPU]) ||
           !isnan(thermal->hottest_c[SM_SENSOR_SKIN]);
}

static void sample(struct sm_worker *worker, struct zones *zones, bool *has_service)
{
    struct sm_thermal thermal = {SM_ABSENT, {NAN, NAN, NAN, NAN}};
    struct sm_text text;
    bool answered = *has_service &&
                    sm_services_dump(&worker->services, SM_WORDS("thermalservice"), &text) &&
                    sm_thermal_next(&text, &thermal);
    /* Where each try starts a program, a phone without the service is not asked again. */
    *has_service = answered || (*has_service && !worker->services.spawned);
    bool from_service = has_temperature(&thermal);
    bool from_zones = read_zones(zones, &thermal);
    sm_records_thermal(&worker->lines, worker->t, &thermal, false);

    if (thermal.status == SM_ABSENT)
        sm_worker_missing(worker, "thermal_status", "%s; watch the temperatures and CPU clocks",
                          answered ? "this phone's thermal service has no sensors behind it"
                                   : "no thermal service answers, as before Android 10");
    if (from_service || from_zones) {
        sm_worker_info(worker, "thermal_source", from_service ? "thermalservice" : "thermal zones");
        sm_worker_probed(worker, "thermal", sm_worker_costly_period(worker),
                         from_service ? "thermalservice" : ZONES);
    }
}

void sm_thermal_run(struct sm_worker *worker)
{
    struct zones zones = {0};
    bool has_service = true;
    sm_worker_missing(worker, "thermal",
                      "this phone does not let adb read that sensor; see battery_temp_c");
    do
        sample(worker, &zones, &has_service);
    while (sm_worker_wait(worker, sm_worker_costly_period(worker)));
    SM_EACH (zone, &zones)
        sm_close_fd(&zone->fd);
    sm_vector_destroy(&zones);
}
