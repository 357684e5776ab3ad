/* The language in which the host sets the phone up and writes steps; script.mjs speaks it. */
#include "services.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FIELDS = 16 };

#define NUMBER(index) number(arg(args, index))
/* All commands have one signature, and few need both of its parameters. */
#define COMMAND(name) \
    static void name(struct app *app __attribute__((unused)), \
                     struct args args __attribute__((unused)))

COMMAND(boot)
{
    world.api = (int)NUMBER(0);
    world.ring = (int)NUMBER(1);
    world.lists_layers = NUMBER(2);
    world.hwui_profile = NUMBER(3);
    world.tool_delay_ns = NUMBER(4);
    world.load_ns = world.now_ns;
    set_refresh_period(NUMBER(5));
    screen_create(NUMBER(6), NUMBER(7));
    world.dying_ns = NUMBER(8);
    services_start();
    logd_start();
    input_start();
}

COMMAND(add_app)
{
    if (world.app_count == MAX_APPS)
        die("test phone: more than %d apps", MAX_APPS);
    app = &world.apps[world.app_count++];
    app->package = format("%s", arg(args, 0));
    set_activity(app, arg(args, 1));
    app->launcher = format("%s", app->activity);
    app->uid = (int)NUMBER(2);
    app->display = (int)NUMBER(3);
    app->has_surface_view = NUMBER(4);
    app->interval_ns = NUMBER(5);
    app->jitter_ns = NUMBER(6);
    app->response_delay_ns = NUMBER(7);
    app->response_duration_ns = NUMBER(8);
    app->player.due_ns = NEVER;
}

COMMAND(set_launch)
{
    app->launch.cold_ns = NUMBER(0);
    app->launch.warm_ns = NUMBER(1);
    app->launch.hot_ns = NUMBER(2);
    app->launch.splash_ns = NUMBER(3);
    app->launch.content_ns = NUMBER(4);
    app->launch.fully_drawn = NUMBER(5);
    app->launch.times_out = NUMBER(6);
    app->launch.trampoline = args.count > 7 ? format("%s", arg(args, 7)) : NULL;
}

COMMAND(add_process)
{
    if (app->process_count == MAX_PROCESSES)
        die("test phone: more than %d processes in an app", MAX_PROCESSES);
    app->processes[app->process_count++] = (struct process){.name = format("%s", arg(args, 0)),
                                                            .uid = (int)NUMBER(1),
                                                            .threads = (int)NUMBER(2),
                                                            .cpu_pct = (int)NUMBER(3)};
}

/* Gives the app a past: it drew for a while, and its rows are still in the rings. */
COMMAND(open_app)
{
    int64_t past_ns = world.now_ns < 4 * SECOND ? world.now_ns / 4 : world.now_ns - 3 * SECOND;
    set_app_state(app, (enum app_state)NUMBER(0), past_ns);
    app->has_activity = app->state != APP_STOPPED;
    begin_draw(app, 0, 0);
    draw_until(app, app->has_surface_view ? world.now_ns : (past_ns + world.now_ns) / 2);
    begin_rest(app);
    add_traffic(app, 0, 0);
    show_front_app();
}

COMMAND(draw)
{
    app->player.due_ns = begin_draw(app, NUMBER(0), NUMBER(1));
}
COMMAND(draw_frames)
{
    app->player.due_ns = begin_frames(app, NUMBER(0), NUMBER(1));
}
COMMAND(stall)
{
    app->player.due_ns = begin_stall(app, NUMBER(0));
}
COMMAND(idle)
{
    app->player.due_ns = begin_idle(app, NUMBER(0));
}
COMMAND(loop)
{
    app->player.steps.next = 0;
}

COMMAND(restart)
{
    int old_pid = app->processes[0].pid;
    note_event("restart", app, ",\"oldPid\":%d", old_pid);
    set_app_state(app, APP_STOPPED, 0);
    if (old_pid && arg(args, 1)[0])
        reuse_pid(old_pid);
    if (same(arg(args, 1), "stranger"))
        start_strangers(1);
    app->player.due_ns = now_ns() + NUMBER(0);
    set_app_state(app, APP_FRONT, app->player.due_ns);
}

COMMAND(set_state)
{
    set_app_state(app, (enum app_state)NUMBER(0), world.now_ns + 100 * MS);
    show_front_app();
}

COMMAND(open_activity)
{
    set_activity(app, arg(args, 0));
    if (app->surface.exists)
        renew_surface(app, world.now_ns + 50 * MS);
}

COMMAND(rotate)
{
    world.rotated = !world.rotated;
    if (app->surface.exists)
        renew_surface(app, world.now_ns + 50 * MS);
}

COMMAND(refresh)
{
    set_refresh_period(NUMBER(0));
    note_event("refresh", NULL, ",\"periodNs\":%" PRId64, world.period_ns);
}

COMMAND(set_memory)
{
    struct process *process = &app->processes[NUMBER(0)];
    int64_t *parts[] = {&process->java_kb, &process->native_kb, &process->graphics_kb};
    for (int i = 0; i < (int)COUNT(parts); i++)
        if (arg(args, i + 1)[0])
            *parts[i] = NUMBER(i + 1);
}

