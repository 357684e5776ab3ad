#ifndef SM_IMPORT_SAVED_TEXT_H
#define SM_IMPORT_SAVED_TEXT_H

#include "base/buffer.h"

/* Turns a saved dump back into what the phone printed: UTF-8 in place of the UTF-16 that
 * PowerShell's `>` writes, no byte order marks, and plain spaces and line feeds in place of what
 * pasting leaves. */
void sm_saved_text_restore(struct sm_buffer *bytes);

#endif
