#include <math.h>

#include "scenario/scenario.h"

static bool parse_coordinate(struct sm_text text, double *value, bool *is_percent)
{
    text = sm_text_trim(text);
    *is_percent = sm_text_ends(text, "%");
    text.len -= *is_percent;
    return sm_text_to_double(text, value) && fabs(*value) <= 1e6;
}

bool sm_position_parse(struct sm_text x, struct sm_text y, struct sm_position *out)
{
    return parse_coordinate(x, &out->x, &out->x_is_percent) &&
           parse_coordinate(y, &out->y, &out->y_is_percent);
}
