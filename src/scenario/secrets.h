#ifndef SM_SCENARIO_SECRETS_H
#define SM_SCENARIO_SECRETS_H

#include "base/buffer.h"

/* Values that must reach no recording, saved trace or message. All zeros is none. */
struct sm_secrets {
    char **items;
    size_t count;
    size_t capacity;
};

/* Copies the value. One of under four bytes is not taken: it would match all over. */
void sm_secrets_add(struct sm_secrets *secrets, struct sm_text value);
void sm_secrets_destroy(struct sm_secrets *secrets);

/* Appends `text` with "***" for each secret, also where a URL has percent-encoded it. */
void sm_secrets_blank(const struct sm_secrets *secrets, struct sm_text text, struct sm_buffer *out);
void sm_secrets_blank_error(const struct sm_secrets *secrets, struct sm_error *err);

#endif
