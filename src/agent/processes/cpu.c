/* Everything that is read from the kernel on each interval, under one time. */
#include <sys/resource.h>
#include <unistd.h>

#include "agent/device/cores.h"
#include "agent/device/interfaces.h"
#include "agent/device/load.h"
#include "agent/processes/family.h"

#define RESTART_WATCH (10 * SM_SECOND)

struct cpu {
    struct sm_worker *worker;
    int stat_fd, own_statm_fd;
    struct sm_buffer room;
    struct sm_cores cores;
    struct sm_interfaces interfaces;
    struct sm_family family;
    struct sm_load load;
    int64_t slept, samples;
};

/* With that of any dumpsys that it ran. */
static double own_ticks(void)
{
    struct rusage children = {0};
    getrusage(RUSAGE_CHILDREN, &children);
    int64_t time = sm_clock_read(CLOCK_PROCESS_CPUTIME_ID) +
                   (children.ru_utime.tv_sec + children.ru_stime.tv_sec) * SM_SECOND +
                   (children.ru_utime.tv_usec + children.ru_stime.tv_usec) * SM_US;
    return (double)time / SM_TICK;
}

static void sample_device(struct cpu *cpu, struct sm_text stat_text, int64_t read_at)
{
    struct sm_worker *worker = cpu->worker;
    struct sm_cpu_stat stat = {.online_cores = UINT64_MAX};
    bool has_stat = sm_cpu_stat_parse(stat_text, &stat);
    sm_load_update(&cpu->load, has_stat ? &stat : NULL, read_at, sm_family_new_ticks(&cpu->family));
    const struct sm_value counters[] = {{"total_ticks", (double)cpu->load.total_ticks},
                                        {"overhead_ticks", own_ticks()},
                                        {"busy_ticks", (double)cpu->load.busy_ticks}};
    sm_worker_values(worker, SM_RECORD_COUNTERS, NULL, (struct sm_values){counters, 2 + has_stat});
    if (!has_stat)
        sm_worker_missing(worker, "system_cpu_pct", "this phone does not let adb read /proc/stat");
    sm_family_sample(&cpu->family);
    sm_worker_probed(worker, "cpu", worker->agent->options.interval, "/proc");
    sm_cores_sample(&cpu->cores, stat.online_cores, worker);
}

static void sample_own_memory(struct cpu *cpu)
{
    char room[128];
    struct sm_text text = sm_reread(cpu->own_statm_fd, room, sizeof room);
    if (!sm_scan_skip_words(&text, 1))
        return;
    int64_t rss_kb = sm_scan_count(text) * (getpagesize() / 1024);
    sm_worker_values(cpu->worker, SM_RECORD_SAMPLE, NULL,
                     (struct sm_values)SM_VALUES({"overhead_rss_kb", (double)rss_kb}));
}

/* The run's clock stands still while the phone sleeps, so only this event shows it. */
static void note_suspend(struct cpu *cpu)
{
    int64_t slept = sm_clock_offset(CLOCK_BOOTTIME);
    if (cpu->samples && slept - cpu->slept > 100 * SM_MS) {
        char text[64];
        snprintf(text, sizeof text, "The phone slept for %.1f s",
                 sm_to_seconds(slept - cpu->slept));
        sm_record_encode(&cpu->worker->lines, &(struct sm_record){SM_RECORD_EVENT, cpu->worker->t,
                                                                  .event = {"suspend", text}});
    }
    cpu->slept = slept;
}

static void read_round(struct cpu *cpu, bool samples)
{
    struct sm_worker *worker = cpu->worker;
    int64_t read_at = sm_monotonic();
    struct sm_text stat = sm_reread_all(cpu->stat_fd, &cpu->room);
    sm_family_update(&cpu->family, sm_scan_count_after(stat, "\nprocesses"));
    if (!samples)
        return;
    sample_device(cpu, stat, read_at);
    sm_interfaces_sample(&cpu->interfaces, &cpu->room, worker);
    if (cpu->samples < 2 || cpu->samples % SM_COSTLY_INTERVALS == 0)
        sample_own_memory(cpu);
    note_suspend(cpu);
    cpu->samples++;
}

static void explain_absence(struct sm_worker *worker)
{
    static const char *const keys[] = {"cpu_ticks", "threads", "memory"};
    for (size_t i = 0; i < SM_COUNT(keys); i++)
        sm_worker_missing(worker, keys[i], "the app is not running; open it on the phone");
}

/* Restarts are looked for each second however long the interval, and more often when one is due. */
static int64_t search_period(const struct cpu *cpu)
{
    const struct sm_worker *worker = cpu->worker;
    int64_t ended = cpu->family.main_ended;
    int64_t longest = ended && worker->t - ended < RESTART_WATCH ? SM_SECOND / 4 : SM_SECOND;
    int64_t interval = worker->agent->options.interval;
    int64_t rounds = (interval + longest - 1) / longest;
    return (interval + rounds - 1) / rounds;
}

void sm_cpu_run(struct sm_worker *worker)
{
    struct cpu cpu = {worker, sm_open_path("/proc/stat"), sm_open_path("/proc/self/statm")};
    sm_cores_init(&cpu.cores, worker);
    cpu.load.cores = (int64_t)cpu.cores.all.count;
    sm_interfaces_init(&cpu.interfaces);
    sm_family_init(&cpu.family, worker);

    int64_t interval = worker->agent->options.interval;
    int64_t next_sample = worker->t;
    bool has_run = false;
    do {
        read_round(&cpu, worker->asked || worker->t >= next_sample);
        next_sample = sm_worker_next_round(worker, worker->t, interval);
        has_run |= cpu.family.members.count > 0;
        if (worker->last && !has_run)
            explain_absence(worker);
    } while (sm_worker_wait(worker, search_period(&cpu)));

    sm_family_destroy(&cpu.family);
    sm_interfaces_destroy(&cpu.interfaces);
    sm_cores_destroy(&cpu.cores);
    sm_buffer_destroy(&cpu.room);
    sm_close_fd(&cpu.own_statm_fd);
    sm_close_fd(&cpu.stat_fd);
}
