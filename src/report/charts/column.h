#ifndef SM_REPORT_CHARTS_COLUMN_H
#define SM_REPORT_CHARTS_COLUMN_H

#include "base/buffer.h"

/* Numbers for the page's script. NaN is no data. */
struct sm_column {
    float *items;
    size_t count;
    size_t capacity;
};

/* Keeps about five digits, which is plenty for a chart and packs a third smaller. */
float sm_column_round(double value);

bool sm_column_has_data(const struct sm_column *column);

/* Appends a JSON member that ui/columns.js unpacks: the floats' lowest bytes, then their second
 * and so on, deflated, in base64. Like bytes side by side is what makes a day fit in megabytes. */
void sm_column_json(struct sm_buffer *out, const char *key, const struct sm_column *column);

#endif
