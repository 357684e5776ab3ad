/* The manifest in packaging/windows makes UTF-8 the code page of this process, so arguments,
 * fopen(), getenv() and the system's "A" functions all speak it. */
#include "os/platform.h"

#include <fcntl.h>
#include <io.h>

#include "base/alloc.h"

const char sm_platform_path_separator = ';';

/* Asks the C runtime to expand *.silk in arguments, which Windows' shells leave to programs. */
int _dowildcard = -1;

static void (*signal_handler)(void);
static UINT users_code_page;

/* The console outlives us, and older programs misread it in UTF-8. */
static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

static void prepare_stream(FILE *stream)
{
    int descriptor = _fileno(stream);
    _setmode(descriptor, _O_BINARY);
    HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    DWORD mode;
    if (!GetConsoleMode(handle, &mode))
        return;
    SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    /* Unbuffered, text can reach the console a byte at a time, which breaks up its characters.
     * Windows has no line buffering, so whoever writes must flush. */
    setvbuf(stream, NULL, _IOFBF, 1 << 16);
}

void sm_platform_init(void)
{
    _set_fmode(_O_BINARY);
    _setmode(_fileno(stdin), _O_BINARY);
    prepare_stream(stdout);
    prepare_stream(stderr);
    users_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

static BOOL WINAPI on_console_event(DWORD event)
{
    signal_handler();
    /* After a closed window or a log-off, returning ends the process. Windows allows 5 s. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void sm_platform_catch_signals(void (*handler)(void))
{
    signal_handler = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* Only asked to learn whether Chrome refuses its sandbox, which it never does here. */
bool sm_platform_is_root(void)
{
    return false;
}

bool sm_platform_prefers_chinese(void)
{
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
}

/* By default only a named pipe's creator and administrators may write to it. */
char *sm_platform_local_socket(const char *name)
{
    char user[1024];
    if (!GetUserNameA(user, &(DWORD){sizeof user}))
        return NULL;
    return sm_format("\\\\.\\pipe\\silkmeter-%s-%s", user, name);
}

const char *const *sm_platform_places(enum sm_program program)
{
    static const char *const adb[] = {
        "adb.exe",
        "$ANDROID_HOME/platform-tools/adb.exe",
        "$ANDROID_SDK_ROOT/platform-tools/adb.exe",
        "$LOCALAPPDATA/Android/Sdk/platform-tools/adb.exe",
        "$ProgramFiles(x86)/Android/android-sdk/platform-tools/adb.exe",
        NULL,
    };
    static const char *const browser[] = {
        "chrome.exe",
        "$ProgramFiles/Google/Chrome/Application/chrome.exe",
        "$ProgramFiles(x86)/Google/Chrome/Application/chrome.exe",
        "$LOCALAPPDATA/Google/Chrome/Application/chrome.exe",
        "$LOCALAPPDATA/Chromium/Application/chrome.exe",
        "$ProgramFiles(x86)/Microsoft/Edge/Application/msedge.exe",
        "$ProgramFiles/Microsoft/Edge/Application/msedge.exe",
        NULL,
    };
    return program == SM_PROGRAM_ADB ? adb : browser;
}

char *sm_platform_library_name(const char *name, int major)
{
    return sm_format("%s-%d.dll", name, major);
}
