#include "report/export/sink.h"

#include <math.h>

enum { DRAIN_AT = 64 * 1024, VALUE_DECIMALS = 5 };

void sm_export_drain(struct sm_buffer *out, FILE *file)
{
    if (out->len < DRAIN_AT)
        return;
    fwrite(out->data, 1, out->len - 1, file);
    sm_buffer_consume(out, out->len - 1);
}

void sm_export_finish(struct sm_buffer *out, FILE *file)
{
    fwrite(sm_buffer_text(out).data, 1, out->len, file);
    sm_buffer_destroy(out);
}

void sm_export_fixed(struct sm_buffer *out, int64_t count, int decimals)
{
    char digits[32];
    size_t at = sizeof digits;
    uint64_t rest = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place && place == decimals)
            digits[--at] = '.';
        digits[--at] = (char)('0' + rest % 10);
    }
    if (count < 0)
        digits[--at] = '-';
    sm_buffer_append(out, digits + at, sizeof digits - at);
}

void sm_export_value(struct sm_buffer *out, const struct sm_metric *metric, double value)
{
    if (fabs(value) < 1e13)
        sm_export_fixed(out, llround(sm_metric_round(metric, value) * 1e5), VALUE_DECIMALS);
    else
        sm_buffer_printf(out, "%.15g", fmax(fmin(value, 1e300), -1e300));
}
