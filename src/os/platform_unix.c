#include "os/platform.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/text.h"

const char sm_platform_path_separator = ':';

static void (*signal_handler)(void);

void sm_platform_init(void)
{
    signal(SIGPIPE, SIG_IGN);
    /* A file size limit is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

static void on_signal(int number)
{
    (void)number;
    signal_handler();
}

void sm_platform_catch_signals(void (*handler)(void))
{
    signal_handler = handler;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup a closed terminal is not meant to end the run. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

int sm_platform_spawn(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
{
    return uv_spawn(loop, process, options);
}

void sm_platform_signal_group(uv_process_t *leader, int signal)
{
    kill(-leader->pid, signal);
}

void sm_platform_shell(const char *line, const char *argv[4])
{
    argv[0] = "/bin/sh";
    argv[1] = "-c";
    argv[2] = line;
    argv[3] = NULL;
}

bool sm_platform_is_root(void)
{
    return geteuid() == 0;
}

bool sm_platform_prefers_chinese(void)
{
    static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < SM_COUNT(names); i++) {
        struct sm_text locale = sm_text_of(getenv(names[i]));
        if (locale.len)
            return sm_text_starts(locale, "zh");
    }
    return false;
}

char *sm_platform_local_socket(const char *name)
{
    /* Not TMPDIR: it differs between a user's terminals and can be too long for a socket. */
    char folder[64];
    snprintf(folder, sizeof folder, "/tmp/silkmeter-%u", (unsigned)geteuid());
    mkdir(folder, 0700);
    struct stat status;
    bool ours = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
                status.st_uid == geteuid() && (status.st_mode & 077) == 0;
    return ours ? sm_format("%s/%s", folder, name) : NULL;
}

const char *const *sm_platform_places(enum sm_program program)
{
    static const char *const adb[] = {
        "adb",
        "$ANDROID_HOME/platform-tools/adb",
        "$ANDROID_SDK_ROOT/platform-tools/adb",
        "$HOME/Android/Sdk/platform-tools/adb",
        "$HOME/Library/Android/sdk/platform-tools/adb",
        NULL,
    };
    static const char *const browser[] = {
        "google-chrome",
        "google-chrome-stable",
        "chromium",
        "chromium-browser",
        "microsoft-edge",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "$HOME/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        NULL,
    };
    return program == SM_PROGRAM_ADB ? adb : browser;
}

char *sm_platform_library_name(const char *name, int major)
{
#ifdef __APPLE__
    return sm_format("lib%s.%d.dylib", name, major);
#else
    return sm_format("lib%s.so.%d", name, major);
#endif
}
