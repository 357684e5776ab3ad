#include "web/trace/tasks.h"

#include "base/sorted.h"
#include "base/time.h"

#define LONG_TASK (50 * SM_MS)
/* A shorter script is not to blame for a long task. */
#define LONG_SCRIPT (10 * SM_MS)

/* The outermost `B` event of a kind that has not had its `E`. */
struct open_slice {
    size_t depth;
    int64_t at;
    struct sm_buffer text;
};

struct sm_task_thread {
    int32_t pid, tid;
    struct open_slice task, script;
};

static struct sm_task_thread *thread_of(struct sm_trace_tasks *tasks,
                                        const struct sm_trace_event *event)
{
    int32_t key[] = {event->pid, event->tid};
    struct sm_task_thread *thread = sm_map_get(&tasks->threads_by_key, SM_MAP_KEY(key));
    if (!thread) {
        thread = sm_alloc(1, sizeof *thread);
        *thread = (struct sm_task_thread){event->pid, event->tid};
        sm_vector_push(&tasks->threads, thread);
        sm_map_set(&tasks->threads_by_key, SM_MAP_KEY(key), thread);
    }
    return thread;
}

/* "draw (https://example.com/app.js:12)" */
static void describe_script(const struct sm_trace_event *event, struct sm_buffer *out)
{
    struct sm_text function = sm_trace_arg(event, SM_ARG_NAME);
    struct sm_text url = sm_trace_arg(event, SM_ARG_URL);
    out->len = 0;
    sm_buffer_append(out, function.data, function.len);
    if (!url.len)
        return;
    sm_buffer_puts(out, function.len ? " (" : "");
    sm_buffer_append(out, url.data, url.len);
    if (sm_trace_arg_given(event, SM_ARG_LINE)) {
        sm_buffer_char(out, ':');
        sm_buffer_int(out, sm_trace_arg_int(event, SM_ARG_LINE));
    }
    sm_buffer_puts(out, function.len ? ")" : "");
}

static void finish(struct sm_trace_tasks *tasks, struct sm_trace_context *context,
                   const struct sm_task_thread *thread, const struct open_slice *slice, int64_t end)
{
    struct sm_moment moment = {slice->at, end - slice->at, thread->pid, thread->tid};
    if (slice == &thread->task) {
        if (moment.duration > LONG_TASK)
            sm_vector_push(&tasks->tasks, moment);
    } else if (moment.duration >= LONG_SCRIPT && slice->text.len) {
        moment.text = sm_moment_text(context, sm_buffer_text(&slice->text));
        sm_vector_push(&tasks->scripts, moment);
    }
}

void sm_trace_tasks_add(struct sm_trace_tasks *tasks, struct sm_trace_context *context,
                        const struct sm_trace_event *event)
{
    bool is_task = event->kind == SM_TRACE_TASK;
    tasks->traced |= is_task;
    if (event->phase == 'X') {
        if (event->duration < LONG_SCRIPT)
            return;
        struct sm_task_thread whole = {
            event->pid, event->tid, {.at = event->at}, {.at = event->at}};
        describe_script(event, &whole.script.text);
        finish(tasks, context, &whole, is_task ? &whole.task : &whole.script,
               event->at + event->duration);
        sm_buffer_destroy(&whole.script.text);
        return;
    }
    struct sm_task_thread *thread = thread_of(tasks, event);
    struct open_slice *slice = is_task ? &thread->task : &thread->script;
    if (event->phase == 'B' && slice->depth++ == 0) {
        slice->at = event->at;
        describe_script(event, &slice->text);
    } else if (event->phase == 'E' && slice->depth && --slice->depth == 0) {
        finish(tasks, context, thread, slice, event->at);
    }
}

static const char *longest_script(const struct sm_moments *scripts, const struct sm_moment *task)
{
    const struct sm_moment *longest = NULL;
    for (size_t i = sm_vector_first_at(scripts, task->at);
         i < scripts->count && scripts->items[i].at < task->at + task->duration; i++) {
        const struct sm_moment *script = &scripts->items[i];
        if (script->pid == task->pid && script->tid == task->tid &&
            (!longest || script->duration > longest->duration))
            longest = script;
    }
    return longest ? longest->text : NULL;
}

static void finish_open(struct sm_trace_tasks *tasks, struct sm_trace_context *context)
{
    /* A task is also left open by a process that ends or stops tracing before the others. A script
     * inside it shows that it was still running, but a stuck thread's last event can be lost. */
    SM_EACH (each, &tasks->threads) {
        const struct sm_task_thread *thread = *each;
        if (thread->task.depth && (thread->script.depth || context->hangs))
            finish(tasks, context, thread, &thread->task, context->last);
        if (thread->script.depth)
            finish(tasks, context, thread, &thread->script, context->last);
    }
}

void sm_trace_tasks_write(struct sm_trace_tasks *tasks, struct sm_trace_context *context,
                          struct sm_writer *writer)
{
    if (!tasks->traced && !context->live) {
        sm_write_missing(writer, "long_tasks",
                         "the trace has no RunTask events; record it with the category "
                         "disabled-by-default-devtools.timeline");
        return;
    }
    sm_write_watching(writer, "long_task");
    finish_open(tasks, context);
    sm_vector_sort(&tasks->tasks);
    sm_vector_sort(&tasks->scripts);
    struct sm_moment previous = {0};
    SM_EACH (task, &tasks->tasks) {
        bool nested = task->pid == previous.pid && task->at < previous.at + previous.duration;
        if (nested || !sm_moment_is_on_page(context, task) ||
            !sm_identity_is_main_thread(&context->identity, task->pid, task->tid))
            continue;
        task->text = longest_script(&tasks->scripts, task);
        sm_moment_write(writer, "long_task", task);
        previous = *task;
    }
}

void sm_trace_tasks_destroy(struct sm_trace_tasks *tasks)
{
    SM_EACH (thread, &tasks->threads) {
        sm_buffer_destroy(&(*thread)->task.text);
        sm_buffer_destroy(&(*thread)->script.text);
        free(*thread);
    }
    sm_vector_destroy(&tasks->threads);
    sm_map_destroy(&tasks->threads_by_key);
    sm_vector_destroy(&tasks->tasks);
    sm_vector_destroy(&tasks->scripts);
}
