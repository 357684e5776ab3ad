#ifndef SM_IMPORT_KINDS_H
#define SM_IMPORT_KINDS_H

#include "base/text.h"

enum sm_dump_kind {
    SM_DUMP_LATENCY = 1 << 0,
    SM_DUMP_GFXINFO = 1 << 1,
    SM_DUMP_MEMINFO = 1 << 2,
    SM_DUMP_BATTERY = 1 << 3,
    SM_DUMP_THERMAL = 1 << 4,
    SM_DUMP_LAUNCH = 1 << 5,
};

/* The kinds of dump that a text holds, whether or not they have any figures; 0 if none. */
unsigned sm_dump_kinds(struct sm_text text);

#endif
