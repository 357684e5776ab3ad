#ifndef SM_ANDROID_INPUT_H
#define SM_ANDROID_INPUT_H

#include "android/device.h"
#include "scenario/scenario.h"

/* Command lines for Android's `input`. */

struct sm_screen_size {
    int width, height;
};

/* From `dumpsys window displays`, which has it as the screen is turned now, or from `wm size`. */
bool sm_screen_size_parse(struct sm_text text, struct sm_screen_size *out);
bool sm_screen_size_read(const struct sm_device *device, struct sm_screen_size *out,
                         struct sm_error *err);

/* True if the step gives a position as a share of the screen, and so needs its size. */
bool sm_input_needs_screen(const struct sm_step *step);

/* Appends the commands for a tap, swipe, key or text step, one a line. */
bool sm_input_commands(struct sm_buffer *out, const struct sm_step *step,
                       struct sm_screen_size screen, struct sm_error *err);

/* Does such a step on the phone. An error never quotes typed text, which may be a secret. */
bool sm_input_send(const struct sm_device *device, const struct sm_step *step, int64_t deadline,
                   struct sm_error *err);

#endif
