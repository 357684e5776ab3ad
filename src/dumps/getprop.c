#include "dumps/getprop.h"

bool sm_getprop_next(struct sm_text *rest, struct sm_text *name, struct sm_text *value)
{
    struct sm_text line;
    while (sm_scan_line(rest, &line)) {
        if (!sm_text_skip(&line, "[") || !sm_text_cut(line, "]: [", name, NULL))
            continue;
        const char *start = name->data + name->len + strlen("]: [");
        while (!sm_text_ends(line, "]"))
            if (!sm_scan_line(rest, &line))
                return false;
        *value = (struct sm_text){start, (size_t)(line.data + line.len - 1 - start)};
        return true;
    }
    return false;
}

struct sm_text sm_getprop_find(struct sm_text text, const char *name)
{
    struct sm_text found;
    struct sm_text value;
    while (sm_getprop_next(&text, &found, &value))
        if (sm_text_is(found, name))
            return value;
    return sm_text_of("");
}
