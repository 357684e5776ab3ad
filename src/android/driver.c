#include "android/driver.h"

#include <math.h>

#include "android/environment.h"
#include "android/input.h"
#include "android/marks.h"
#include "android/session.h"
#include "base/escape.h"
#include "dumps/am_start.h"
#include "dumps/battery.h"

#define COOLING_TIME (30 * SM_MINUTE)
#define COOLING_INTERVAL (2 * SM_SECOND)
#define LOOK_INTERVAL (100 * SM_MS)

struct android_driver {
    struct sm_driver driver;
    struct sm_device device;
    struct sm_environment environment;
    const struct sm_scenario *scenario;
    struct sm_app app;
    /* Between `start` and `stop` */
    struct sm_plan plan;
    struct sm_writer *writer;
    struct sm_session *session;
};

static struct android_driver *self_of(struct sm_driver *driver)
{
    return SM_CONTAINER(driver, struct android_driver, driver);
}

static bool read_temperature(const struct sm_device *device, double *celsius, struct sm_error *err)
{
    struct sm_buffer dump = {0};
    bool ok = sm_device_run(device, "dumpsys battery", sm_after(SM_DEVICE_PATIENCE), &dump, err);
    struct sm_text rest = sm_buffer_text(&dump);
    struct sm_battery battery = {0};
    bool known = sm_battery_next(&rest, &battery) && !battery.missing && !battery.frozen;
    sm_buffer_destroy(&dump);
    *celsius = battery.temperature_c;
    return ok && ((known && !isnan(*celsius)) ||
                  sm_fail(err,
                          "The phone does not tell its battery's temperature%s, so it cannot "
                          "be left to cool. Take the cooling out of the scenario.",
                          battery.frozen ? " until 'adb shell dumpsys battery reset'" : ""));
}

static bool cool_down(const struct sm_device *device, double limit, struct sm_error *err)
{
    int64_t deadline = sm_after(COOLING_TIME);
    double celsius;
    for (bool first = true; read_temperature(device, &celsius, err); first = false) {
        if (celsius <= limit)
            return true;
        if (first)
            sm_say("%s: waiting for the battery to cool from %.1f to %.1f C.", device->adb.serial,
                   celsius, limit);
        if (sm_now() > deadline)
            return sm_fail(err,
                           "The battery is still at %.1f C after half an hour. Allow more than "
                           "%.1f C, or move the phone to a cooler place.",
                           celsius, limit);
        if (!sm_sleep_until(sm_after(COOLING_INTERVAL)))
            return sm_fail(err, "Stopped.");
    }
    return false;
}

static bool open_phone(struct sm_driver *driver, const struct sm_scenario *scenario,
                       struct sm_error *err)
{
    struct android_driver *self = self_of(driver);
    self->scenario = scenario;
    return sm_app_find(&self->app, &self->device, scenario->package, err) &&
           (scenario->cool_to_c == 0 || cool_down(&self->device, scenario->cool_to_c, err));
}

static bool stop(struct sm_driver *driver, struct sm_error *err)
{
    struct android_driver *self = self_of(driver);
    struct sm_session *session = self->session;
    self->session = NULL;
    return !session || sm_session_finish(session, err);
}

static bool start(struct sm_driver *driver, struct sm_writer *writer, struct sm_error *err)
{
    struct android_driver *self = self_of(driver);
    self->writer = writer;
    self->plan =
        (struct sm_plan){self->app.package, self->scenario->name, .info = writer->run_info};
    self->session = sm_session_start(&(struct sm_session_setup){&self->device, &self->plan, writer,
                                                                self->environment.mark_group});
    return sm_session_await(self->session) || stop(driver, err);
}

/* `target` is a deep link, "package/Activity", an activity of the app, or NULL. */
static bool put_intent(struct sm_buffer *out, const struct android_driver *self, const char *target,
                       struct sm_error *err)
{
    if (target && strchr(target, ':')) {
        sm_buffer_puts(out, "-a android.intent.action.VIEW -d ");
        sm_escape_shell(out, sm_text_of(target));
        sm_buffer_printf(out, " %s", self->app.package);
        return true;
    }
    char *component;
    if (!target) {
        sm_buffer_puts(out, "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER ");
        component = sm_app_launcher(&self->app, &self->device, err);
    } else if (strchr(target, '/')) {
        component = sm_strdup(target);
    } else {
        component = sm_format("%s/%s%s", self->app.package, strchr(target, '.') ? "" : ".", target);
    }
    bool found = component != NULL;
    sm_buffer_puts(out, "-n ");
    sm_escape_shell(out, sm_text_of(component));
    free(component);
    return found;
}

