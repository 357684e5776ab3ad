#include "agent/services.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/kernel.h"

#define DEFAULT_TIMEOUT (5 * SM_SECOND)
enum { OUTPUT_KEPT = 64 << 10, WORDS_MAX = 16 };

static const char *const failures[] = {
    [SM_OUTCOME_WAITING] = "does not answer",
    [SM_OUTCOME_REFUSED] = "cannot be reached",
    [SM_OUTCOME_DEAD] = "is not running",
};

void sm_services_destroy(struct sm_services *services)
{
    if (services->state == SM_BINDER_OPEN)
        sm_binder_close(&services->binder);
    sm_buffer_destroy(&services->output);
    sm_vector_destroy(&services->known);
    services->state = SM_BINDER_UNTRIED;
}

static int64_t deadline_of(const struct sm_services *services)
{
    return sm_monotonic() + (services->timeout ? services->timeout : DEFAULT_TIMEOUT);
}

static struct sm_service *service_named(struct sm_services *services, const char *name)
{
    SM_EACH (service, &services->known)
        if (!strcmp(service->name, name))
            return service;
    sm_vector_push(&services->known, (struct sm_service){name, 0});
    return &sm_vector_last(&services->known);
}

/* Leaves the binder's parcel empty for a call to the service. */
static enum sm_outcome reach(struct sm_services *services, struct sm_service *service,
                             int64_t deadline)
{
    if (services->state == SM_BINDER_UNTRIED)
        services->state = sm_binder_open(&services->binder) ? SM_BINDER_OPEN : SM_BINDER_DENIED;
    if (services->state != SM_BINDER_OPEN)
        return SM_OUTCOME_REFUSED;
    enum sm_outcome outcome = SM_OUTCOME_REPLY;
    if (!service->handle)
        outcome = sm_binder_look_up(&services->binder, service->name, &service->handle, deadline);
    sm_parcel_clear(&services->binder.call);
    return outcome;
}

static enum sm_outcome transact(struct sm_services *services, struct sm_service *service,
                                uint32_t code, int64_t deadline)
{
    enum sm_outcome outcome =
        sm_binder_transact(&services->binder, service->handle, code, &services->output, deadline);
    if (outcome == SM_OUTCOME_DEAD)
        service->handle = 0;
    return outcome;
}

static enum sm_outcome dump_over_binder(struct sm_services *services, const char *const *words)
{
    int64_t deadline = deadline_of(services);
    struct sm_service *service = service_named(services, words[0]);
    enum sm_outcome outcome = reach(services, service, deadline);
    if (outcome != SM_OUTCOME_REPLY)
        return outcome;
    sm_parcel_dump(&services->binder.call, services->binder.pipe[1], words + 1);
    return transact(services, service, SM_BINDER_DUMP, deadline);
}

static pid_t spawn_dumpsys(const char *const *words, int output)
{
    const char *argv[WORDS_MAX + 2] = {"dumpsys"};
    for (size_t i = 0; i < WORDS_MAX && words[i]; i++)
        argv[i + 1] = words[i];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    pid_t child;
    int failed = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = failed;
    return failed ? -1 : child;
}

static enum sm_outcome dump_by_program(struct sm_services *services, const char *const *words)
{
    int ends[2];
    if (services->lacks_dumpsys || pipe2(ends, O_CLOEXEC) < 0)
        return SM_OUTCOME_REFUSED;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    pid_t child = spawn_dumpsys(words, ends[1]);
    services->lacks_dumpsys = child < 0 && errno == ENOENT;
    close(ends[1]);

    int64_t deadline = deadline_of(services);
    struct pollfd readable = {ends[0], POLLIN, 0};
    bool open = true;
    while (open && sm_poll_until(&readable, 1, deadline))
        open = sm_drain(ends[0], &services->output);
    close(ends[0]);
    if (child < 0)
        return SM_OUTCOME_REFUSED;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    if (open)
        return SM_OUTCOME_WAITING;
    bool absent = sm_text_starts(sm_buffer_text(&services->output), "Can't find service");
    return absent ? SM_OUTCOME_DEAD : SM_OUTCOME_REPLY;
}

bool sm_services_dump(struct sm_services *services, const char *const *words, struct sm_text *out)
{
    if (services->output.capacity > OUTPUT_KEPT)
        sm_buffer_destroy(&services->output);
    services->output.len = 0;
    enum sm_outcome outcome = SM_OUTCOME_REFUSED;
    if (services->route != SM_ROUTE_DUMPSYS)
        outcome = dump_over_binder(services, words);
    services->spawned = outcome == SM_OUTCOME_REFUSED && services->route != SM_ROUTE_BINDER;
    if (services->spawned) {
        services->output.len = 0;
        outcome = dump_by_program(services, words);
    }
    services->failure = failures[outcome];
    *out = sm_buffer_text(&services->output);
    return outcome == SM_OUTCOME_REPLY;
}

bool sm_services_call(struct sm_services *services, const struct sm_method *method,
                      const int32_t *args, size_t count, struct sm_text *out)
{
    int64_t deadline = deadline_of(services);
    struct sm_service *service = service_named(services, method->service);
    if (reach(services, service, deadline) != SM_OUTCOME_REPLY)
        return false;
    sm_parcel_interface(&services->binder.call, sm_binder_header(), method->interface);
    for (size_t i = 0; i < count; i++)
        sm_parcel_i32(&services->binder.call, args[i]);
    if (transact(services, service, method->code, deadline) != SM_OUTCOME_REPLY)
        return false;
    services->spawned = false;
    *out = services->binder.reply;
    uint64_t exception;
    return sm_wire_next(out, 4, &exception) && !exception;
}
