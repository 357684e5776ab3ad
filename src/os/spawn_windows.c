/* Child processes on Windows: batch files and command lines go through cmd.exe, and a job
 * object stands in for a process group. */
#include "os/platform.h"

#include "base/buffer.h"

static const char shell[] = "cmd.exe";

void sm_platform_shell(const char *line, const char *argv[4])
{
    argv[0] = shell;
    argv[1] = "/c";
    argv[2] = line;
    argv[3] = NULL;
}

static bool is_batch_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (_stricmp(dot, ".cmd") == 0 || _stricmp(dot, ".bat") == 0);
}

/* Whether `program` names a batch file, as "npx" names npx.cmd. If so, puts that in `path`. */
static bool find_batch_file(const char *program, char *path, DWORD size)
{
    static const char *const extensions[] = {".exe", ".cmd", ".bat"};
    char *folders = sm_format(".;%s", sm_text_of(getenv("PATH")).data);
    DWORD len = 0;
    for (size_t i = 0; i < SM_COUNT(extensions) && !len; i++)
        len = SearchPathA(folders, program, extensions[i], size, path, NULL);
    free(folders);
    return len && len < size && is_batch_file(path);
}

/* cmd.exe reads a batch file's arguments, by rules that differ from the C runtime's. */
static void put_batch_word(struct sm_buffer *line, const char *word)
{
    if (*word && !strpbrk(word, " \t\"%&|<>^()!,;=")) {
        sm_buffer_puts(line, word);
        return;
    }
    sm_buffer_char(line, '"');
    for (size_t backslashes = 0;; word++) {
        /* Backslashes before a quote are halved by the program that the file starts. */
        for (; (*word == '"' || !*word) && backslashes; backslashes--)
            sm_buffer_char(line, '\\');
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        if (*word == '"')
            sm_buffer_char(line, '"');
        else if (*word == '%') /* %cd:~,% is empty, and keeps %NAME% from being expanded */
            sm_buffer_puts(line, "%%cd:~,");
        sm_buffer_char(line, *word);
    }
    sm_buffer_char(line, '"');
}

/* The line that cmd.exe has to run, in its outer quotes; NULL if it is not needed. */
static char *shell_line(const uv_process_options_t *options)
{
    if (options->file == shell)
        return sm_format("\"%s\"", options->args[2]);
    char path[4096];
    if (!find_batch_file(options->file, path, sizeof path))
        return NULL;
    struct sm_buffer line = {0};
    sm_buffer_char(&line, '"');
    put_batch_word(&line, path);
    for (char **word = options->args + 1; *word; word++) {
        sm_buffer_char(&line, ' ');
        put_batch_word(&line, *word);
    }
    sm_buffer_char(&line, '"');
    return sm_buffer_take(&line);
}

/* Made on first use, and found again by its name for as long as a handle to it is open. */
static HANDLE open_job(const uv_process_t *leader)
{
    char name[64];
    snprintf(name, sizeof name, "silkmeter-%d-%d", uv_os_getpid(), leader->pid);
    return CreateJobObjectA(NULL, name);
}

static void start_group(const uv_process_t *leader)
{
    /* This handle stays open until we exit, and then takes the group with it. */
    HANDLE job = open_job(leader);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    };
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, leader->process_handle);
}

/* Windows has no polite signal for another process, so every signal ends the group. */
void sm_platform_signal_group(uv_process_t *leader, int signal)
{
    HANDLE job = open_job(leader);
    TerminateJobObject(job, 128 + (UINT)signal);
    CloseHandle(job);
}

int sm_platform_spawn(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
{
    uv_process_options_t adapted = *options;
    char *line = shell_line(options);
    char *shell_words[] = {(char *)shell, "/d /e:on /v:off /s /c", line, NULL};
    if (line) {
        adapted.file = shell;
        adapted.args = shell_words;
        adapted.flags |= UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS;
    }
    /* A detached process has no console, so each of its children would open a window. */
    bool own_group = options->flags & UV_PROCESS_DETACHED;
    if (own_group)
        adapted.flags ^= UV_PROCESS_DETACHED | UV_PROCESS_WINDOWS_HIDE_CONSOLE;

    int status = uv_spawn(loop, process, &adapted);
    if (status == 0 && own_group)
        start_group(process);
    free(line);
    return status;
}