static bool take_launch(struct android_driver *self, struct sm_text output, struct sm_error *err)
{
    struct sm_text rest = output;
    struct sm_am_start launch;
    bool told = sm_am_start_next(&rest, &launch);
    if (!told || launch.status == SM_START_ERROR)
        return sm_fail(err, "%s did not start: %.*s. Check the activity or link.",
                       self->app.package, SM_TEXT_ARGS(sm_text_trim(told ? launch.error : output)));
    if (self->session && launch.status == SM_START_OK && launch.total_ms > 0)
        sm_write_result(self->writer, sm_session_now(self->session), "launch_ms",
                        (double)launch.total_ms);
    return true;
}

static bool launch_app(struct android_driver *self, const char *target, int64_t deadline,
                       struct sm_error *err)
{
    struct sm_buffer command = {0};
    struct sm_shell_result answer = {0};
    sm_buffer_puts(&command, "am start -W ");
    bool ok = put_intent(&command, self, target && *target ? target : NULL, err) &&
              sm_adb_shell(&self->device.adb, sm_buffer_str(&command), deadline, &answer, err) &&
              take_launch(self, sm_buffer_text(&answer.output), err);
    sm_buffer_destroy(&answer.output);
    sm_buffer_destroy(&command);
    return ok;
}

static bool stop_app(struct android_driver *self, int64_t deadline, struct sm_error *err)
{
    char *command = sm_format("am force-stop %s", self->app.package);
    bool ok = sm_device_run(&self->device, command, deadline, NULL, err);
    free(command);
    return ok;
}

static bool mark_scene(struct android_driver *self, struct sm_mark mark, struct sm_error *err)
{
    struct sm_mark_address to = {.group = self->environment.mark_group};
    return !self->session ||
           (sm_mark_check(mark, err) &&
            (sm_mark_send(mark, to) || sm_fail(err, "The recording did not take the scene.")));
}

static bool step(struct sm_driver *driver, const struct sm_step *step, int64_t deadline,
                 struct sm_error *err)
{
    struct android_driver *self = self_of(driver);
    switch (step->kind) {
    case SM_STEP_SCENE:
        return mark_scene(self, (struct sm_mark){SM_SCENE_SWITCH, step->text}, err);
    case SM_STEP_END_SCENE:
        return mark_scene(self, (struct sm_mark){SM_SCENE_END, ""}, err);
    case SM_STEP_LAUNCH:
        return launch_app(self, step->text, deadline, err);
    case SM_STEP_STOP:
        return stop_app(self, deadline, err);
    case SM_STEP_CLICK:
    case SM_STEP_DRAG:
    case SM_STEP_TYPE:
    case SM_STEP_KEY:
        return sm_input_send(&self->device, step, deadline, err);
    default:
        return sm_fail_input(err, "This step is for pages. Take it out of the app's scenario.");
    }
}

static bool idle(struct sm_driver *driver, int64_t deadline, struct sm_error *err)
{
    struct android_driver *self = self_of(driver);
    do {
        if (self->session && sm_session_is_over(self->session))
            return stop(driver, err) && sm_fail(err, "The agent ended the recording early.");
    } while (sm_sleep_until(SM_MIN(deadline, sm_after(LOOK_INTERVAL))) && sm_now() < deadline);
    return true;
}

static void close_phone(struct sm_driver *driver)
{
    self_of(driver)->scenario = NULL;
}

struct sm_driver *sm_android_driver_new(const struct sm_device *device)
{
    struct android_driver *self = sm_alloc(1, sizeof *self);
    self->device = *device;
    sm_environment_init(&self->environment, &device->adb, true);
    self->driver = (struct sm_driver){
        .open = open_phone,
        .start = start,
        .step = step,
        .idle = idle,
        .stop = stop,
        .close = close_phone,
        .command_env = (const char *const *)self->environment.variables,
    };
    return &self->driver;
}

void sm_android_driver_free(struct sm_driver *driver)
{
    if (!driver)
        return;
    sm_environment_destroy(&self_of(driver)->environment);
    free(self_of(driver));
}
