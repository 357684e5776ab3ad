#include "dumps/battery.h"

#include <math.h>

enum field { LEVEL, SCALE, TEMPERATURE, VOLTAGE, STATUS, CHARGE, FIELDS };

#define UNSET INT64_MIN

/* FIELDS unless the line is just a label and a number. History lines hold several of each. */
static enum field read_field(struct sm_text line, int64_t *value)
{
    static const char *const labels[FIELDS] = {
        "level:", "scale:", "temperature:", "voltage:", "status:", "Charge counter:"};
    for (enum field field = 0; field < FIELDS; field++)
        if (sm_text_skip(&line, labels[field]))
            return sm_text_to_int(line, value) ? field : FIELDS;
    return FIELDS;
}

static void read_flags(struct sm_battery *out, struct sm_text line)
{
    out->plugged |= sm_text_ends(line, " powered: true");
    out->missing |= sm_text_is(line, "present: false");
    out->frozen |= sm_text_starts(line, "(UPDATES STOPPED");
}

static int64_t count_of(int64_t value)
{
    return value >= 0 && value <= SM_SCAN_MAX ? value : SM_ABSENT;
}

static void convert(const int64_t fields[FIELDS], struct sm_battery *out)
{
    int64_t scale = fields[SCALE] > 0 ? fields[SCALE] : 100;
    bool has_level = fields[LEVEL] >= 0 && fields[LEVEL] <= scale;
    out->level_pct = has_level ? (double)fields[LEVEL] * 100 / (double)scale : NAN;
    bool has_temperature = fields[TEMPERATURE] > -1000 && fields[TEMPERATURE] < 2000;
    out->temperature_c = has_temperature ? (double)fields[TEMPERATURE] / 10 : NAN;
    out->voltage_mv = count_of(fields[VOLTAGE]);
    out->status = count_of(fields[STATUS]);
    out->charge_uah = count_of(fields[CHARGE]);
}

bool sm_battery_next(struct sm_text *rest, struct sm_battery *out)
{
    *out = (struct sm_battery){0};
    int64_t fields[FIELDS] = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET};
    bool titled = false;
    bool found = false;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        int64_t value;
        enum field field = read_field(line, &value);
        bool repeated = field != FIELDS && fields[field] != UNSET;
        bool is_title = sm_text_starts(line, "Current Battery Service state");
        /* Without titles, as after grep, a field that comes twice begins the next dump. */
        if (found && (is_title || (repeated && !titled)))
            break;
        titled |= is_title;
        if (field != FIELDS && (!repeated || !found))
            fields[field] = value;
        found |= field == LEVEL || field == TEMPERATURE;
        read_flags(out, line);
    }
    convert(fields, out);
    return found;
}
