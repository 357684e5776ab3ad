#ifndef SM_REPORT_TEXT_TABLE_H
#define SM_REPORT_TEXT_TABLE_H

#include "base/buffer.h"

/* A table of plain text for a terminal or for Markdown. Cells are escaped on output. */
struct sm_text_table {
    size_t columns;
    SM_VECTOR(char *) cells; /* row by row; the first row is the heading */
};

void sm_text_table_add(struct sm_text_table *table, const char *format, ...) SM_PRINTF(2, 3);
void sm_text_table_add_value(struct sm_text_table *table, const char *unit, double value);

/* Each writes the table, then empties it. */
void sm_text_table_terminal(struct sm_buffer *out, struct sm_text_table *table);
void sm_text_table_markdown(struct sm_buffer *out, struct sm_text_table *table);

#endif
