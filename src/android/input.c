#include "android/input.h"

#include <ctype.h>
#include <math.h>

#include "base/escape.h"

#define SWIPE_TIME (300 * SM_MS)

/* So many characters, each quoted at worst as four, still fit a request to an old adbd. */
enum { TEXT_PIECE_MAX = 500, SCREEN_MAX = 100000 };

bool sm_screen_size_parse(struct sm_text text, struct sm_screen_size *out)
{
    static const char *const labels[] = {" cur=", "Override size:", "Physical size:"};
    for (size_t i = 0; i < SM_COUNT(labels); i++) {
        struct sm_text rest = text;
        int64_t width, height;
        /* The built-in display need not be listed first. */
        sm_text_cut(text, "Display: mDisplayId=0", NULL, &rest);
        if (sm_text_cut(rest, labels[i], NULL, &rest) && sm_text_next_int(&rest, &width) &&
            sm_text_skip(&rest, "x") && sm_text_next_int(&rest, &height) &&
            SM_MIN(width, height) > 0 && SM_MAX(width, height) < SCREEN_MAX) {
            *out = (struct sm_screen_size){(int)width, (int)height};
            return true;
        }
    }
    return false;
}

bool sm_screen_size_read(const struct sm_device *device, struct sm_screen_size *out,
                         struct sm_error *err)
{
    static const char *const commands[] = {"dumpsys window displays", "dumpsys window", "wm size"};
    struct sm_shell_result answer = {0};
    bool answered = true;
    bool found = false;
    for (size_t i = 0; answered && !found && i < SM_COUNT(commands); i++) {
        answered =
            sm_adb_shell(&device->adb, commands[i], sm_after(SM_DEVICE_PATIENCE), &answer, err);
        found = answered && sm_screen_size_parse(sm_buffer_text(&answer.output), out);
    }
    sm_buffer_destroy(&answer.output);
    return found || (answered && sm_fail(err, "The phone does not tell the size of its screen. "
                                              "Give positions in pixels."));
}

bool sm_input_needs_screen(const struct sm_step *step)
{
    return step->at.x_is_percent || step->at.y_is_percent || step->to.x_is_percent ||
           step->to.y_is_percent;
}

static long to_pixel(double value, bool is_percent, int size)
{
    return is_percent ? SM_MIN(lround(value * size / 100), size - 1L) : lround(value);
}

static void put_position(struct sm_buffer *out, struct sm_position at, struct sm_screen_size screen)
{
    sm_buffer_printf(out, " %ld %ld", to_pixel(at.x, at.x_is_percent, screen.width),
                     to_pixel(at.y, at.y_is_percent, screen.height));
}

