#include "dumps/thermal.h"

#include <ctype.h>
#include <math.h>

#include "base/alloc.h"

/* A sensor that is absent or asleep reads 0, -273 or the like. */
static bool is_plausible(double celsius)
{
    return celsius > -30 && celsius < 150 && celsius != 0;
}

/* "Temperature{mValue=30.9, mType=0, mName=AP, mStatus=0}" */
static void read_temperature(struct sm_thermal *out, struct sm_text line)
{
    struct sm_text value;
    double celsius;
    if (!sm_text_cut(line, ",", &value, &line) || !sm_text_to_double(value, &celsius))
        return;
    int64_t type = sm_scan_count_after(line, "mType=");
    if (type == SM_ABSENT || type >= SM_SENSORS || !is_plausible(celsius))
        return;
    if (isnan(out->hottest_c[type]) || celsius > out->hottest_c[type])
        out->hottest_c[type] = celsius;
}

bool sm_thermal_next(struct sm_text *rest, struct sm_thermal *out)
{
    *out = (struct sm_thermal){.status = SM_ABSENT, .hottest_c = {NAN, NAN, NAN, NAN}};
    bool found = false;
    bool cached = false;
    bool had_current = false;
    struct sm_text line;
    for (struct sm_text ahead = *rest; sm_scan_line(&ahead, &line); *rest = ahead) {
        bool is_first_line = sm_text_skip(&line, "IsStatusOverride:");
        bool is_status = sm_text_skip(&line, "Thermal Status:");
        bool is_current = sm_text_starts(line, "Current temperatures from HAL");
        if ((found && (is_first_line || is_status)) || (had_current && is_current))
            break;
        if (is_first_line)
            out->overridden = sm_text_has(line, "true");
        if (is_status && sm_scan_count(line) <= 6)
            out->status = sm_scan_count(line);
        had_current |= is_current;
        cached = !is_current && (cached || sm_text_starts(line, "Cached temperatures"));
        out->no_hal |= sm_text_is(line, "HAL Ready: false");
        bool is_temperature = sm_text_skip(&line, "Temperature{mValue=");
        if (is_temperature && !cached)
            read_temperature(out, line);
        found |= is_status || is_current || is_temperature || out->no_hal;
    }
    if (out->no_hal && !out->overridden)
        out->status = SM_ABSENT;
    return found;
}

enum sm_sensor sm_thermal_zone_sensor(struct sm_text type)
{
    /* The first rows are zones that hold currents, voltages, limits or copies. */
    static const struct {
        const char *part;
        enum sm_sensor sensor;
    } parts[] = {
        {"ibat", SM_SENSORS},        {"vbat", SM_SENSORS},           {"bcl", SM_SENSORS},
        {"lvl", SM_SENSORS},         {"lowf", SM_SENSORS},           {"trip", SM_SENSORS},
        {"gpu", SM_SENSOR_GPU},      {"g3d", SM_SENSOR_GPU},         {"mali", SM_SENSOR_GPU},
        {"cpu", SM_SENSOR_CPU},      {"cluster", SM_SENSOR_CPU},     {"big", SM_SENSOR_CPU},
        {"little", SM_SENSOR_CPU},   {"soc_thermal", SM_SENSOR_CPU}, {"soc-thermal", SM_SENSOR_CPU},
        {"batt", SM_SENSOR_BATTERY}, {"skin", SM_SENSOR_SKIN},       {"shell", SM_SENSOR_SKIN},
    };
    char name[64];
    sm_text_copy(type, name, sizeof name);
    for (char *c = name; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    for (size_t i = 0; i < SM_COUNT(parts); i++)
        if (strstr(name, parts[i].part))
            return parts[i].sensor;
    return SM_SENSORS;
}

bool sm_thermal_zone_parse(struct sm_text temp, double *celsius)
{
    int64_t raw;
    if (!sm_text_to_int(temp, &raw))
        return false;
    int64_t size = raw < 0 ? -raw : raw;
    double value = (double)raw / (size >= 1500 ? 1000 : size >= 150 ? 10 : 1);
    if (!is_plausible(value))
        return false;
    *celsius = value;
    return true;
}
