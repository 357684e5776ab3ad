#ifndef SM_CLI_MANUAL_PARTS_H
#define SM_CLI_MANUAL_PARTS_H

#include "cli/command.h"

/* What the formats of the manual have in common. */

struct sm_manual_term {
    const char *name; /* NULL ends a list */
    const char *meaning;
};

extern const struct sm_manual_term sm_manual_exit_codes[];
extern const struct sm_manual_term sm_manual_variables[];

/* Appends `text`, with `escape` before each of the characters in `special`. */
void sm_manual_escape(struct sm_buffer *out, const char *text, const char *special,
                      const char *escape);

/* Appends our own sentences as Markdown that may stand in a table, and still reads as text. */
void sm_manual_prose(struct sm_buffer *out, const char *text);

/* Appends the values of a choice option, with `separator` between them. */
void sm_manual_choices(struct sm_buffer *out, const struct sm_option *option,
                       const char *separator);

bool sm_manual_takes_path(const struct sm_option *option);

#endif
