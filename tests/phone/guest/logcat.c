/* logcat, with the options that each release knows. */
#include "log_entry.h"
#include "programs.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct options {
    int api;
    const char *layout, *since;
    bool epoch, monotonic, microseconds, silent, dump;
    int64_t pid;
    char buffers[64];
    struct args filters;
};

static void set_format(struct options *options, const char *name)
{
    if (same(name, "epoch") && options->api >= 24)
        options->epoch = true;
    else if (same(name, "monotonic") && options->api >= 24)
        options->monotonic = true;
    else if (same(name, "usec") && options->api >= 23)
        options->microseconds = true;
    else if (same(name, "brief") || same(name, "time") || same(name, "threadtime") ||
             same(name, "raw"))
        options->layout = name;
    else
        die("Invalid parameter to -v: %s", name);
}

static void add_buffer(struct options *options, const char *name)
{
    bool all = same(name, "all") || same(name, "default");
    const char *id = all                    ? "0,3,4"
                     : same(name, "main")   ? "0"
                     : same(name, "system") ? "3"
                     : same(name, "crash")  ? "4"
                                            : "2";
    if (options->api < 21 && strchr(id, '4'))
        die("Unable to open log device '/dev/log/%s': No such file or directory", name);
    size_t length = strlen(options->buffers);
    snprintf(options->buffers + length, sizeof options->buffers - length, "%s%s", length ? "," : "",
             id);
}

static void set_each(struct options *options, char *list,
                     void (*set)(struct options *, const char *))
{
    while (list)
        set(options, strsep(&list, ","));
}

static struct options parse_options(struct args args)
{
    static const struct option long_options[] = {{"pid", required_argument, NULL, 'P'}, {0}};
    struct options options = {.api = api_level()};
    options.layout = options.api >= 23 ? "threadtime" : "brief";
    const char *letters = options.api >= 21 ? "sdv:b:t:T:" : "sdv:b:t:";
    for (int letter;
         (letter = getopt_long(args.count, args.values, letters, long_options, NULL)) >= 0;) {
        if (letter == '?' || (letter == 'P' && options.api < 24))
            die("Unrecognized Option");
        if (letter == 'v' || letter == 'b')
            set_each(&options, optarg, letter == 'v' ? set_format : add_buffer);
        if (letter == 't' || letter == 'T')
            options.since = optarg;
        if (letter == 'P')
            options.pid = number(optarg);
        options.silent |= letter == 's';
        options.dump |= letter == 'd' || letter == 't';
    }
    options.filters = skip_args(args, optind);
    return options;
}

static size_t priority_of(char level)
{
    return strcspn(LOG_LEVELS, (char[]){level, '\0'});
}

static bool passes(const struct options *options, const char *tag, size_t priority)
{
    size_t least = priority_of(options->silent ? 'S' : 'V');
    for (int i = 0; i < options->filters.count; i++) {
        const char *filter = options->filters.values[i];
        size_t length = strcspn(filter, ":");
        size_t level = priority_of((char)(filter[length] ? filter[length + 1] : 'V'));
        if (length == strlen(tag) && starts_with(filter, tag))
            return priority >= level;
        if (filter[0] == '*')
            least = level;
    }
    return priority >= least;
}

static void print_time(const struct options *options, const struct log_header *header)
{
    int64_t ns = header->seconds * SECOND + header->nanoseconds;
    if (options->monotonic)
        ns += now_ns() - clock_ns(CLOCK_REALTIME);
    time_t seconds = ns / SECOND;
    char date[32];
    strftime(date, sizeof date, "%m-%d %H:%M:%S", gmtime(&seconds));
    if (options->epoch || options->monotonic)
        printf("%*ld", options->monotonic ? 6 : 19, (long)seconds);
    else
        fputs(date, stdout);
    printf(".%0*ld ", options->microseconds ? 6 : 3,
           (long)(ns % SECOND / (options->microseconds ? US : MS)));
}

static void print_entry(const struct options *options, const struct log_header *header,
                        char *payload)
{
    const char *tag = payload + 1;
    char level = LOG_LEVELS[(size_t)payload[0]];
    if (!passes(options, tag, (size_t)payload[0]))
        return;
    for (char *text = payload + strlen(tag) + 2; text;) {
        if (strstr(options->layout, "time"))
            print_time(options, header);
        if (same(options->layout, "threadtime"))
            printf("%5d %5u %c %-8s: ", header->pid, header->tid, level, tag);
        else if (!same(options->layout, "raw"))
            printf("%c/%-8s(%5d): ", level, tag, header->pid);
        puts(strsep(&text, "\n"));
    }
}

/* -t and -T take a count, "SECONDS.FRACTION" or "MM-DD hh:mm:ss.fff". */
static void print_range(FILE *request, const char *since)
{
    time_t now = time(NULL);
    struct tm date = *gmtime(&now);
    const char *fraction = strchr(since, '.');
    if (!fraction) {
        fprintf(request, " tail=%s", since);
        return;
    }
    long seconds = strptime(since, "%m-%d %H:%M:%S", &date) ? timegm(&date) : number(since);
    fprintf(request, " start=%ld.%09ld", seconds, (long)(strtod(fraction, NULL) * SECOND));
}

int logcat_main(struct args args)
{
    if (has_arg(args, "-c"))
        return forward_main(args);
    struct options options = parse_options(args);
    int fd =
        must(unix_connect(options.api >= 21 ? LOG_SOCKET : OLD_LOG_SOCKET, SOCK_SEQPACKET), "logd");
    FILE *request = fdopen(fd, "w");
    fprintf(request, "%s lids=%s pid=%ld", options.dump ? "dumpAndClose" : "stream",
            options.buffers[0] ? options.buffers : "0,3,4", (long)options.pid);
    if (options.since)
        print_range(request, options.since);
    fflush(request);
    printf("--------- beginning of %s\n", options.api >= 21 ? "main" : "/dev/log/main");
    static union {
        struct log_header header;
        char bytes[sizeof(struct log_header) + LOG_PAYLOAD_BYTES + 1];
    } packet;
    while (fflush(stdout) == 0 && read(fd, &packet, sizeof packet) > 0)
        print_entry(&options, &packet.header, packet.bytes + packet.header.header_size);
    return 0;
}
