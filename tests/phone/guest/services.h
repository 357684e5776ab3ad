/* The stand-in system services. All of these need the world's lock. */
#ifndef PHONE_SERVICES_H
#define PHONE_SERVICES_H

#include "binder.h"
#include "world.h"

/* services.c */
void services_start(void);
void hang_service(const char *name);
void kill_service(const char *name);
void restore_service(const char *name);

void dump_surfaceflinger(FILE *out, struct args args);
void dump_gfxinfo(FILE *out, struct args args);
void dump_meminfo(FILE *out, struct args args);
void dump_netstats(FILE *out, struct args args);
void dump_connectivity(FILE *out, struct args args);
void dump_activity(FILE *out, struct args args);
void dump_window(FILE *out, struct args args);
void dump_power(FILE *out, struct args args);
void dump_display(FILE *out, struct args args);
void dump_package(FILE *out, struct args args);
void dump_input(FILE *out, struct args args);

/* Calls other than dumps; they return a binder status. */
int call_netstats(uint32_t code, struct parcel *call, struct parcel *reply);

/* A shell command; args start with its name. Returns its exit code. */
struct command {
    struct args args;
    FILE *out, *err;
};
int run_shell_command(struct command command);
int run_am(struct command command);
int run_pm(struct command command);
int run_input(struct command command);

/* layers.c */
struct layer {
    const char *name;
    const struct app *app;
    const struct dying_surface *dying;
    enum {
        LAYER_EMPTY,
        LAYER_DRAWING,
        LAYER_DYING,
        LAYER_BEHIND_SURFACE_VIEW,
        LAYER_STATUS_BAR
    } role;
};
/* Valid until the next call. */
size_t list_layers(const struct layer **layers);
/* The caller owns the name. */
char *drawing_layer_name(const struct app *app);

/* gfxinfo.c */
void reset_hwui(struct app *app);
/* A process that a dump's argument names, by pid or by name. */
bool process_matches(const struct process *process, const char *target);
void print_uptime(FILE *out);

/* input.c */
void input_start(void);
void go_home(void);

#endif
