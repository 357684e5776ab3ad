#ifndef SM_TESTS_DUMPS_READINGS_H
#define SM_TESTS_DUMPS_READINGS_H

#include "facts.h"

/* What the parsers make of one kind of output. `given` holds the package or uid to ask about. */
typedef void reading(struct sm_text text, struct sm_text given, struct sm_buffer *facts);

/* By the name of the kind's folder in the real device output; NULL if there is none. */
reading *reading_for(struct sm_text kind);

/* Requires that the text, as output of that kind, bears out the expected facts. */
void assert_reads(const char *kind, const char *text, const char *expected);

#endif
