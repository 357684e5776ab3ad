#ifndef SM_DUMPS_GPU_H
#define SM_DUMPS_GPU_H

#include "dumps/scan.h"

/* The files in which Adreno and Mali drivers give their load. */

enum sm_gpu_format {
    SM_GPU_PERCENT,    /* "37", "37 %", or MediaTek's "37 0 63" */
    SM_GPU_BUSY_TOTAL, /* Adreno's gpubusy: busy and total time of its last window */
};

struct sm_gpu_file {
    const char *path;
    enum sm_gpu_format format;
};

/* Where to look, best first; ends in a NULL path. */
extern const struct sm_gpu_file sm_gpu_files[];

/* False unless the text gives a load from 0 to 100. */
bool sm_gpu_busy_parse(struct sm_text text, enum sm_gpu_format format, double *pct);

#endif
