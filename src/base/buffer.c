#include "base/buffer.h"

void sm_buffer_destroy(struct sm_buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct sm_buffer){0};
}

void sm_buffer_append(struct sm_buffer *buffer, const void *data, size_t len)
{
    if (!len)
        return;
    memcpy(sm_buffer_reserve(buffer, len), data, len);
    buffer->len += len;
}

void sm_buffer_puts(struct sm_buffer *buffer, const char *string)
{
    sm_buffer_append(buffer, string, strlen(string));
}

/* By hand: the agent writes hundreds of these a second, and printf costs ten times as much. */
void sm_buffer_int(struct sm_buffer *buffer, int64_t value)
{
    char digits[20];
    size_t at = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--at] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--at] = '-';
    sm_buffer_append(buffer, digits + at, sizeof digits - at);
}

void sm_buffer_utf8(struct sm_buffer *buffer, uint32_t code)
{
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    sm_buffer_char(buffer, (char)(lead[tail] | code >> (6 * tail)));
    while (tail--)
        sm_buffer_char(buffer, (char)(0x80 | (code >> (6 * tail) & 0x3f)));
}

void sm_buffer_printf(struct sm_buffer *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(buffer, format, args);
    va_end(args);
}

void sm_buffer_vprintf(struct sm_buffer *buffer, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    char *end = sm_buffer_reserve(buffer, 32);
    size_t room = buffer->capacity - buffer->len;
    int len = vsnprintf(end, room, format, args);
    if (len > 0 && (size_t)len >= room)
        vsnprintf(sm_buffer_reserve(buffer, (size_t)len), (size_t)len + 1, format, again);
    va_end(again);
    buffer->len += (size_t)SM_MAX(len, 0);
}

void sm_buffer_consume(struct sm_buffer *buffer, size_t len)
{
    len = SM_MIN(len, buffer->len);
    buffer->len -= len;
    if (len)
        memmove(buffer->data, buffer->data + len, buffer->len);
}

struct sm_text sm_buffer_text(const struct sm_buffer *buffer)
{
    return (struct sm_text){buffer->data ? buffer->data : "", buffer->len};
}

const char *sm_buffer_str(struct sm_buffer *buffer)
{
    *sm_buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

char *sm_buffer_take(struct sm_buffer *buffer)
{
    sm_buffer_str(buffer);
    char *string = buffer->data;
    *buffer = (struct sm_buffer){0};
    return string;
}
