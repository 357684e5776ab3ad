/* What really happened on the phone, for tests to compare with. */
#include "world.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/acct.h>
#include <sys/stat.h>
#include <unistd.h>

#define ACCOUNTING_FILE "/run/phone/accounting"

enum { FORKED_WITHOUT_EXEC = 0x40 };

/* JSON array items, each with a comma before it. */
struct list {
    FILE *stream;
    char *text;
    size_t size;
};

static struct list events, state_changes;
static struct {
    char name[64];
    long count;
} dumps[128];
static size_t dump_kinds;
static long app_work;

void truth_start(void)
{
    events.stream = open_memstream(&events.text, &events.size);
    state_changes.stream = open_memstream(&state_changes.text, &state_changes.size);
    write_file(ACCOUNTING_FILE, "");
    must(acct(ACCOUNTING_FILE), "process accounting");
}

void print_json_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(out, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, out);
    }
    fputc('"', out);
}

char *json_array(struct args items)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputc('[', out);
    for (int i = 0; i < items.count; i++) {
        fputs(i ? "," : "", out);
        print_json_string(out, items.values[i]);
    }
    fputc(']', out);
    fclose(out);
    return text;
}

void note_event(const char *type, const struct app *app, const char *fields, ...)
{
    fprintf(events.stream, ",{\"type\":\"%s\",\"ns\":%" PRId64, type, world.now_ns);
    if (app)
        fprintf(events.stream, ",\"package\":\"%s\"", app->package);
    va_list list;
    va_start(list, fields);
    vfprintf(events.stream, fields, list);
    va_end(list);
    fputc('}', events.stream);
}

void note_state_change(const char *program, struct args args)
{
    char call[256];
    size_t length = (size_t)snprintf(call, sizeof call, "%s", program);
    for (int i = 0; i < args.count && length < sizeof call; i++)
        length += (size_t)snprintf(call + length, sizeof call - length, " %s", args.values[i]);
    fputc(',', state_changes.stream);
    print_json_string(state_changes.stream, call);
}

static void count_dump(const char *name)
{
    size_t i = 0;
    while (i < dump_kinds && !same(dumps[i].name, name))
        i++;
    if (i == COUNT(dumps))
        return;
    if (i == dump_kinds)
        snprintf(dumps[dump_kinds++].name, sizeof dumps[i].name, "%s", name);
    dumps[i].count++;
}

void note_dump(const char *service, struct args args)
{
    count_dump(service);
    const char *option = arg(args, 0);
    if (option[0] && !strchr(option, '.') && number(option) == 0) {
        char name[sizeof dumps[0].name];
        snprintf(name, sizeof name, "%s %s", service, option);
        count_dump(name);
    }
}

void note_app_work(void)
{
    app_work++;
}

static void print_list(FILE *out, const char *key, struct list *list)
{
    fflush(list->stream);
    fprintf(out, ",\"%s\":[%s]", key, list->size ? list->text + 1 : "");
}

/* As rows of numbers, with a layer's name only where it changes: a soak has very many frames. */
static void print_frames(FILE *out, const struct app *app)
{
    const char *layer = NULL;
    fputs(",\"frames\":[", out);
    for (size_t i = 0; app && i < app->frame_count; i++) {
        const struct frame *frame = &app->frames[i];
        if (frame->ns < world.load_ns)
            continue;
        fprintf(out, "%s[%" PRId64 ",%u,%" PRId64 ",%" PRId64 ",%" PRId64, layer ? "," : "",
                frame->ns, frame->kind, frame->time_ns, frame->ns - frame_completed_ns(frame),
                frame->period_ns);
        if (frame->layer != layer) {
            layer = frame->layer;
            fputc(',', out);
            print_json_string(out, layer);
        }
        fputc(']', out);
    }
    fputc(']', out);
}