static bool put_key(struct sm_buffer *out, const char *key, struct sm_error *err)
{
    /* Android 4.0 takes numbers only. Some names are a browser's, so that steps read alike. */
    static const struct {
        const char *name;
        int code;
    } known[] = {
        {"HOME", 3},        {"BACK", 4},    {"ARROWUP", 19},  {"ARROWDOWN", 20}, {"ARROWLEFT", 21},
        {"ARROWRIGHT", 22}, {"TAB", 61},    {"SPACE", 62},    {"ENTER", 66},     {"BACKSPACE", 67},
        {"MENU", 82},       {"PAGEUP", 92}, {"PAGEDOWN", 93}, {"ESCAPE", 111},   {"DELETE", 112},
    };
    char upper[64];
    sm_text_copy(sm_text_of(key), upper, sizeof upper);
    for (char *c = upper; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    struct sm_text name = sm_text_of(upper);
    if (!name.len || strspn(upper, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != strlen(key))
        return sm_fail_input(err, "'%s' is not an Android key. Use one such as BACK or ENTER.",
                             key);
    bool prefixed = sm_text_skip(&name, "KEYCODE_");
    int64_t code = -1;
    if (!prefixed)
        sm_text_to_int(name, &code);
    for (size_t i = 0; i < SM_COUNT(known); i++)
        if (sm_text_is(name, known[i].name))
            code = known[i].code;
    if (code >= 0)
        sm_buffer_printf(out, "input keyevent %lld\n", (long long)code);
    else
        sm_buffer_printf(out, "input keyevent KEYCODE_%s\n", name.data);
    return true;
}

/* `input text` reads "%s" as a space, with no way to escape it but to send its halves apart. */
static const char *put_text_piece(struct sm_buffer *out, const char *text)
{
    struct sm_buffer piece = {0};
    do {
        if (*text == ' ')
            sm_buffer_puts(&piece, "%s");
        else
            sm_buffer_char(&piece, *text);
        text++;
    } while (*text >= ' ' && *text <= '~' && piece.len < TEXT_PIECE_MAX &&
             !(text[-1] == '%' && *text == 's'));
    sm_buffer_puts(out, "input text ");
    sm_escape_shell(out, sm_buffer_text(&piece));
    sm_buffer_char(out, '\n');
    sm_buffer_destroy(&piece);
    return text;
}

static bool put_text(struct sm_buffer *out, const char *text, struct sm_error *err)
{
    while (*text) {
        if (*text == '\n' || *text == '\t')
            put_key(out, *text++ == '\n' ? "ENTER" : "TAB", err);
        else if (*text >= ' ' && *text <= '~')
            text = put_text_piece(out, text);
        else
            return sm_fail_input(err, "Android's input command types ASCII only. For other text, "
                                      "run Appium or Maestro in a command step.");
    }
    return true;
}

bool sm_input_commands(struct sm_buffer *out, const struct sm_step *step,
                       struct sm_screen_size screen, struct sm_error *err)
{
    if (step->selector || step->target)
        return sm_fail_input(err, "Selectors are for pages. Give an app's step a position.");
    if (step->kind == SM_STEP_KEY)
        return put_key(out, step->text, err);
    if (step->kind == SM_STEP_TYPE)
        return put_text(out, step->text, err);
    bool swipe = step->kind == SM_STEP_DRAG;
    sm_buffer_puts(out, swipe ? "input swipe" : "input tap");
    put_position(out, step->at, screen);
    if (swipe) {
        put_position(out, step->to, screen);
        sm_buffer_printf(out, " %.0f", sm_to_ms(step->duration ? step->duration : SWIPE_TIME));
    }
    sm_buffer_char(out, '\n');
    return true;
}

/* An old `input` ends with status 0 whatever happened. */
static bool check_answer(const struct sm_shell_result *answer, struct sm_error *err)
{
    struct sm_text said = sm_buffer_text(&answer->output);
    if (sm_text_has(said, "SecurityException"))
        return sm_fail(err, "The phone forbids simulated input. Turn on 'USB debugging (Security "
                            "settings)' in its developer options.");
    return (answer->status == 0 && !sm_text_has(said, "Error") && !sm_text_has(said, "usage:")) ||
           sm_fail(err, "The phone's input command refused the step. Try it with 'adb shell "
                        "input'; taps and swipes need Android 4.1.");
}

bool sm_input_send(const struct sm_device *device, const struct sm_step *step, int64_t deadline,
                   struct sm_error *err)
{
    struct sm_screen_size screen = {0};
    struct sm_buffer commands = {0};
    struct sm_shell_result answer = {0};
    bool ok = (!sm_input_needs_screen(step) || sm_screen_size_read(device, &screen, err)) &&
              sm_input_commands(&commands, step, screen, err);
    struct sm_text rest = sm_buffer_text(&commands);
    for (struct sm_text line; ok && sm_text_next_line(&rest, &line);) {
        char *command = sm_text_dup(line);
        ok = sm_adb_shell(&device->adb, command, deadline, &answer, err);
        free(command);
        if (!ok && sm_now() >= deadline)
            sm_fail(err, "The phone did not take the input in time. Check that the app responds.");
        ok = ok && check_answer(&answer, err);
    }
    sm_buffer_destroy(&answer.output);
    sm_buffer_destroy(&commands);
    return ok;
}
