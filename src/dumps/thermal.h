#ifndef SM_DUMPS_THERMAL_H
#define SM_DUMPS_THERMAL_H

#include "dumps/scan.h"

/* `dumpsys thermalservice` */

/* In the order of Android's mType. */
enum sm_sensor { SM_SENSOR_CPU, SM_SENSOR_GPU, SM_SENSOR_BATTERY, SM_SENSOR_SKIN, SM_SENSORS };

struct sm_thermal {
    int64_t status;               /* 0 none to 6 shutdown; SM_ABSENT if absent */
    double hottest_c[SM_SENSORS]; /* current readings, never cached ones; NAN if there is none */
    bool no_hal;                  /* "HAL Ready: false": there is no status either */
    bool overridden;              /* a tool has set the status */
};

/* Takes the next dump off *rest. False if nothing of thermalservice is left. */
bool sm_thermal_next(struct sm_text *rest, struct sm_thermal *out);

/* /sys/class/thermal/thermal_zoneN: what its `type` says that it measures, else SM_SENSORS. */
enum sm_sensor sm_thermal_zone_sensor(struct sm_text type);
/* Its `temp`, in degrees, tenths or thousandths. False unless that is a plausible temperature. */
bool sm_thermal_zone_parse(struct sm_text temp, double *celsius);

#endif
