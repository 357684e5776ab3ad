#ifndef SM_BASE_ESCAPE_H
#define SM_BASE_ESCAPE_H

#include "base/buffer.h"

/* Each appends foreign text so that it stays text in the named place. */

/* Control characters, line breaks and bytes that are not UTF-8 become U+FFFD. */
void sm_escape_terminal(struct sm_buffer *out, struct sm_text text);
/* HTML and XML, in content and in quoted attributes. */
void sm_escape_markup(struct sm_buffer *out, struct sm_text text);
/* One line of GitHub or GitLab Markdown, table cells included. */
void sm_escape_markdown(struct sm_buffer *out, struct sm_text text);
/* A JSON string with its quotes; also safe inside a script element. */
void sm_escape_json(struct sm_buffer *out, struct sm_text text);
/* One word for a POSIX shell, with its quotes. */
void sm_escape_shell(struct sm_buffer *out, struct sm_text text);

#endif
