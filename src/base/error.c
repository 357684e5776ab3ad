#include "base/error.h"

#include <stdarg.h>
#include <string.h>

#include "base/escape.h"

void sm_error_set(struct sm_error *err, enum sm_exit code, const char *format, ...)
{
    char text[sizeof err->text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    memcpy(err->text, text, strlen(text) + 1);
    err->code = code;
}

void sm_say(const char *format, ...)
{
    struct sm_buffer raw = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&raw, format, args);
    va_end(args);

    struct sm_buffer safe = {0};
    struct sm_text rest = sm_buffer_text(&raw);
    struct sm_text line;
    while (sm_text_next_line(&rest, &line)) {
        sm_escape_terminal(&safe, line);
        sm_buffer_char(&safe, '\n');
    }
    fputs(sm_buffer_str(&safe), stderr);
    fflush(stderr);
    sm_buffer_destroy(&safe);
    sm_buffer_destroy(&raw);
}
