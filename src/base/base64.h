#ifndef SM_BASE_BASE64_H
#define SM_BASE_BASE64_H

#include "base/buffer.h"

void sm_base64_encode(struct sm_buffer *out, struct sm_text bytes);

/* Appends the bytes. False if the text holds anything but the alphabet and final padding. */
bool sm_base64_decode(struct sm_buffer *out, struct sm_text text);

#endif
