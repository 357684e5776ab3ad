#include "dumps/gpu.h"

const struct sm_gpu_file sm_gpu_files[] = {
    {"/sys/class/kgsl/kgsl-3d0/gpubusy", SM_GPU_BUSY_TOTAL},
    {"/sys/class/kgsl/kgsl-3d0/gpu_busy_percentage", SM_GPU_PERCENT},
    {"/sys/kernel/gpu/gpu_busy", SM_GPU_PERCENT},
    {"/sys/class/misc/mali0/device/utilization", SM_GPU_PERCENT},
    {"/sys/kernel/ged/hal/gpu_utilization", SM_GPU_PERCENT},
    {"/sys/module/ged/parameters/gpu_loading", SM_GPU_PERCENT},
    {NULL, SM_GPU_PERCENT},
};

bool sm_gpu_busy_parse(struct sm_text text, enum sm_gpu_format format, double *pct)
{
    int64_t busy = sm_scan_next_count(&text);
    int64_t total = format == SM_GPU_BUSY_TOTAL ? sm_scan_count(text) : 100;
    if (busy == SM_ABSENT || busy > total)
        return false;
    /* A sleeping Adreno says "0 0". */
    *pct = total ? (double)busy * 100 / (double)total : 0;
    return true;
}