/* Buffer, level, tag, whether the app writes it, and the text, in which {pid} is the app's. */
COMMAND(write_log)
{
    int pid = app->processes[0].pid;
    const char *text = arg(args, 4);
    const char *mark = strstr(text, "{pid}");
    char *line = mark ? format("%.*s%d%s", (int)(mark - text), text, pid, mark + strlen("{pid}"))
                      : format("%s", text);
    logd_write((enum log_buffer)NUMBER(0), NUMBER(3) ? pid : getpid(), arg(args, 1)[0],
               arg(args, 2), line);
    free(line);
}

/* The frames of a launch or a response; a script that is playing has the last word. */
COMMAND(animate)
{
    if (!app->has_surface_view && app->player.due_ns == NEVER)
        queue_step(app, format("frames\t%s", arg(args, 0)));
}

COMMAND(enqueue)
{
    char *rest = NULL;
    for (char *line = strtok_r(args.values[0], "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        queue_step(app, format("%s", line));
}

COMMAND(set_clock)
{
    struct timespec time = to_timespec(NUMBER(0) + (NUMBER(1) ? clock_ns(CLOCK_REALTIME) : 0));
    must(clock_settime(CLOCK_REALTIME, &time), "setting the clock");
}

COMMAND(answer_truth)
{
    FILE *answer = begin_answer(arg(args, 0));
    print_truth(answer, app);
    send_answer(answer);
}

COMMAND(answer_counters)
{
    FILE *answer = begin_answer(arg(args, 0));
    print_counters(answer);
    send_answer(answer);
}

COMMAND(answer_file)
{
    char *text = read_file(arg(args, 1));
    FILE *answer = begin_answer(arg(args, 0));
    fputs(",\"text\":", answer);
    print_json_string(answer, text ? text : "");
    send_answer(answer);
    free(text);
}

COMMAND(answer_now)
{
    send_answer(begin_answer(arg(args, 0)));
}
COMMAND(root)
{
    run_as_root(arg(args, 0), arg(args, 1));
}
COMMAND(settle)
{
    await_processes();
}
COMMAND(strangers)
{
    start_strangers((int)NUMBER(0));
}
COMMAND(screen)
{
    set_screen_off(!NUMBER(0));
}
COMMAND(cpu)
{
    set_thread_load(&app->processes[NUMBER(0)], arg(args, 1), (int)NUMBER(2));
}
COMMAND(traffic)
{
    add_traffic(&world.apps[NUMBER(0)], NUMBER(1), NUMBER(2));
}
COMMAND(current)
{
    world.current_ua = NUMBER(0);
}
COMMAND(touch)
{
    touchscreen_tap((int)NUMBER(0), (int)NUMBER(1));
}
COMMAND(minicap)
{
    spawn_awaited((char *[]){"minicap", args.values[0], NULL}, STDIN_FILENO);
}
COMMAND(hang)
{
    hang_service(arg(args, 0));
}
COMMAND(end_service)
{
    kill_service(arg(args, 0));
}
COMMAND(restore)
{
    restore_service(arg(args, 0));
}
COMMAND(put_file)
{
    write_file(arg(args, 0), arg(args, 1));
}
COMMAND(set_mode)
{
    must(chmod(arg(args, 0), (mode_t)NUMBER(1)), arg(args, 0));
}
COMMAND(make_link)
{
    must(symlink(arg(args, 0), arg(args, 1)), arg(args, 1));
}
COMMAND(reset)
{
    _exit(0);
}

static const struct {
    const char *name;
    void (*run)(struct app *app, struct args args);
} commands[] = {
    {"boot", boot},
    {"app", add_app},
    {"launch", set_launch},
    {"process", add_process},
    {"open", open_app},
    {"draw", draw},
    {"frames", draw_frames},
    {"stall", stall},
    {"idle", idle},
    {"loop", loop},
    {"restart", restart},
    {"state", set_state},
    {"activity", open_activity},
    {"rotate", rotate},
    {"refresh", refresh},
    {"memory", set_memory},
    {"log", write_log},
    {"animate", animate},
    {"clock", set_clock},
    {"truth", answer_truth},
    {"counters", answer_counters},
    {"read", answer_file},
    {"now", answer_now},
    {"root", root},
    {"queue", enqueue},
    {"settle", settle},
    {"strangers", strangers},
    {"screen", screen},
    {"cpu", cpu},
    {"traffic", traffic},
    {"current", current},
    {"touch", touch},
    {"minicap", minicap},
    {"hang", hang},
    {"kill-service", end_service},
    {"restore", restore},
    {"write", put_file},
    {"chmod", set_mode},
    {"link", make_link},
    {"reset", reset},
};

static void unescape(char *field)
{
    char *to = field;
    for (const char *from = field; *from; from++) {
        if (*from == '\\' && from[1]) {
            from++;
            *to++ = (char)(*from == 'n' ? '\n' : *from == 't' ? '\t' : *from);
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
}

void run_command(struct app *app, const char *line)
{
    char *copy = format("%s", line);
    char *fields[MAX_FIELDS] = {copy};
    struct args args = {0, fields};
    for (char *rest = copy; rest && args.count < MAX_FIELDS; args.count++) {
        fields[args.count] = strsep(&rest, "\t");
        unescape(fields[args.count]);
    }
    size_t i = 0;
    while (i < COUNT(commands) && !same(commands[i].name, fields[0]))
        i++;
    if (i == COUNT(commands))
        die("test phone: unknown command '%s'", fields[0]);
    commands[i].run(app, skip_args(args, 1));
    free(copy);
}
