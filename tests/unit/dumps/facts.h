#ifndef SM_TESTS_DUMPS_FACTS_H
#define SM_TESTS_DUMPS_FACTS_H

#include "base/buffer.h"

/* Facts are written as the index of the real device output writes them: "key=value; key=none". */

/* Empty if there is no such key. */
struct sm_text fact_find(struct sm_text facts, const char *key);

/* Each appends a fact. NAN, SM_ABSENT and the empty text are "none". */
void fact_text(struct sm_buffer *facts, const char *key, struct sm_text value);
void fact_number(struct sm_buffer *facts, const char *key, double value);
void fact_count(struct sm_buffer *facts, const char *key, int64_t value);

/* Prints each expected fact that `actual` does not bear out, and returns how many there are.
 * Numbers must agree in as many decimals as the expected one has. */
size_t facts_compare(const char *file, struct sm_text expected, struct sm_text actual);

#endif
