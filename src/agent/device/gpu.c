/* The GPU's load, from the first of its driver's files that adb may read. */
#include "dumps/gpu.h"
#include "agent/worker.h"

static bool read_load(int fd, const struct sm_gpu_file *file, double *pct)
{
    char room[128];
    return sm_gpu_busy_parse(sm_reread(fd, room, sizeof room), file->format, pct);
}

void sm_gpu_run(struct sm_worker *worker)
{
    const struct sm_gpu_file *file = sm_gpu_files;
    int fd = -1;
    double pct;
    for (; file->path; file++) {
        fd = sm_open_path("%s", file->path);
        if (read_load(fd, file, &pct))
            break;
        sm_close_fd(&fd);
    }
    if (!file->path) {
        sm_worker_missing(worker, "gpu",
                          "no GPU counter that adb may read on this phone; its maker's profiler "
                          "may have one");
        return;
    }
    int64_t interval = worker->agent->options.interval;
    do {
        if (!read_load(fd, file, &pct))
            continue;
        sm_worker_values(worker, SM_RECORD_SAMPLE, NULL,
                         (struct sm_values)SM_VALUES({"gpu_pct", pct}));
        sm_worker_probed(worker, "gpu", interval, file->path);
    } while (sm_worker_wait(worker, interval));
    sm_close_fd(&fd);
}
