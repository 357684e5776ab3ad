#ifndef SM_OS_INTERRUPT_H
#define SM_OS_INTERRUPT_H

#include <stdbool.h>

/* From now on Ctrl-C, a termination request or a closed terminal asks for an orderly end.
 * The third such signal ends the program at once. */
void sm_interrupt_catch(void);

/* Asks for the same orderly end, from any thread. */
void sm_interrupt_request(void);

bool sm_interrupted(void);

/* Between these two, this thread does not see the interrupt, so that it can fetch the last data
 * and tidy up. Deadlines still hold. Pairs nest. */
void sm_cleanup_begin(void);
void sm_cleanup_end(void);

#endif
