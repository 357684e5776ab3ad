#include "agent/processes/finder.h"

#include <sys/stat.h>

#include "agent/kernel.h"

/* A new process gets its uid and its name well within this time. */
#define NAMING_TIME (1500 * SM_MS)

enum { PIDS_TO_TRY = 200 };

void sm_finder_init(struct sm_finder *finder, const struct sm_identity *app)
{
    *finder = (struct sm_finder){
        .app = app, .loadavg = sm_open_path("/proc/loadavg"), .first = true, .forks = SM_ABSENT};
}

void sm_finder_destroy(struct sm_finder *finder)
{
    sm_close_fd(&finder->loadavg);
    sm_vector_destroy(&finder->suspects);
    sm_vector_destroy(&finder->found);
    sm_vector_destroy(&finder->listed);
    sm_vector_destroy(&finder->known);
}

int64_t sm_uid_of(int pid)
{
    char path[32];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d", pid);
    return stat(path, &status) == 0 ? (int64_t)status.st_uid : SM_ABSENT;
}

void sm_finder_suspect(struct sm_finder *finder, int pid, int64_t now)
{
    sm_vector_push(&finder->suspects, (struct sm_suspect){pid, now});
}

/* /proc answers for a thread's id as for a process's. */
static bool is_process(int pid)
{
    char room[512];
    struct sm_text status = sm_read_path(room, sizeof room, "/proc/%d/status", pid);
    return sm_scan_count_after(status, "\nTgid:") == pid;
}

/* True if it should be looked at again. */
static bool examine(struct sm_finder *finder, const struct sm_suspect *suspect)
{
    struct sm_found found = {.pid = suspect->pid, .uid = sm_uid_of(suspect->pid)};
    bool young = finder->now - suspect->since < NAMING_TIME;
    /* The zygote's children are root's until they become an app. */
    if (found.uid == SM_ABSENT || (found.uid && !sm_identity_admits(finder->app, found.uid)))
        return false;
    sm_read_path(found.name, sizeof found.name - 1, "/proc/%d/cmdline", found.pid);
    found.kinship = sm_identity_judge(finder->app, found.uid, sm_text_of(found.name));
    if (found.kinship == SM_STRANGER)
        return young;
    if (!is_process(found.pid))
        return false;
    if (found.kinship == SM_UNNAMED)
        return young || found.name[0];
    sm_vector_push(&finder->found, found);
    return false;
}

/* Both listings ascend. */
static void note_listed(void *context, int pid)
{
    struct sm_finder *finder = context;
    sm_vector_push(&finder->listed, pid);
    while (finder->known_at < finder->known.count && finder->known.items[finder->known_at] < pid)
        finder->known_at++;
    if (finder->known_at == finder->known.count || finder->known.items[finder->known_at] != pid)
        sm_finder_suspect(finder, pid, finder->first ? finder->now - NAMING_TIME : finder->now);
}

static void list_processes(struct sm_finder *finder)
{
    finder->listed.count = finder->known_at = 0;
    sm_each_numbered("/proc", note_listed, finder);
    finder->known.count = 0;
    SM_EACH (pid, &finder->listed)
        sm_vector_push(&finder->known, *pid);
}

static int64_t read_last_pid(const struct sm_finder *finder)
{
    char room[128];
    struct sm_text text = sm_reread(finder->loadavg, room, sizeof room);
    return sm_scan_skip_words(&text, 4) ? sm_scan_count(text) : SM_ABSENT;
}

static void suspect_newcomers(struct sm_finder *finder, int64_t forks)
{
    int64_t last_pid = read_last_pid(finder);
    int64_t given = last_pid - finder->last_pid;
    /* Fewer pids than forks means that the numbers have wrapped around. */
    bool in_range = !finder->first && last_pid != SM_ABSENT && forks != SM_ABSENT &&
                    given <= PIDS_TO_TRY && given >= forks - finder->forks;
    for (int64_t pid = finder->last_pid + 1; in_range && pid <= last_pid; pid++)
        sm_finder_suspect(finder, (int)pid, finder->now);
    /* Then a pid that the last listing had may be another process's. */
    if (last_pid != SM_ABSENT && given < forks - finder->forks)
        finder->known.count = 0;
    if (!in_range)
        list_processes(finder);
    finder->last_pid = last_pid;
}

static bool is_among_first(const struct sm_finder *finder, size_t count, int pid)
{
    for (size_t i = 0; i < count; i++)
        if (finder->suspects.items[i].pid == pid)
            return true;
    return false;
}

void sm_finder_search(struct sm_finder *finder, int64_t forks, int64_t now)
{
    finder->now = now;
    if (forks != finder->forks || forks == SM_ABSENT)
        suspect_newcomers(finder, forks);
    finder->forks = forks;
    finder->first = false;

    finder->found.count = 0;
    size_t kept = 0;
    SM_EACH (suspect, &finder->suspects)
        if (examine(finder, suspect) && !is_among_first(finder, kept, suspect->pid))
            finder->suspects.items[kept++] = *suspect;
    finder->suspects.count = kept;
}
