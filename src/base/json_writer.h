#ifndef SM_BASE_JSON_WRITER_H
#define SM_BASE_JSON_WRITER_H

#include "base/buffer.h"

/* Appends compact JSON, adding commas by itself. It needs libc alone, so the agent has it too.
 * `key` names an object's member; it is NULL inside an array and at the top. */

void sm_json_open(struct sm_buffer *out, const char *key, char bracket); /* '{' or '[' */
void sm_json_close(struct sm_buffer *out, char bracket);                 /* '}' or ']' */

void sm_json_string(struct sm_buffer *out, const char *key, const char *value);
void sm_json_text(struct sm_buffer *out, const char *key, struct sm_text value);
void sm_json_int(struct sm_buffer *out, const char *key, int64_t value);
void sm_json_number(struct sm_buffer *out, const char *key, double value); /* NaN is null */
void sm_json_bool(struct sm_buffer *out, const char *key, bool value);
void sm_json_raw(struct sm_buffer *out, const char *key, const char *json);

#endif
