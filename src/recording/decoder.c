#include "recording/decoder.h"

#include <math.h>
#include <yajl/yajl_parse.h>

#include "recording/schema.h"

enum { MEMBERS_MAX = 32, DEPTH_MAX = 32 };

enum shape { OTHER, STRING, INTEGER, FRACTION, BOOLEAN, ARRAY, OBJECT };

/* A line is first taken apart into members, since "type" need not be the first of them. */
struct member {
    const char *key;
    enum shape shape;
    const char *string;
    int64_t integer;
    double number;
    size_t first; /* in `ints` or `values` */
    size_t count;
};

struct sm_decoder {
    yajl_handle parser;
    int64_t shift;
    int depth;
    int objects; /* finished on this line */
    struct member members[MEMBERS_MAX];
    size_t member_count;
    const char *inner_key;
    struct sm_buffer strings; /* reserved for the whole line, so that nothing in it moves */
    SM_VECTOR(int64_t) ints;
    SM_VECTOR(struct sm_value) values;
};

/* The member that a value at `depth` belongs to, if the parser is at that depth. */
static struct member *member_at(struct sm_decoder *d, int depth)
{
    return d->depth == depth && d->member_count ? &d->members[d->member_count - 1] : NULL;
}

static const char *keep(struct sm_decoder *d, const unsigned char *text, size_t len)
{
    const char *kept = d->strings.data + d->strings.len;
    sm_buffer_append(&d->strings, text, len);
    sm_buffer_char(&d->strings, '\0');
    return kept;
}

static int on_key(void *context, const unsigned char *text, size_t len)
{
    struct sm_decoder *d = context;
    if (d->depth == 2)
        d->inner_key = keep(d, text, len);
    if (d->depth != 1)
        return true;
    if (d->member_count == MEMBERS_MAX)
        return false;
    d->members[d->member_count++] = (struct member){.key = keep(d, text, len)};
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t len)
{
    struct sm_decoder *d = context;
    struct member *member = member_at(d, 1);
    if (member) {
        member->shape = STRING;
        member->string = keep(d, text, len);
    }
    return d->depth > 0;
}

static int on_boolean(void *context, int value)
{
    struct member *member = member_at(context, 1);
    if (member) {
        member->shape = BOOLEAN;
        member->integer = value;
    }
    return true;
}

static bool in_range(int64_t value)
{
    return value > -SM_RECORD_TIME_MAX && value < SM_RECORD_TIME_MAX;
}

static int on_number(void *context, const char *digits, size_t len)
{
    struct sm_decoder *d = context;
    struct sm_text text = {digits, len};
    int64_t integer = 0;
    bool whole = sm_text_to_int(text, &integer) && in_range(integer);
    struct member *outer = member_at(d, 2);
    if (outer && outer->shape == ARRAY) {
        sm_vector_push(&d->ints, integer);
        outer->count++;
        outer->shape = whole ? ARRAY : OTHER;
        return true;
    }
    double number = (double)integer;
    if (!whole && (!sm_text_to_double(text, &number) || fabs(number) > SM_RECORD_NUMBER_MAX))
        return false;
    if (outer && outer->shape == OBJECT) {
        sm_vector_push(&d->values, (struct sm_value){d->inner_key, number});
        outer->count++;
    }
    struct member *member = member_at(d, 1);
    if (member) {
        member->shape = whole ? INTEGER : FRACTION;
        member->integer = integer;
        member->number = number;
    }
    return d->depth > 0;
}

static bool enter(struct sm_decoder *d, enum shape shape, size_t first)
{
    struct member *member = member_at(d, 1);
    if (member) {
        member->shape = shape;
        member->first = first;
    }
    return ++d->depth <= DEPTH_MAX;
}

static int on_object(void *context)
{
    struct sm_decoder *d = context;
    return !d->objects && enter(d, OBJECT, d->values.count);
}

static int on_array(void *context)
{
    struct sm_decoder *d = context;
    return d->depth > 0 && enter(d, ARRAY, d->ints.count);
}

static int on_close(void *context)
{
    struct sm_decoder *d = context;
    d->objects += --d->depth == 0;
    return true;
}

