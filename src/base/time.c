#include "base/time.h"

#include <ctype.h>

#include "base/alloc.h"

static struct sm_text take_run(struct sm_text *rest, bool letters)
{
    struct sm_text run = {rest->data, 0};
    while (run.len < rest->len && (isalpha((unsigned char)rest->data[run.len]) != 0) == letters)
        run.len++;
    *rest = sm_text_from(*rest, run.len);
    return run;
}

static int64_t unit_length(struct sm_text name)
{
    static const struct {
        const char *name;
        int64_t length;
    } units[] = {{"ms", SM_MS},    {"s", SM_SECOND},   {"sec", SM_SECOND},
                 {"m", SM_MINUTE}, {"min", SM_MINUTE}, {"h", SM_HOUR}};
    for (size_t i = 0; i < SM_COUNT(units); i++)
        if (sm_text_is_caseless(name, units[i].name))
            return units[i].length;
    return 0;
}

bool sm_duration_parse(struct sm_text text, int64_t *out)
{
    double total = 0;
    text = sm_text_trim(text);
    for (bool first = true; first || text.len; first = false) {
        double amount;
        if (!sm_text_to_double(take_run(&text, false), &amount) || amount < 0)
            return false;
        int64_t unit = first && !text.len ? SM_SECOND : unit_length(take_run(&text, true));
        if (!unit)
            return false;
        total += amount * (double)unit;
    }
    if (total > (double)SM_DURATION_MAX)
        return false;
    *out = (int64_t)(total * 2 + 1) / 2;
    return true;
}
