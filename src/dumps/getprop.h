#ifndef SM_DUMPS_GETPROP_H
#define SM_DUMPS_GETPROP_H

#include "dumps/scan.h"

/* `getprop`: "[name]: [value]", where a value may span lines. */

bool sm_getprop_next(struct sm_text *rest, struct sm_text *name, struct sm_text *value);

/* Empty if the property is not set. */
struct sm_text sm_getprop_find(struct sm_text text, const char *name);

#endif
