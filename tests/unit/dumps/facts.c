#include "facts.h"

#include <math.h>

#include "dumps/scan.h"

static bool next_fact(struct sm_text *facts, struct sm_text *key, struct sm_text *value)
{
    struct sm_text pair;
    return sm_text_next_field(facts, ';', &pair) &&
           sm_text_cut(sm_text_trim(pair), "=", key, value);
}

struct sm_text fact_find(struct sm_text facts, const char *key)
{
    struct sm_text found;
    struct sm_text value;
    while (next_fact(&facts, &found, &value))
        if (sm_text_is(found, key))
            return value;
    return sm_text_of("");
}

void fact_text(struct sm_buffer *facts, const char *key, struct sm_text value)
{
    if (!value.len)
        value = sm_text_of("none");
    sm_buffer_printf(facts, "%s=%.*s; ", key, SM_TEXT_ARGS(value));
}

void fact_number(struct sm_buffer *facts, const char *key, double value)
{
    if (isnan(value))
        fact_text(facts, key, sm_text_of(""));
    else
        sm_buffer_printf(facts, "%s=%.15g; ", key, value);
}

void fact_count(struct sm_buffer *facts, const char *key, int64_t value)
{
    fact_number(facts, key, value == SM_ABSENT ? NAN : (double)value);
}

static bool agree(struct sm_text expected, struct sm_text actual)
{
    double wanted;
    double got;
    struct sm_text decimals = {0};
    if (!sm_text_to_double(expected, &wanted) || !sm_text_to_double(actual, &got))
        return expected.len == actual.len && memcmp(expected.data, actual.data, actual.len) == 0;
    sm_text_cut(expected, ".", NULL, &decimals);
    return fabs(wanted - got) <= 0.501 * pow(10, -(double)decimals.len);
}

size_t facts_compare(const char *file, struct sm_text expected, struct sm_text actual)
{
    size_t wrong = 0;
    struct sm_text key;
    struct sm_text value;
    while (next_fact(&expected, &key, &value)) {
        char name[64];
        sm_text_copy(key, name, sizeof name);
        struct sm_text got = fact_find(actual, name);
        if (!agree(value, got)) {
            fprintf(stderr, "%s: %s is \"%.*s\", not \"%.*s\"\n", file, name, SM_TEXT_ARGS(got),
                    SM_TEXT_ARGS(value));
            wrong++;
        }
    }
    return wrong;
}
