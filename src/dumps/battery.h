#ifndef SM_DUMPS_BATTERY_H
#define SM_DUMPS_BATTERY_H

#include "dumps/scan.h"

/* `dumpsys battery`: the standard block, never a vendor's block or history. */

struct sm_battery {
    double level_pct, temperature_c;        /* NAN if absent */
    int64_t voltage_mv, status, charge_uah; /* SM_ABSENT if absent */
    bool plugged;
    bool missing; /* "present: false": the figures describe no battery */
    bool frozen;  /* "UPDATES STOPPED": a tool has overridden the figures */
};

/* Takes the next dump off *rest. False if none has a level or a temperature. */
bool sm_battery_next(struct sm_text *rest, struct sm_battery *out);

#endif
