#include "base/json_writer.h"

#include <math.h>

#include "base/escape.h"

static void begin_value(struct sm_buffer *out, const char *key)
{
    if (out->len && !strchr("{[:,\n", out->data[out->len - 1]))
        sm_buffer_char(out, ',');
    if (key) {
        sm_escape_json(out, sm_text_of(key));
        sm_buffer_char(out, ':');
    }
}

void sm_json_open(struct sm_buffer *out, const char *key, char bracket)
{
    begin_value(out, key);
    sm_buffer_char(out, bracket);
}

void sm_json_close(struct sm_buffer *out, char bracket)
{
    sm_buffer_char(out, bracket);
}

void sm_json_string(struct sm_buffer *out, const char *key, const char *value)
{
    sm_json_text(out, key, sm_text_of(value));
}

void sm_json_text(struct sm_buffer *out, const char *key, struct sm_text value)
{
    begin_value(out, key);
    sm_escape_json(out, value);
}

void sm_json_int(struct sm_buffer *out, const char *key, int64_t value)
{
    begin_value(out, key);
    sm_buffer_int(out, value);
}

void sm_json_number(struct sm_buffer *out, const char *key, double value)
{
    begin_value(out, key);
    if (!isfinite(value))
        sm_buffer_puts(out, "null");
    else if (value > -1e18 && value < 1e18 && value == (double)(int64_t)value)
        sm_buffer_int(out, (int64_t)value);
    else
        sm_buffer_printf(out, "%.15g", value);
}

void sm_json_bool(struct sm_buffer *out, const char *key, bool value)
{
    sm_json_raw(out, key, value ? "true" : "false");
}

void sm_json_raw(struct sm_buffer *out, const char *key, const char *json)
{
    begin_value(out, key);
    sm_buffer_puts(out, json);
}
