#ifndef SM_BASE_BUFFER_H
#define SM_BASE_BUFFER_H

#include <stdarg.h>

#include "base/alloc.h"
#include "base/text.h"

/* Growable bytes. All zeros is empty. */
struct sm_buffer {
    char *data;
    size_t len;
    size_t capacity;
};

void sm_buffer_destroy(struct sm_buffer *buffer);

/* Room for `len` more bytes and a NUL. Add what you fill to buffer->len. */
static inline char *sm_buffer_reserve(struct sm_buffer *buffer, size_t len)
{
    buffer->data = sm_grow(buffer->data, &buffer->capacity, buffer->len + len + 1, 1);
    return buffer->data + buffer->len;
}

static inline void sm_buffer_char(struct sm_buffer *buffer, char c)
{
    *sm_buffer_reserve(buffer, 1) = c;
    buffer->len++;
}

void sm_buffer_append(struct sm_buffer *buffer, const void *data, size_t len);
void sm_buffer_puts(struct sm_buffer *buffer, const char *string);
void sm_buffer_int(struct sm_buffer *buffer, int64_t value);
void sm_buffer_utf8(struct sm_buffer *buffer, uint32_t code);
void sm_buffer_printf(struct sm_buffer *buffer, const char *format, ...) SM_PRINTF(2, 3);
void sm_buffer_vprintf(struct sm_buffer *buffer, const char *format, va_list args) SM_PRINTF(2, 0);

/* Removes the first `len` bytes. */
void sm_buffer_consume(struct sm_buffer *buffer, size_t len);

/* Views that last until the buffer next changes. */
struct sm_text sm_buffer_text(const struct sm_buffer *buffer);
const char *sm_buffer_str(struct sm_buffer *buffer);

/* Hands the content over as a string to free(), and leaves the buffer empty. */
char *sm_buffer_take(struct sm_buffer *buffer);

#endif
