/* The simulated phone's state, inside system_server.
 *
 * Nothing ticks: frames are worked out from the clock whenever someone asks, so an unobserved
 * phone costs nothing and a starved one still plays its script exactly. Unless noted, every
 * function here needs the world's lock. Times are CLOCK_MONOTONIC nanoseconds. */
#ifndef PHONE_WORLD_H
#define PHONE_WORLD_H

#include "screen.h"
#include "util.h"

#include <inttypes.h>
#include <stdio.h>

#define SERVICE_LIST "/run/phone/services"
#define COMMAND_SERVICE "commands"
#define TOUCH_NODE "/dev/input/event0"
#define LAUNCHER_PACKAGE "com.android.launcher3"

enum { MAX_APPS = 8, MAX_PROCESSES = 8, MAX_DYING = 4, HISTOGRAM_MS = 5000 };
/* The parts of every process's memory that no script sets. */
enum { CODE_KB = 12000, STACK_KB = 1000, OTHER_KB = 3000, SHARED_KB = 5000 };

enum frame_kind { FRAME_FIRST, FRAME_SMOOTH, FRAME_STALL, FRAME_IDLE };
enum app_state { APP_STOPPED, APP_BACKGROUND, APP_SPLIT, APP_FRONT };

struct frame {
    int64_t ns;      /* when it reached the display */
    int64_t late_ns; /* by how much it missed its vsync */
    int64_t time_ns; /* its frame time, or 0 when it has none */
    int64_t period_ns;
    const char *layer;
    enum frame_kind kind;
};

struct process {
    char *name;
    int uid, threads, cpu_pct;
    int64_t java_kb, native_kb, graphics_kb;
    int pid; /* 0 while it does not run */
    int load_fd;
};

/* The window of an app's activity, with its SurfaceView if it has one. */
struct surface {
    bool exists;
    int id;
    int duplicate; /* how Android 8 to 12 tell it from a dying layer of the same name */
    int64_t listed_ns, shown_ns;
    size_t first_frame;
    char *title;
    const char *layer; /* the one that gets the frames; frames point to it, so it is never freed */
};

/* A surface whose layer SurfaceFlinger keeps for the exit animation. */
struct dying_surface {
    struct surface surface;
    size_t end_frame;
    int64_t until_ns;
};

struct queue {
    char **lines;
    size_t count, next;
};

struct player {
    struct queue steps;
    int64_t due_ns; /* when the current step ends */
    bool drawing;
    int64_t interval_ns; /* 0 for every vsync */
    int64_t next_ns, late_ns, stall_from_ns;
    enum frame_kind next_kind;
};

/* gfxinfo's counters, which last as long as the process. */
struct hwui {
    int64_t since_ns;
    size_t first_frame, first_untabled;
    uint32_t total, janky, histogram[HISTOGRAM_MS];
};

struct traffic {
    int64_t rx, tx;
};

struct app {
    char *package, *launcher, *activity;
    int uid, display;
    bool has_surface_view, has_activity;
    int64_t interval_ns, jitter_ns;
    enum app_state state;
    struct process processes[MAX_PROCESSES];
    int process_count;
    struct surface surface;
    struct dying_surface dying[MAX_DYING];
    size_t death_count;
    struct player player;
    struct frame *frames;
    size_t frame_count;
    struct hwui hwui;
    struct traffic traffic, polled;
    struct {
        int64_t cold_ns, warm_ns, hot_ns, splash_ns, content_ns;
        bool fully_drawn, times_out;
        char *trampoline;
    } launch;
    int64_t response_delay_ns, response_duration_ns;
};

struct world {
    int api, ring;
    bool lists_layers, hwui_profile;
    int64_t now_ns; /* how far the script has been played */
    int64_t load_ns, period_ns, vsync_origin_ns, tool_delay_ns, dying_ns;
    int64_t timestats_since_ns; /* 0 while they are off */
    int64_t current_ua;
    bool screen_off, rotated;
    struct app apps[MAX_APPS];
    int app_count;
};

extern struct world world;

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here */
#define FOR_EACH_APP(name) \
    for (struct app *name = world.apps; (name) < world.apps + world.app_count; (name)++)
