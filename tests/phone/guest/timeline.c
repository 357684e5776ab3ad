/* The world's lock, and the playing of steps and timed commands in the order of their times. */
#include "world.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct world world;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t rescheduled;

static struct timer {
    int64_t ns;
    struct app *app;
    char *line;
} timers[256]; /* sorted by time */
static size_t timer_count;

void queue_step(struct app *app, char *line)
{
    struct queue *steps = &app->player.steps;
    steps->lines = grow(steps->lines, (steps->count + 1) * sizeof *steps->lines);
    steps->lines[steps->count++] = line;
    if (app->player.due_ns == NEVER)
        app->player.due_ns = world.now_ns;
    pthread_cond_signal(&rescheduled);
}

void run_later(int64_t ns, struct app *app, char *line)
{
    if (timer_count == COUNT(timers))
        die("test phone: too many timed commands");
    size_t place = timer_count++;
    for (; place > 0 && timers[place - 1].ns > ns; place--)
        timers[place] = timers[place - 1];
    timers[place] = (struct timer){ns, app, line};
    pthread_cond_signal(&rescheduled);
}

void cancel_later(const struct app *app)
{
    size_t kept = 0;
    for (size_t i = 0; i < timer_count; i++) {
        if (timers[i].app == app)
            free(timers[i].line);
        else
            timers[kept++] = timers[i];
    }
    timer_count = kept;
}

static void run_first_timer(void)
{
    struct timer timer = timers[0];
    memmove(timers, timers + 1, --timer_count * sizeof timer);
    run_command(timer.app, timer.line);
    free(timer.line);
}

static void run_next_step(struct app *app)
{
    struct queue *steps = &app->player.steps;
    if (steps->next < steps->count) {
        run_command(app, steps->lines[steps->next++]);
    } else {
        app->player.due_ns = NEVER;
        begin_rest(app);
    }
}

/* Sets `first` to the app whose step ends then, or to NULL for a timer. */
static int64_t next_due(struct app **first)
{
    int64_t due_ns = timer_count ? timers[0].ns : NEVER;
    *first = NULL;
    FOR_EACH_APP (app) {
        if (app->player.due_ns < due_ns) {
            due_ns = app->player.due_ns;
            *first = app;
        }
    }
    return due_ns;
}

static void move_to(int64_t ns)
{
    if (ns > world.now_ns)
        world.now_ns = ns;
    FOR_EACH_APP (app)
        draw_until(app, world.now_ns);
}

static void play_to_present(void)
{
    int64_t present_ns = now_ns();
    struct app *app = NULL;
    for (int64_t due_ns; (due_ns = next_due(&app)) <= present_ns;) {
        move_to(due_ns);
        if (app)
            run_next_step(app);
        else
            run_first_timer();
    }
    move_to(present_ns);
}

void world_lock(void)
{
    pthread_mutex_lock(&mutex);
    play_to_present();
}

void world_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void world_sleep_until(int64_t ns)
{
    world_unlock();
    sleep_until(ns);
    world_lock();
}

static void *play(void *unused)
{
    (void)unused;
    world_lock();
    for (;;) {
        struct app *app = NULL;
        struct timespec due = to_timespec(next_due(&app));
        pthread_cond_timedwait(&rescheduled, &mutex, &due);
        play_to_present();
    }
}

void timeline_start(void)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&rescheduled, &attributes);
    start_thread(play, NULL);
}
