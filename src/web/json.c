#include "web/json.h"

enum { DEPTH_MAX = 200 };

/* yajl frees a tree, and we write one, by recursion. */
static bool is_shallow(const char *text)
{
    int depth = 0;
    for (; *text && depth <= DEPTH_MAX; text++) {
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        if (*text != '"')
            continue;
        for (text++; *(text += strcspn(text, "\"\\")) == '\\' && text[1];)
            text += 2;
        if (!*text)
            break;
    }
    return depth <= DEPTH_MAX;
}

yajl_val sm_json_parse(const char *text)
{
    return is_shallow(text) ? yajl_tree_parse(text, NULL, 0) : NULL;
}

static yajl_val *place_of(yajl_val object, struct sm_text key)
{
    for (size_t i = 0; YAJL_IS_OBJECT(object) && i < object->u.object.len; i++)
        if (sm_text_is(key, object->u.object.keys[i]))
            return &object->u.object.values[i];
    return NULL;
}

yajl_val sm_json_at(yajl_val value, const char *path)
{
    while (*path && value) {
        size_t len = strcspn(path, ".");
        yajl_val *place = place_of(value, (struct sm_text){path, len});
        value = place ? *place : NULL;
        path += len + (path[len] == '.');
    }
    return value;
}

const char *sm_json_string_at(yajl_val value, const char *path)
{
    value = sm_json_at(value, path);
    return YAJL_IS_STRING(value) ? value->u.string : "";
}

double sm_json_number_at(yajl_val value, const char *path)
{
    value = sm_json_at(value, path);
    return YAJL_IS_DOUBLE(value) ? value->u.number.d : 0;
}

bool sm_json_true_at(yajl_val value, const char *path)
{
    value = sm_json_at(value, path);
    return YAJL_IS_TRUE(value);
}

bool sm_json_is_at(yajl_val value, const char *path, const char *string)
{
    return strcmp(sm_json_string_at(value, path), string) == 0;
}

struct sm_json_array sm_json_array_at(yajl_val value, const char *path)
{
    value = sm_json_at(value, path);
    return YAJL_IS_ARRAY(value) ? (struct sm_json_array){value->u.array.values, value->u.array.len}
                                : (struct sm_json_array){0};
}

yajl_val sm_json_take(yajl_val object, const char *key)
{
    yajl_val *place = place_of(object, sm_text_of(key));
    if (!place)
        return NULL;
    yajl_val value = *place;
    *place = NULL;
    return value;
}

static void write_string(struct sm_buffer *out, const char *key, const char *string,
                         const struct sm_secrets *secrets)
{
    struct sm_buffer blanked = {0};
    if (secrets)
        sm_secrets_blank(secrets, sm_text_of(string), &blanked);
    sm_json_string(out, key, secrets ? sm_buffer_str(&blanked) : string);
    sm_buffer_destroy(&blanked);
}

void sm_json_value(struct sm_buffer *out, const char *key, yajl_val value,
                   const struct sm_secrets *secrets)
{
    if (YAJL_IS_OBJECT(value)) {
        sm_json_open(out, key, '{');
        for (size_t i = 0; i < value->u.object.len; i++)
            sm_json_value(out, value->u.object.keys[i], value->u.object.values[i], secrets);
        sm_json_close(out, '}');
    } else if (YAJL_IS_ARRAY(value)) {
        sm_json_open(out, key, '[');
        for (size_t i = 0; i < value->u.array.len; i++)
            sm_json_value(out, NULL, value->u.array.values[i], secrets);
        sm_json_close(out, ']');
    } else if (YAJL_IS_STRING(value)) {
        write_string(out, key, value->u.string, secrets);
    } else if (YAJL_IS_NUMBER(value)) {
        sm_json_raw(out, key, value->u.number.r);
    } else {
        sm_json_raw(out, key,
                    YAJL_IS_TRUE(value)    ? "true"
                    : YAJL_IS_FALSE(value) ? "false"
                                           : "null");
    }
}
