#ifndef SM_RECORDING_DECODER_H
#define SM_RECORDING_DECODER_H

#include "recording/record.h"

/* Turns one line of a recording into a record. */
struct sm_decoder;

enum sm_decoded {
    SM_DECODED_RECORD,
    SM_DECODED_NOTHING, /* a blank line, or a type from a later release */
    SM_DECODED_DAMAGE,
};

struct sm_decoder *sm_decoder_new(void);
void sm_decoder_free(struct sm_decoder *decoder);

/* Times come out shifted as the run's last `clock` record says. What *out points to lasts until
 * the next call. */
enum sm_decoded sm_decode(struct sm_decoder *decoder, struct sm_text line, struct sm_record *out);

#endif