static void print_processes(FILE *out)
{
    const char *separator = "";
    fputs(",\"processes\":[", out);
    FOR_EACH_APP (app) {
        FOR_EACH_PROCESS (process, app) {
            if (!process->pid)
                continue;
            fprintf(out,
                    "%s{\"package\":\"%s\",\"name\":\"%s\",\"pid\":%d,\"uid\":%d,\"threads\":%d,"
                    "\"pssKb\":%" PRId64 ",\"ussKb\":%" PRId64 ",\"javaKb\":%" PRId64
                    ",\"nativeKb\":%" PRId64 ",\"graphicsKb\":%" PRId64 "}",
                    separator, app->package, process->name, process->pid, process->uid,
                    process->threads, process_pss_kb(process), process_pss_kb(process) - SHARED_KB,
                    process->java_kb, process->native_kb, process->graphics_kb);
            separator = ",";
        }
    }
    fputc(']', out);
}

void print_truth(FILE *out, const struct app *app)
{
    int64_t offset_ms = (clock_ns(CLOCK_BOOTTIME) - now_ns() + MS / 2) / MS;
    fprintf(out, ",\"bootOffsetNs\":%" PRId64, offset_ms * MS);
    print_frames(out, app);
    print_processes(out);
    print_list(out, "events", &events);
}

/* The kernel's accounting names every process that has ended. */
static void print_ended_programs(FILE *out)
{
    const char *separator = "";
    int fd = must(open(ACCOUNTING_FILE, O_RDONLY | O_CLOEXEC), ACCOUNTING_FILE);
    fputs(",\"ended\":[", out);
    for (struct acct_v3 record; read(fd, &record, sizeof record) == sizeof record;) {
        if (record.ac_uid != SHELL_UID || (record.ac_flag & AFORK))
            continue;
        fputs(separator, out);
        print_json_string(out, record.ac_comm);
        separator = ",";
    }
    fputc(']', out);
    close(fd);
}

static int program_bits(int pid)
{
    char path[32];
    unsigned char header[5] = {0};
    snprintf(path, sizeof path, "/proc/%d/exe", pid);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    ssize_t size = read(fd, header, sizeof header);
    close(fd);
    return size == sizeof header ? header[4] * 32 : 0;
}

static bool print_running_program(FILE *out, const char *separator, int pid)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    int bits = program_bits(pid);
    char *stat_line = bits ? read_file(path) : NULL;
    if (!stat_line)
        return false;
    char *field = strrchr(stat_line, ')');
    *field++ = '\0';
    for (int i = 0; i < 6; i++)
        field = strchr(field + 1, ' ');
    fprintf(out, "%s{\"pid\":%d,\"bits\":%d,\"forked\":%s,\"name\":", separator, pid, bits,
            number(field) & FORKED_WITHOUT_EXEC ? "true" : "false");
    print_json_string(out, strchr(stat_line, '(') + 1);
    fputc('}', out);
    free(stat_line);
    return true;
}

static void print_running_programs(FILE *out)
{
    const char *separator = "";
    DIR *proc = opendir("/proc");
    fputs(",\"running\":[", out);
    for (struct dirent *entry; proc && (entry = readdir(proc));) {
        struct stat status;
        if (fstatat(dirfd(proc), entry->d_name, &status, 0) == 0 && status.st_uid == SHELL_UID &&
            print_running_program(out, separator, (int)number(entry->d_name)))
            separator = ",";
    }
    fputc(']', out);
    if (proc)
        closedir(proc);
}

static void print_files(FILE *out)
{
    glob_t found = {0};
    glob("/data/local/tmp/*", GLOB_PERIOD, NULL, &found);
    glob("/sdcard/*", GLOB_PERIOD | GLOB_APPEND, NULL, &found);
    char *paths = json_array((struct args){(int)found.gl_pathc, found.gl_pathv});
    fprintf(out, ",\"files\":%s", paths);
    free(paths);
    globfree(&found);
}

void print_counters(FILE *out)
{
    fprintf(out, ",\"appWork\":%ld,\"dumps\":{", app_work);
    for (size_t i = 0; i < dump_kinds; i++) {
        fputs(i ? "," : "", out);
        print_json_string(out, dumps[i].name);
        fprintf(out, ":%ld", dumps[i].count);
    }
    fputc('}', out);
    print_list(out, "stateChanges", &state_changes);
    print_ended_programs(out);
    print_running_programs(out);
    print_files(out);
}