static void restart_parser(struct sm_decoder *d)
{
    static const yajl_callbacks callbacks = {
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    if (d->parser)
        yajl_free(d->parser);
    d->parser = yajl_alloc(&callbacks, NULL, d);
    yajl_config(d->parser, yajl_allow_multiple_values, 1);
}

/* Takes the items of an array that has just begun, up to its "]", if all are plain and short. Half
 * of a recording is such arrays, and the parser takes four times as long over them. */
static void take_plain_items(struct sm_decoder *d, struct member *array, struct sm_text *rest)
{
    enum { DIGITS_ALWAYS_IN_RANGE = 18 };
    size_t count = 0;
    sm_vector_reserve(&d->ints, d->ints.count + rest->len / 2);
    const char *at = rest->data; /* the line ends in "}", which stops every loop */
    do {
        const char *first = at;
        uint64_t value = 0;
        for (; (unsigned)(*at - '0') < 10; at++)
            value = value * 10 + (unsigned)(*at - '0');
        if (at == first || at - first > DIGITS_ALWAYS_IN_RANGE || (*first == '0' && at > first + 1))
            return;
        d->ints.items[d->ints.count + count++] = (int64_t)value;
    } while (*at++ == ',');
    if (at[-1] != ']')
        return;
    d->ints.count += array->count = count;
    *rest = sm_text_from(*rest, (size_t)(at - 1 - rest->data));
}

static bool feed(struct sm_decoder *d, const char *data, size_t len)
{
    return yajl_parse(d->parser, (const unsigned char *)data, len) == yajl_status_ok;
}

static bool parse(struct sm_decoder *d, struct sm_text line)
{
    enum { BRACKETS_TRIED = 16 }; /* the parser reads a string anew each time it is cut */
    struct sm_text before;
    for (int i = 0; i < BRACKETS_TRIED && sm_text_cut(line, "[", &before, &line); i++) {
        if (!feed(d, before.data, before.len))
            return false;
        int depth = d->depth;
        if (!feed(d, "[", 1))
            return false;
        struct member *array = member_at(d, 2);
        if (array && depth == 1)
            take_plain_items(d, array, &line);
    }
    return feed(d, line.data, line.len);
}

static bool take_apart(struct sm_decoder *d, struct sm_text line)
{
    d->depth = d->objects = 0;
    d->member_count = d->strings.len = d->ints.count = d->values.count = 0;
    sm_buffer_reserve(&d->strings, line.len + 1);
    if (line.data[line.len - 1] == '}' && parse(d, line) && d->objects == 1 &&
        yajl_complete_parse(d->parser) == yajl_status_ok)
        return true;
    restart_parser(d);
    return false;
}

static struct member *find(struct sm_decoder *d, const char *key)
{
    for (size_t i = 0; i < d->member_count; i++)
        if (d->members[i].key[0] == key[0] && strcmp(d->members[i].key, key) == 0)
            return &d->members[i];
    return NULL;
}

static bool bind_choice(const struct sm_field *field, const char *name, unsigned *out)
{
    for (*out = 0; field->choices[*out]; ++*out)
        if (strcmp(field->choices[*out], name) == 0)
            return true;
    return false;
}

static bool bind_ints(struct sm_decoder *d, const struct sm_field *field,
                      const struct member *member, int64_t t, struct sm_ints *out)
{
    if (!member->count)
        return true;
    int64_t *items = d->ints.items + member->first;
    for (size_t i = 0; field->kind == SM_FIELD_TIMES && i < member->count; i++) {
        t = items[i] += t;
        if (!in_range(t))
            return false;
    }
    *out = (struct sm_ints){items, member->count};
    return true;
}

static bool bind(struct sm_decoder *d, const struct sm_field *field, struct sm_record *record)
{
    void *out = (char *)record + field->offset;
    const struct member *member = find(d, field->name);
    if (field->kind == SM_FIELD_STRING)
        *(const char **)out = member && member->shape == STRING ? member->string : "";
    if (!member)
        return true;
    switch (field->kind) {
    case SM_FIELD_STRING:
        return member->shape == STRING;
    case SM_FIELD_INT:
    case SM_FIELD_TIME:
        *(int64_t *)out = member->integer + (field->kind == SM_FIELD_TIME ? d->shift : 0);
        return member->shape == INTEGER && in_range(*(int64_t *)out);
    case SM_FIELD_NUMBER:
        *(double *)out = member->number;
        return member->shape == INTEGER || member->shape == FRACTION;
    case SM_FIELD_BOOL:
        *(bool *)out = member->integer;
        return member->shape == BOOLEAN;
    case SM_FIELD_CHOICE:
        return member->shape == STRING && bind_choice(field, member->string, out);
    case SM_FIELD_INTS:
    case SM_FIELD_TIMES:
        return member->shape == ARRAY && bind_ints(d, field, member, record->t, out);
    case SM_FIELD_VALUES:
        if (member->shape == OBJECT && member->count)
            *(struct sm_values *)out =
                (struct sm_values){d->values.items + member->first, member->count};
        return member->shape == OBJECT;
    }
    return false;
}

enum sm_decoded sm_decode(struct sm_decoder *decoder, struct sm_text line, struct sm_record *out)
{
    line = sm_text_trim(line);
    if (!line.len)
        return SM_DECODED_NOTHING;
    if (line.len > SM_RECORD_LINE_MAX || !take_apart(decoder, line))
        return SM_DECODED_DAMAGE;
    const struct member *type = find(decoder, "type");
    if (!type || type->shape != STRING)
        return SM_DECODED_DAMAGE;

    memset(out, 0, sizeof *out);
    while (strcmp(sm_schemas[out->type].name, type->string) != 0)
        if (++out->type == SM_RECORD_TYPES)
            return SM_DECODED_NOTHING;
    if (out->type == SM_RECORD_RUN)
        decoder->shift = 0;

    const struct member *t = find(decoder, "t");
    if (!t || t->shape != INTEGER || !in_range(t->integer + decoder->shift))
        return SM_DECODED_DAMAGE;
    out->t = t->integer + decoder->shift;
    for (const struct sm_field *field = sm_schemas[out->type].fields; field->name; field++)
        if (!bind(decoder, field, out))
            return SM_DECODED_DAMAGE;
    if (out->type == SM_RECORD_CLOCK)
        decoder->shift = out->clock.shift;
    return SM_DECODED_RECORD;
}

struct sm_decoder *sm_decoder_new(void)
{
    struct sm_decoder *decoder = sm_alloc(1, sizeof *decoder);
    restart_parser(decoder);
    return decoder;
}

void sm_decoder_free(struct sm_decoder *decoder)
{
    if (!decoder)
        return;
    yajl_free(decoder->parser);
    sm_buffer_destroy(&decoder->strings);
    sm_vector_destroy(&decoder->ints);
    sm_vector_destroy(&decoder->values);
    free(decoder);
}
