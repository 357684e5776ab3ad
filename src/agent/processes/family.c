#include "agent/processes/family.h"

#include <unistd.h>

void sm_family_init(struct sm_family *family, struct sm_worker *worker)
{
    *family = (struct sm_family){.worker = worker};
    sm_finder_init(&family->finder, &worker->agent->app.identity);
    sm_outbox_keep(&worker->agent->outbox,
                   &(struct sm_record){SM_RECORD_WATCHING, worker->t, .info = {"restart"}});
}

static void free_member(struct sm_member *member)
{
    sm_threads_destroy(&member->threads);
    sm_close_fd(&member->stat_fd);
    free(member);
}

void sm_family_destroy(struct sm_family *family)
{
    SM_EACH (member, &family->members)
        free_member(*member);
    sm_vector_destroy(&family->members);
    sm_finder_destroy(&family->finder);
}

/* False if it has ended.  */
static bool read_stat(struct sm_member *member)
{
    char room[1024];
    int64_t start = member->stat.start_ticks;
    return sm_task_stat_parse(sm_reread(member->stat_fd, room, sizeof room), &member->stat) &&
           (!start || start == member->stat.start_ticks) && member->stat.state != 'Z';
}

static void bury(struct sm_family *family, struct sm_member *member)
{
    struct sm_worker *worker = family->worker;
    sm_app_remove(&worker->agent->app, member->shared.pid);
    sm_outbox_keep(&worker->agent->outbox, &(struct sm_record){SM_RECORD_EXIT, worker->t,
                                                               .sample = {member->shared.label}});
    sm_finder_suspect(&family->finder, member->shared.pid, worker->t);
    if (member->is_main)
        family->main_ended = worker->t;
    free_member(member);
}

/* /proc counts from the boot, sleep included, and rounds down. */
static int64_t birth_of(const struct sm_member *member)
{
    return (member->stat.start_ticks + 1) * SM_TICK - sm_clock_offset(CLOCK_BOOTTIME);
}

static void note_restart(struct sm_family *family, const struct sm_member *member)
{
    struct sm_agent *agent = family->worker->agent;
    int64_t t = SM_MIN(SM_MAX(birth_of(member), agent->start), family->worker->t);
    sm_outbox_keep(&agent->outbox, &(struct sm_record){SM_RECORD_EVENT, t,
                                                       .event = {"restart", member->shared.label}});
    sm_outbox_keep(&agent->outbox,
                   &(struct sm_record){SM_RECORD_PAUSE, t, .pause = {SM_PAUSE_RESTART}});
}

static bool has_main(const struct sm_family *family)
{
    SM_EACH (member, &family->members)
        if ((*member)->is_main)
            return true;
    return false;
}

/* The manifest may rename the main process; then it is the first that is not "package:name". */
static void consider_as_main(struct sm_family *family, struct sm_member *member,
                             const struct sm_found *found)
{
    bool returns = !strcmp(found->name, family->main_name);
    bool qualifies = !strcmp(found->name, family->finder.app->package) ||
                     (found->kinship == SM_BY_UID && !family->main_name[0]);
    member->is_main = (returns || qualifies) && !has_main(family);
    if (!member->is_main)
        return;
    if (returns)
        note_restart(family, member);
    family->main_ended = 0;
    memcpy(family->main_name, found->name, sizeof family->main_name);
}

static void adopt(struct sm_family *family, const struct sm_found *found)
{
    struct sm_agent *agent = family->worker->agent;
    struct sm_identity *identity = &agent->app.identity;
    if (sm_app_runs(&agent->app, found->pid) || !sm_identity_admits(identity, found->uid))
        return;
    struct sm_member *member = sm_alloc(1, sizeof *member);
    member->stat_fd = sm_open_path("/proc/%d/stat", found->pid);
    if (!read_stat(member)) {
        free_member(member);
        return;
    }
    identity->user = (int)(found->uid / SM_UIDS_PER_USER);
    member->shared.pid = found->pid;
    member->shared.serial = ++family->adopted;
    member->shared.isolated = found->kinship == SM_ISOLATED;
    snprintf(member->shared.label, sizeof member->shared.label, "%s (%d)", found->name, found->pid);
    member->threads =
        (struct sm_threads){found->pid, member->shared.label, birth_of(member) > agent->start};
    consider_as_main(family, member, found);
    sm_vector_push(&family->members, member);
    sm_app_add(&agent->app, &member->shared, member->is_main);
}

static void adopt_guests(struct sm_family *family)
{
    for (int pid; (pid = sm_app_take_guest(&family->worker->agent->app));) {
        struct sm_found found = {pid, sm_uid_of(pid), SM_ISOLATED};
        if (sm_read_path(found.name, sizeof found.name - 1, "/proc/%d/cmdline", pid).len)
            adopt(family, &found);
    }
}

void sm_family_update(struct sm_family *family, int64_t forks)
{
    size_t kept = 0;
    SM_EACH (member, &family->members) {
        if (read_stat(*member))
            family->members.items[kept++] = *member;
        else
            bury(family, *member);
    }
    family->members.count = kept;

    struct sm_finder *finder = &family->finder;
    sm_finder_search(finder, forks, family->worker->t);
    SM_EACH (found, &finder->found)
        if (found->kinship == SM_BY_NAME)
            adopt(family, found);
    struct sm_app *app = &family->worker->agent->app;
    SM_EACH (found, &finder->found) {
        if (found->kinship == SM_GUEST)
            app->has_unclaimed_guest = true;
        else
            adopt(family, found);
    }
    adopt_guests(family);
    if (family->members.count > kept || app->has_unclaimed_guest)
        sm_agent_wake(family->worker->agent, SM_SOURCE_MEMORY);
}

int64_t sm_family_new_ticks(const struct sm_family *family)
{
    int64_t ticks = 0;
    SM_EACH (entry, &family->members) {
        const struct sm_member *member = *entry;
        if (member->sampled || member->threads.born_in_run)
            ticks += member->stat.user_ticks + member->stat.system_ticks - member->written_ticks;
    }
    return ticks;
}

static void sample_member(struct sm_member *member, struct sm_worker *worker)
{
    const struct sm_task_stat *stat = &member->stat;
    const char *label = member->shared.label;
    if (!member->sampled && member->threads.born_in_run)
        sm_worker_values(worker, SM_RECORD_COUNTERS, label,
                         (struct sm_values)SM_VALUES({"cpu_ticks", 0}));
    member->sampled = true;
    member->written_ticks = stat->user_ticks + stat->system_ticks;
    sm_worker_values(worker, SM_RECORD_COUNTERS, label,
                     (struct sm_values)SM_VALUES({"cpu_ticks", (double)member->written_ticks}));
    int64_t rss_kb = stat->rss_pages * (getpagesize() / 1024);
    sm_worker_values(worker, SM_RECORD_SAMPLE, label,
                     (struct sm_values)SM_VALUES({"rss_kb", (double)rss_kb},
                                                 {"threads", (double)stat->threads}));
    sm_threads_sample(&member->threads, stat, worker);
}

void sm_family_sample(struct sm_family *family)
{
    SM_EACH (member, &family->members)
        sample_member(*member, family->worker);
}
