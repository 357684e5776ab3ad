#include "report/text_table.h"

#include "base/escape.h"
#include "metrics/metric.h"

void sm_text_table_add(struct sm_text_table *table, const char *format, ...)
{
    struct sm_buffer cell = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&cell, format, args);
    va_end(args);
    sm_vector_push(&table->cells, sm_buffer_take(&cell));
}

void sm_text_table_add_value(struct sm_text_table *table, const char *unit, double value)
{
    struct sm_buffer cell = {0};
    sm_metric_format(&cell, unit, value);
    sm_vector_push(&table->cells, sm_buffer_take(&cell));
}

static void empty(struct sm_text_table *table)
{
    SM_EACH (cell, &table->cells)
        free(*cell);
    sm_vector_destroy(&table->cells);
}

/* Chinese, Japanese and Korean characters and emoji take two columns. */
static size_t width_of(const char *cell)
{
    size_t width = 0;
    for (struct sm_text rest = sm_text_of(cell); rest.len;) {
        uint32_t code = sm_text_next_char(&rest);
        bool wide = (code >= 0x2e80 && code < 0xd7a4) || (code > 0xff00 && code <= 0xff60) ||
                    code >= 0x1f300;
        width += wide ? 2 : 1;
    }
    return width;
}

void sm_text_table_terminal(struct sm_buffer *out, struct sm_text_table *table)
{
    size_t *widths = sm_alloc(table->columns, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++)
        widths[i % table->columns] =
            SM_MAX(widths[i % table->columns], width_of(table->cells.items[i]));
    for (size_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->cells.items[i];
        sm_buffer_puts(out, "  ");
        sm_escape_terminal(out, sm_text_of(cell));
        sm_buffer_printf(out, "%*s", (int)(widths[i % table->columns] - width_of(cell)), "");
        if ((i + 1) % table->columns == 0) {
            while (out->len && out->data[out->len - 1] == ' ')
                out->len--;
            sm_buffer_char(out, '\n');
        }
    }
    free(widths);
    empty(table);
}

void sm_text_table_markdown(struct sm_buffer *out, struct sm_text_table *table)
{
    for (size_t i = 0; i < table->cells.count; i++) {
        sm_buffer_puts(out, "| ");
        sm_escape_markdown(out, sm_text_of(table->cells.items[i]));
        sm_buffer_puts(out, (i + 1) % table->columns ? " " : " |\n");
        for (size_t rule = 0; i + 1 == table->columns && rule <= table->columns; rule++)
            sm_buffer_puts(out, rule < table->columns ? "|---" : "|\n");
    }
    empty(table);
}
