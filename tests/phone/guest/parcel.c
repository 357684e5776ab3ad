#include "binder.h"

#include <string.h>

enum { SYSTEM_PARTITION = 0x53595354, NO_WORK_SOURCE = -1 };

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static void put(struct parcel *parcel, const void *data, size_t size)
{
    if (parcel->size + padded(size) > sizeof parcel->data)
        die("test phone: the arguments are too long");
    memcpy(parcel->data + parcel->size, data, size);
    parcel->size += padded(size);
}

static void get(struct parcel *parcel, void *data, size_t size)
{
    parcel->bad |= parcel->position + padded(size) > parcel->size;
    if (parcel->bad)
        return;
    memcpy(data, parcel->data + parcel->position, size);
    parcel->position += padded(size);
}

void parcel_put_int(struct parcel *parcel, int32_t value)
{
    put(parcel, &value, sizeof value);
}

void parcel_put_long(struct parcel *parcel, int64_t value)
{
    put(parcel, &value, sizeof value);
}

void parcel_put_string(struct parcel *parcel, const char *text)
{
    uint16_t units[1024];
    size_t count = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (count + 1 == COUNT(units))
            die("test phone: an argument is too long");
        if ((*byte & 0xc0) == 0x80 && count > 0)
            units[count - 1] = (uint16_t)(units[count - 1] << 6 | (*byte & 0x3f));
        else
            units[count++] = *byte < 0x80 ? *byte : *byte & (*byte < 0xe0 ? 0x1f : 0x0f);
    }
    units[count] = 0;
    parcel_put_int(parcel, (int32_t)count);
    put(parcel, units, (count + 1) * sizeof units[0]);
}

void parcel_put_object(struct parcel *parcel, uint32_t type, uint32_t value)
{
    struct flat_binder_object object = {.hdr.type = type, .binder = value};
    if (type == BINDER_TYPE_BINDER)
        object.flags = FLAT_BINDER_FLAG_ACCEPTS_FDS;
    parcel->offsets[parcel->offset_count++] = parcel->size;
    put(parcel, &object, sizeof object);
}

void parcel_put_header(struct parcel *parcel, int api, const char *interface)
{
    parcel_put_int(parcel, 0);
    if (api >= 29)
        parcel_put_int(parcel, NO_WORK_SOURCE);
    if (api >= 30)
        parcel_put_int(parcel, SYSTEM_PARTITION);
    parcel_put_string(parcel, interface);
}

int32_t parcel_get_int(struct parcel *parcel)
{
    int32_t value = 0;
    get(parcel, &value, sizeof value);
    return value;
}

static char *put_utf8(char *text, unsigned unit)
{
    if (unit >= 0x800) {
        *text++ = (char)(0xe0 | unit >> 12);
        *text++ = (char)(0x80 | (unit >> 6 & 0x3f));
    } else if (unit >= 0x80) {
        *text++ = (char)(0xc0 | unit >> 6);
    }
    *text++ = (char)(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
    return text;
}

void parcel_get_string(struct parcel *parcel, char *text, size_t capacity)
{
    uint16_t units[1024] = {0};
    size_t count = (uint32_t)parcel_get_int(parcel);
    parcel->bad |= count >= COUNT(units) || count * 3 >= capacity;
    get(parcel, units, (count + 1) * sizeof units[0]);
    parcel->bad = parcel->bad || units[count] != 0;
    for (size_t i = 0; !parcel->bad && i < count; i++)
        text = put_utf8(text, units[i]);
    *text = '\0';
}

uint32_t parcel_get_object(struct parcel *parcel, uint32_t type)
{
    bool listed = false;
    for (size_t i = 0; i < parcel->offset_count; i++)
        listed |= parcel->offsets[i] == parcel->position;
    struct flat_binder_object object = {0};
    get(parcel, &object, sizeof object);
    parcel->bad |= !listed || object.hdr.type != type;
    return parcel->bad ? 0 : object.handle;
}

bool parcel_check_header(struct parcel *parcel, int api, const char *interface)
{
    parcel_get_int(parcel);
    if (api >= 29)
        parcel_get_int(parcel);
    if (api >= 30 && parcel_get_int(parcel) != SYSTEM_PARTITION)
        return false;
    char name[256];
    parcel_get_string(parcel, name, sizeof name);
    return same(name, interface);
}
