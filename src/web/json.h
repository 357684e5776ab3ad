#ifndef SM_WEB_JSON_H
#define SM_WEB_JSON_H

#include <yajl/yajl_tree.h>

#include "base/json_writer.h"
#include "scenario/secrets.h"

/* Reading the browser's messages. Any value may be NULL, and then has no members. */

/* NULL unless the text is JSON that nests at most 200 deep. Release with yajl_tree_free(). */
yajl_val sm_json_parse(const char *text);

/* `path` names members, apart by dots: "frameTree.frame.id". An empty path is the value itself. */
yajl_val sm_json_at(yajl_val value, const char *path);
const char *sm_json_string_at(yajl_val value, const char *path); /* "" unless it is a string */
double sm_json_number_at(yajl_val value, const char *path);      /* 0 unless it is a number */
bool sm_json_true_at(yajl_val value, const char *path);
bool sm_json_is_at(yajl_val value, const char *path, const char *string);

/* For SM_EACH; empty unless it is an array. */
struct sm_json_array {
    yajl_val *items;
    size_t count;
};
struct sm_json_array sm_json_array_at(yajl_val value, const char *path);

/* Takes a member out of an object, for the caller to free; NULL if there is none. */
yajl_val sm_json_take(yajl_val object, const char *key);

/* Appends a value as base/json_writer.h does. `secrets`, if not NULL, are blanked in strings. */
void sm_json_value(struct sm_buffer *out, const char *key, yajl_val value,
                   const struct sm_secrets *secrets);

#endif
