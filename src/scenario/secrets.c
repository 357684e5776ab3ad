#include "scenario/secrets.h"

enum { SECRET_MIN = 4 };

void sm_secrets_add(struct sm_secrets *secrets, struct sm_text value)
{
    if (value.len >= SECRET_MIN)
        sm_vector_push(secrets, sm_text_dup(value));
}

void sm_secrets_destroy(struct sm_secrets *secrets)
{
    SM_EACH (secret, secrets)
        free(*secret);
    sm_vector_destroy(secrets);
}

/* How many bytes at the start of `text` spell the secret; 0 if they do not. */
static size_t spelled(struct sm_text text, const char *secret)
{
    if (sm_text_starts(text, secret))
        return strlen(secret);
    struct sm_text rest = text;
    for (; *secret; secret++) {
        if (!rest.len)
            return 0;
        char c = sm_text_next_url_byte(&rest);
        if (c != *secret && !(c == '+' && *secret == ' '))
            return 0;
    }
    return text.len - rest.len;
}

void sm_secrets_blank(const struct sm_secrets *secrets, struct sm_text text, struct sm_buffer *out)
{
    while (text.len) {
        size_t longest = 0;
        SM_EACH (secret, secrets) {
            size_t len = spelled(text, *secret);
            longest = SM_MAX(longest, len);
        }
        if (longest)
            sm_buffer_puts(out, "***");
        else
            sm_buffer_char(out, text.data[0]);
        text = sm_text_from(text, longest ? longest : 1);
    }
}

void sm_secrets_blank_error(const struct sm_secrets *secrets, struct sm_error *err)
{
    struct sm_buffer blanked = {0};
    sm_secrets_blank(secrets, sm_text_of(err->text), &blanked);
    sm_text_copy(sm_buffer_text(&blanked), err->text, sizeof err->text);
    sm_buffer_destroy(&blanked);
}
