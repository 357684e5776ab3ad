#include "android/plan.h"

#include "os/interrupt.h"

struct arguments {
    char **items;
    size_t count;
    size_t capacity;
};

static void add_flag(struct arguments *arguments, const char *name, bool given)
{
    if (given)
        sm_vector_push(arguments, sm_strdup(name));
}

static void add_text(struct arguments *arguments, const char *name, const char *value)
{
    add_flag(arguments, name, value != NULL);
    add_flag(arguments, value, value != NULL);
}

static void add_duration(struct arguments *arguments, const char *name, int64_t duration)
{
    add_flag(arguments, name, duration > 0);
    if (duration > 0)
        sm_vector_push(arguments, sm_format("%lldms", (long long)((duration - 1) / SM_MS + 1)));
}

static void add_info(struct arguments *arguments, const char *const *pairs)
{
    for (; pairs && *pairs; pairs += 2) {
        if (!pairs[1])
            continue;
        add_flag(arguments, "--info", true);
        sm_vector_push(arguments, sm_format("%s=%s", pairs[0], pairs[1]));
    }
}

static void add_plan(struct arguments *arguments, const struct sm_plan *plan)
{
    add_text(arguments, "--package", plan->package);
    add_text(arguments, "--scenario", plan->scenario);
    add_text(arguments, "--layer", plan->layer);
    add_duration(arguments, "--duration", plan->duration);
    add_duration(arguments, "--interval", plan->interval);
    add_duration(arguments, "--linger", plan->linger);
    add_flag(arguments, "--timestats", plan->timestats);
    add_flag(arguments, "--probe", plan->probe);
    SM_EACH (rule, &plan->log_metrics)
        add_text(arguments, "--log-metric", *rule);
    SM_EACH (rule, &plan->log_scenes)
        add_text(arguments, "--log-scene", *rule);
    add_info(arguments, plan->info);
}

bool sm_recorder_parse(struct sm_text output, struct sm_recorder *out)
{
    for (struct sm_text line, boot, package; sm_text_next_line(&output, &line);) {
        if (!sm_text_skip(&line, "ready ") || !sm_text_next_int(&line, &out->pid) ||
            !sm_text_next_int(&line, &out->start) || !sm_text_next_word(&line, &boot) ||
            !sm_text_next_word(&line, &package))
            continue;
        sm_text_copy(boot, out->boot, sizeof out->boot);
        sm_text_copy(package, out->package, sizeof out->package);
        return out->start >= 0 && out->start < SM_RECORD_TIME_MAX;
    }
    return false;
}

static bool run_agent(const struct sm_plan *plan, enum sm_plan_mode mode, struct sm_recorder *out,
                      struct sm_error *err)
{
    struct arguments arguments = {0};
    add_text(&arguments, "record", out->agent.id);
    add_flag(&arguments, "--continue", mode == SM_PLAN_CONTINUED);
    add_flag(&arguments, "--detach", mode == SM_PLAN_DETACHED);
    add_plan(&arguments, plan);
    add_info(&arguments, sm_device_info(out->agent.device).pairs);
    sm_vector_push(&arguments, NULL);

    /* Giving up here at Ctrl-C would leave an agent running that nobody knows of. */
    struct sm_buffer output = {0};
    sm_cleanup_begin();
    bool ok = sm_agent_run(&out->agent, (const char *const *)arguments.items,
                           sm_after(SM_DEVICE_PATIENCE), &output, err) &&
              (sm_recorder_parse(sm_buffer_text(&output), out) ||
               sm_fail(err, "The agent did not start. It said: '%.300s'. Try 'silkmeter doctor'.",
                       sm_buffer_str(&output)));
    sm_cleanup_end();
    sm_buffer_destroy(&output);
    SM_EACH (argument, &arguments)
        free(*argument);
    sm_vector_destroy(&arguments);
    return ok;
}

/* The host can offer the nearest installed name, which the agent cannot. */
static void reword_unknown_package(const char *package, const struct sm_device *device,
                                   struct sm_error *err)
{
    struct sm_app app;
    struct sm_error better;
    if (package && err->code == SM_EXIT_INPUT && !sm_app_find(&app, device, package, &better) &&
        better.code == SM_EXIT_INPUT)
        *err = better;
}

bool sm_plan_start(const struct sm_plan *plan, enum sm_plan_mode mode,
                   const struct sm_device *device, struct sm_recorder *out, struct sm_error *err)
{
    if (!sm_agent_place(&out->agent, device, err))
        return false;
    if (run_agent(plan, mode, out, err))
        return true;
    sm_agent_remove(&out->agent);
    if (mode != SM_PLAN_CONTINUED)
        reword_unknown_package(plan->package, device, err);
    return false;
}