#define FOR_EACH_PROCESS(name, app) \
    for (struct process *name = (app)->processes; \
         (name) < (app)->processes + (app)->process_count; (name)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* timeline.c. Taking the lock plays the script up to the present. */
void world_lock(void);
void world_unlock(void);
/* Lets go of the lock while it sleeps. */
void world_sleep_until(int64_t ns);
void timeline_start(void);
/* Both take over `line`, a command for run_command. */
void queue_step(struct app *app, char *line);
void run_later(int64_t ns, struct app *app, char *line);
void cancel_later(const struct app *app);

/* commands.c: the script's language. Fields are separated by tabs; `app` may be NULL. */
void run_command(struct app *app, const char *line);

/* frames.c */
int64_t vsync_after(int64_t ns);
void set_refresh_period(int64_t period_ns);
void draw_until(struct app *app, int64_t ns);
/* The app's next frame, if it is latched and waits for the display. */
bool pending_frame(const struct app *app, struct frame *frame);
int64_t frame_intended_ns(const struct frame *frame);
int64_t frame_completed_ns(const struct frame *frame);
/* These begin a step and return the time at which it ends. */
int64_t begin_draw(struct app *app, int64_t duration_ns, int64_t interval_ns);
int64_t begin_frames(struct app *app, int64_t count, int64_t interval_ns);
int64_t begin_stall(struct app *app, int64_t duration_ns);
int64_t begin_idle(struct app *app, int64_t duration_ns);
/* What the app does when it has no step. */
void begin_rest(struct app *app);

/* apps.c */
struct app *find_app(const char *package);
struct app *front_app(int display);
int app_user(const struct app *app);
/* The activity as `am` prints it, "pkg/.Name". Valid until the next call. */
const char *short_component(const struct app *app, const char *activity);
/* A stable stand-in for a Java object's hash. */
unsigned object_hash(const struct app *app, int salt);
void end_surface(struct app *app);
void renew_surface(struct app *app, int64_t shown_ns);
/* Starts or ends processes as needed. A new surface draws from `shown_ns` on. */
void set_app_state(struct app *app, enum app_state state, int64_t shown_ns);
void set_activity(struct app *app, const char *activity);
void set_screen_off(bool off);
void show_front_app(void);

/* processes.c */
void start_processes(struct app *app);
void kill_processes(struct app *app);
void start_strangers(int count);
/* Makes `pid` the next process's. */
void reuse_pid(int pid);
/* Runs one of this executable's programs, which closes its stdout once it is set up. */
int spawn_awaited(char *const argv[], int input_fd);
/* Waits until every process started so far is set up. */
void await_processes(void);
void set_thread_load(const struct process *process, const char *thread, int percent);
int64_t process_pss_kb(const struct process *process);

/* devices.c; no lock is needed */
void wlan_carry(int64_t rx_bytes, int64_t tx_bytes);
void touchscreen_tap(int x, int y);
int touchscreen_open_node(void);

/* netstats.c */
void add_traffic(struct app *app, int64_t rx_bytes, int64_t tx_bytes);

/* logd.c */
enum log_buffer { LOG_MAIN = 0, LOG_SYSTEM = 3, LOG_CRASH = 4 };
void logd_start(void);
void logd_write(enum log_buffer buffer, int pid, char level, const char *tag, const char *text);
void logd_clear(void);

/* truth.c: what tests compare with. `fields` is JSON, each member with a comma before it. */
void truth_start(void);
void note_event(const char *type, const struct app *app, const char *fields, ...) PRINTF(3);
void note_state_change(const char *program, struct args args);
void note_dump(const char *service, struct args args);
void note_app_work(void);
void print_truth(FILE *out, const struct app *app);
void print_counters(FILE *out);
void print_json_string(FILE *out, const char *text);
/* The caller frees. */
char *json_array(struct args items);

/* system_server.c. An answer to the host is a JSON object; write its members between these. */
FILE *begin_answer(const char *id);
void send_answer(FILE *answer);
void run_as_root(const char *id, const char *command);

#endif
