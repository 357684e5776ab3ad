#include "base/json_writer.h"
#include "recording/schema.h"

static void encode_ints(struct sm_buffer *out, const struct sm_field *field,
                        const struct sm_ints *ints, int64_t t)
{
    if (!ints->count)
        return;
    uint64_t previous = (uint64_t)t;
    sm_json_open(out, field->name, '[');
    for (size_t i = 0; i < ints->count; i++) {
        uint64_t item = (uint64_t)ints->items[i];
        if (i)
            sm_buffer_char(out, ',');
        sm_buffer_int(out, (int64_t)(field->kind == SM_FIELD_TIMES ? item - previous : item));
        previous = item;
    }
    sm_json_close(out, ']');
}

static void encode_values(struct sm_buffer *out, const char *name, const struct sm_values *values)
{
    sm_json_open(out, name, '{');
    /* An app may log any number, and the reader would take the line for damaged. */
    SM_EACH (value, values)
        if (!(value->value > SM_RECORD_NUMBER_MAX || value->value < -SM_RECORD_NUMBER_MAX))
            sm_json_number(out, value->name, value->value);
    sm_json_close(out, '}');
}

static void encode_field(struct sm_buffer *out, const struct sm_field *field,
                         const struct sm_record *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->kind) {
    case SM_FIELD_STRING:
        if (sm_text_of(*(const char *const *)member).len)
            sm_json_string(out, field->name, *(const char *const *)member);
        break;
    case SM_FIELD_INT:
    case SM_FIELD_TIME:
        if (*(const int64_t *)member)
            sm_json_int(out, field->name, *(const int64_t *)member);
        break;
    case SM_FIELD_NUMBER:
        if (*(const double *)member != 0)
            sm_json_number(out, field->name, *(const double *)member);
        break;
    case SM_FIELD_BOOL:
        if (*(const bool *)member)
            sm_json_bool(out, field->name, true);
        break;
    case SM_FIELD_CHOICE:
        sm_json_string(out, field->name, field->choices[*(const unsigned *)member]);
        break;
    case SM_FIELD_INTS:
    case SM_FIELD_TIMES:
        encode_ints(out, field, member, record->t);
        break;
    case SM_FIELD_VALUES:
        encode_values(out, field->name, member);
        break;
    }
}

void sm_record_encode(struct sm_buffer *out, const struct sm_record *record)
{
    const struct sm_schema *schema = &sm_schemas[record->type];
    sm_buffer_char(out, '{');
    sm_json_string(out, "type", schema->name);
    sm_json_int(out, "t", record->t);
    for (const struct sm_field *field = schema->fields; field->name; field++)
        encode_field(out, field, record);
    sm_buffer_puts(out, "}\n");
}
