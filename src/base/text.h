#ifndef SM_BASE_TEXT_H
#define SM_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Borrowed bytes that need not end in NUL. */
struct sm_text {
    const char *data;
    size_t len;
};

/* printf("%.*s", SM_TEXT_ARGS(text)) */
#define SM_TEXT_ARGS(text) (int)(text).len, (text).data

/* NULL gives the empty text. */
static inline struct sm_text sm_text_of(const char *string)
{
    return string ? (struct sm_text){string, strlen(string)} : (struct sm_text){"", 0};
}

static inline struct sm_text sm_text_from(struct sm_text text, size_t offset)
{
    return offset < text.len ? (struct sm_text){text.data + offset, text.len - offset}
                             : (struct sm_text){"", 0};
}

char *sm_text_dup(struct sm_text text);
/* Copies as much as fits, and always ends the copy in NUL. */
void sm_text_copy(struct sm_text text, char *out, size_t size);

bool sm_text_is(struct sm_text text, const char *string);
bool sm_text_is_caseless(struct sm_text text, const char *string);
bool sm_text_starts(struct sm_text text, const char *prefix);
bool sm_text_ends(struct sm_text text, const char *suffix);
bool sm_text_has(struct sm_text text, const char *needle);

struct sm_text sm_text_trim(struct sm_text text);
/* Removes `prefix` if the text starts with it. */
bool sm_text_skip(struct sm_text *text, const char *prefix);
/* Splits around the first `separator`. Either output may be NULL; both are untouched on false. */
bool sm_text_cut(struct sm_text text, const char *separator, struct sm_text *before,
                 struct sm_text *after);

/* Each takes the next piece off *rest and returns false once there is none. */
bool sm_text_next_line(struct sm_text *rest, struct sm_text *line); /* without its CRs and LF */
bool sm_text_next_word(struct sm_text *rest, struct sm_text *word);
bool sm_text_next_field(struct sm_text *rest, char separator, struct sm_text *field);
/* A decimal integer after optional white space. Leaves *rest alone on false (also on overflow). */
bool sm_text_next_int(struct sm_text *rest, int64_t *out);

/* The whole text, but for white space around it, must be one finite decimal number. */
bool sm_text_to_int(struct sm_text text, int64_t *out);
bool sm_text_to_double(struct sm_text text, double *out);

/* Takes one UTF-8 character off a text that is not empty. A bad byte reads as U+FFFD. */
uint32_t sm_text_next_char(struct sm_text *rest);
/* Takes one byte off a text that is not empty, decoding %XX. */
char sm_text_next_url_byte(struct sm_text *rest);

#endif
