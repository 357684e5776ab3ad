#ifndef SM_DOCTOR_REDACT_H
#define SM_DOCTOR_REDACT_H

#include "base/buffer.h"
#include "base/map.h"

/* Makes a phone's output fit for a public bug report. Each filter keeps only what silkmeter's
 * parsers read, so what is private and unforeseen goes too. */

/* Start from all zeros, and fill in the first two. */
struct sm_redactor {
    const char *package; /* of the examined app, whose name stays; "" if there is none */
    int64_t app_id;
    struct sm_map other_apps;
    SM_VECTOR(char *) secrets;
};

/* From `pm list packages`. */
void sm_redactor_learn_apps(struct sm_redactor *redactor, struct sm_text list);
/* The values of those properties that identify the phone or its owner. */
void sm_redactor_learn_properties(struct sm_redactor *redactor, struct sm_text getprop);
void sm_redactor_learn_secret(struct sm_redactor *redactor, struct sm_text secret);
void sm_redactor_destroy(struct sm_redactor *redactor);

/* Appends the text without the secrets, e-mail addresses and names of other apps. Every file goes
 * through this last. */
void sm_redact(struct sm_buffer *out, const struct sm_redactor *redactor, struct sm_text text);

#endif
