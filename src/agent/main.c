/* The program that runs on the phone. protocol.h describes its use. */
#include <signal.h>
#include <unistd.h>

#include "agent/record.h"
#include "agent/services.h"
#include "agent/stopwatch/modes.h"

static bool dump(char **args, struct sm_error *err)
{
    if (!args[0] || !args[1])
        return sm_fail_input(err, "dump needs a route and a service.");
    struct sm_services services = {.timeout = 10 * SM_SECOND};
    if (!strcmp(args[0], "binder"))
        services.route = SM_ROUTE_BINDER;
    else if (!strcmp(args[0], "dumpsys"))
        services.route = SM_ROUTE_DUMPSYS;
    struct sm_text text;
    bool dumped = sm_services_dump(&services, (const char *const *)args + 1, &text) ||
                  sm_fail(err, "The %s service %s.", args[1], services.failure);
    if (dumped)
        fwrite(text.data, 1, text.len, stdout);
    sm_services_destroy(&services);
    return dumped;
}

static const struct {
    const char *name;
    bool (*run)(char **args, struct sm_error *err);
} modes[] = {
    {"record", sm_agent_record},
    {"dump", dump},
    {"stopwatch", sm_agent_stopwatch},
};

static bool run_mode(char **args, struct sm_error *err)
{
    for (size_t i = 0; *args && i < SM_COUNT(modes); i++)
        if (!strcmp(*args, modes[i].name))
            return modes[i].run(args + 1, err);
    return sm_fail_input(err, "This is silkmeter's agent, which silkmeter starts by itself.");
}

int main(int argc, char **argv)
{
    bool keep = argc > 1 && !strcmp(argv[1], "--keep");
    if (!keep)
        unlink(argv[0]);
    signal(SIGPIPE, SIG_IGN);
    struct sm_error err;
    if (run_mode(argv + 1 + keep, &err))
        return SM_EXIT_OK;
    printf("error %d %s\n", (int)err.code, err.text);
    return (int)err.code;
}
