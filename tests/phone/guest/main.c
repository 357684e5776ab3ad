#include "programs.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(struct args args);
} programs[] = {
    {"init", init_main},
    {"system_server", system_server_main},
    {"servicemanager", servicemanager_main},
    {"zygote64", zygote_main},
    {"dumpsys", dumpsys_main},
    {"service", service_main},
    {"getprop", getprop_main},
    {"getevent", getevent_main},
    {"logcat", logcat_main},
    {"screenrecord", screenrecord_main},
    {"screencap", screencap_main},
    {"minicap", minicap_main},
};

int main(int argc, char **argv)
{
    char *slash = strrchr(argv[0], '/');
    if (slash)
        argv[0] = slash + 1;
    struct args args = {argc, argv};
    for (size_t i = 0; i < COUNT(programs); i++)
        if (same(programs[i].name, argv[0]))
            return programs[i].run(args);
    return forward_main(args);
}
