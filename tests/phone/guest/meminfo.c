/* dumpsys meminfo */
#include "services.h"

enum { RSS_EXTRA_KB = 9000 };

struct row {
    const char *name;
    int64_t pss_kb, dirty_kb, clean_kb;
    bool is_heap;
};

static void print_heading(FILE *out)
{
    if (world.api < 19)
        fputs("                         Shared  Private     Heap     Heap     Heap\n"
              "                   Pss    Dirty    Dirty     Size    Alloc     Free\n"
              "                ------   ------   ------   ------   ------   ------\n",
              out);
    else
        fprintf(out,
                "                   Pss  Private  Private  %s%s     Heap     Heap     Heap\n"
                "                 Total    Dirty    Clean    Dirty%s     Size    Alloc     Free\n"
                "                ------   ------   ------   ------%s   ------   ------   ------\n",
                world.api >= 24 ? "SwapPss" : "Swapped", world.api >= 30 ? "      Rss" : "",
                world.api >= 30 ? "    Total" : "", world.api >= 30 ? "   ------" : "");
}

static void print_row(FILE *out, struct row row, bool local)
{
    fprintf(out, "%13s %8" PRId64, row.name, row.pss_kb);
    if (world.api < 19)
        fprintf(out, " %8d %8" PRId64, 0, row.dirty_kb + row.clean_kb);
    else
        fprintf(out, " %8" PRId64 " %8" PRId64 " %8d", row.dirty_kb, row.clean_kb, 0);
    if (world.api >= 30)
        fprintf(out, " %8" PRId64, row.pss_kb + (row.clean_kb ? RSS_EXTRA_KB : 0));
    int64_t heap_kb = local ? 0 : row.dirty_kb;
    if (row.is_heap)
        fprintf(out, " %8" PRId64 " %8" PRId64 " %8" PRId64, heap_kb * 2, heap_kb, heap_kb);
    fputc('\n', out);
}

static void print_table(FILE *out, const struct process *process, bool local)
{
    int64_t total_kb = process_pss_kb(process);
    const struct row rows[] = {
        {world.api < 19 ? "Native" : "Native Heap", process->native_kb, process->native_kb, 0,
         true},
        {world.api < 19 ? "Dalvik" : "Dalvik Heap", process->java_kb, process->java_kb, 0, true},
        {"Stack", STACK_KB, STACK_KB, 0, false},
        {".so mmap", CODE_KB + SHARED_KB, 0, CODE_KB, false},
        {world.api < 23 ? "Other dev" : "GL mtrack", process->graphics_kb, process->graphics_kb, 0,
         false},
        {"Unknown", OTHER_KB, OTHER_KB, 0, false},
        {"TOTAL", total_kb, total_kb - SHARED_KB - CODE_KB, CODE_KB, true},
    };
    print_heading(out);
    for (size_t i = 0; i < COUNT(rows); i++)
        print_row(out, rows[i], local);
}

static void print_part(FILE *out, const char *name, int64_t pss_kb, bool has_rss)
{
    fprintf(out, "%21s %8" PRId64, name, pss_kb);
    if (has_rss && world.api >= 30)
        fprintf(out, " %30" PRId64, pss_kb + 1500);
    fputc('\n', out);
}

static void print_summary(FILE *out, const struct process *process)
{
    bool rss = world.api >= 30;
    fprintf(out, " \n App Summary\n%30s%s\n%30s%s\n", "Pss(KB)",
            rss ? "                        Rss(KB)" : "", "------",
            rss ? "                         ------" : "");
    print_part(out, "Java Heap:", process->java_kb, true);
    print_part(out, "Native Heap:", process->native_kb, true);
    print_part(out, "Code:", CODE_KB, true);
    print_part(out, "Stack:", STACK_KB, true);
    print_part(out, "Graphics:", process->graphics_kb, true);
    print_part(out, "Private Other:", OTHER_KB, false);
    print_part(out, "System:", SHARED_KB, false);
    int64_t total_kb = process_pss_kb(process);
    if (rss)
        fprintf(out, "%21s %39d\n \n%21s %8" PRId64 " %21s %8" PRId64 " %21s %8d\n",
                "Unknown:", 1500, "TOTAL PSS:", total_kb, "TOTAL RSS:", total_kb + RSS_EXTRA_KB,
                "TOTAL SWAP PSS:", 0);
    else
        fprintf(out, " \n%21s %8" PRId64 " %21s %8d\n", "TOTAL:", total_kb,
                world.api >= 24 ? "TOTAL SWAP PSS:" : "TOTAL SWAP (KB):", 0);
}

static void print_process(FILE *out, const struct process *process, struct args args)
{
    bool local = world.api >= 19 && has_arg(args, "--local");
    if (!local)
        note_app_work();
    if (!local && world.api >= 24)
        note_state_change("forced GC by meminfo", args);
    fprintf(out, "\n** MEMINFO in pid %d [%s] **\n", process->pid, process->name);
    if (world.api < 23 || !has_arg(args, "-s"))
        print_table(out, process, local);
    if (world.api >= 23)
        print_summary(out, process);
    if (!local)
        fputs(" \n Objects\n               Views:       46         ViewRootImpl:        1\n", out);
}

static void print_title(FILE *out)
{
    fprintf(out, "Applications Memory Usage (%s):\n", world.api >= 24 ? "in Kilobytes" : "kB");
    print_uptime(out);
}

static void print_totals(FILE *out)
{
    print_title(out);
    fputs("\nTotal PSS by process:\n", out);
    FOR_EACH_APP (app)
        FOR_EACH_PROCESS (process, app)
            if (process->pid)
                fprintf(out, "%9" PRId64 " kB: %s (pid %d)\n", process_pss_kb(process),
                        process->name, process->pid);
}

void dump_meminfo(FILE *out, struct args args)
{
    struct args options = {0, args.values};
    while (arg(args, options.count)[0] == '-')
        options.count++;
    const char *target = arg(args, options.count);
    if (world.api < 19 && has_arg(options, "--local"))
        fputs("Unknown argument: --local; use -h for help\n", out);
    if (!target[0]) {
        print_totals(out);
        return;
    }
    bool by_package = world.api >= 21 && has_arg(options, "--package");
    bool found = false;
    FOR_EACH_APP (app) {
        FOR_EACH_PROCESS (process, app) {
            bool in_package = by_package && process->pid && same(app->package, target);
            if (!in_package && !process_matches(process, target))
                continue;
            if (!found)
                print_title(out);
            found = true;
            print_process(out, process, options);
        }
    }
    if (!found)
        fprintf(out, "No process found for: %s\n", target);
}
