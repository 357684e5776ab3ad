#ifndef SM_BASE_WRAP_H
#define SM_BASE_WRAP_H

#include "base/buffer.h"

/* Appends a paragraph for a terminal of 80 columns. It continues a line that has reached `column`,
 * and starts further lines at `indent`. */
void sm_wrap(struct sm_buffer *out, struct sm_text text, size_t column, size_t indent);

#endif
