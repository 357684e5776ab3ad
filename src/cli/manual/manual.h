#ifndef SM_CLI_MANUAL_H
#define SM_CLI_MANUAL_H

#include "base/buffer.h"

/* Each appends a whole file, made from the table of commands or of metrics. */

void sm_manual_man(struct sm_buffer *out);
void sm_manual_markdown(struct sm_buffer *out);
void sm_manual_metrics(struct sm_buffer *out);

void sm_manual_bash(struct sm_buffer *out);
void sm_manual_zsh(struct sm_buffer *out);
void sm_manual_fish(struct sm_buffer *out);
void sm_manual_powershell(struct sm_buffer *out);

#endif
