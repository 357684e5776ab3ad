#include "import/import.h"

#include "base/file.h"
#include "base/sorted.h"
#include "base/time.h"
#include "import/dump_run.h"
#include "import/kinds.h"
#include "import/launches.h"
#include "import/saved_text.h"
#include "os/files.h"
#include "web/trace_import.h"

/* Files of polls that lie further apart than this are repeats, not parts of one run. */
#define POLL_GAP_MAX (10 * SM_SECOND)

struct input {
    const char *path;
    bool is_trace;
    struct sm_buffer text;
    unsigned kinds;
    struct sm_poll_span polled;
    char *package;             /* NULL if it names none */
    struct input *first_polls; /* of the files that its polls continue; may be itself */
    struct sm_dump_run *run;
};

struct importer {
    const char *package;
    SM_VECTOR(struct input) inputs;
    SM_VECTOR(struct sm_dump_run *) runs;
};

static bool refuse(const struct input *input, struct sm_error *err)
{
    struct sm_text text = sm_buffer_text(&input->text);
    struct sm_text line;
    if (!sm_scan_line(&text, &line))
        return sm_fail_input(
            err,
            "%s is empty. Some dumps are, where the phone lacks the service or the "
            "layer; `silkmeter doctor` tells what it supplies.",
            input->path);
    if (sm_text_ends(sm_text_of(input->path), ".silk"))
        return sm_fail_input(err, "%s is a recording already. Read it with `silkmeter summary`.",
                             input->path);
    if (!sm_path_is_file(input->path))
        return sm_fail_input(err, "%s brought no dump. A Chrome trace must be a file, not a pipe.",
                             input->path);
    if (sm_text_starts(line, "adb: ") || sm_text_starts(line, "error: "))
        return sm_fail_input(err, "%s holds an error of adb's, and no dump: %.*s", input->path,
                             (int)SM_MIN(line.len, 200), line.data);
    return sm_fail_input(err,
                         "%s is not a file that silkmeter imports. Give it a Chrome trace, or the "
                         "saved output of `dumpsys SurfaceFlinger --latency`, `dumpsys gfxinfo "
                         "PACKAGE`, `dumpsys meminfo PACKAGE`, `dumpsys battery`, `dumpsys "
                         "thermalservice` or `am start -W`.",
                         input->path);
}

static bool load(struct input *input, struct sm_error *err)
{
    /* Looking at the start of a pipe would use it up. */
    input->is_trace = sm_path_is_file(input->path) && sm_trace_file_recognized(input->path);
    if (input->is_trace)
        return true;
    if (!sm_file_read(input->path, SM_IMPORT_FILE_MAX, &input->text, err))
        return false;
    sm_saved_text_restore(&input->text);
    input->kinds = sm_dump_kinds(sm_buffer_text(&input->text));
    return input->kinds || refuse(input, err);
}

/* What decides which files share a run. */
static void preview(struct input *input, const char *wanted)
{
    struct sm_dump_run alone = {.app.wanted = wanted};
    struct sm_error later;
    sm_dump_run_add(&alone, input->path, sm_buffer_text(&input->text), input->kinds, &later);
    input->polled = alone.polls.span;
    input->package = alone.app.package[0] ? sm_strdup(alone.app.package) : NULL;
    sm_dump_run_destroy(&alone);
}

/* By time, since a shell lists poll10 before poll2. */
static void link_polls(struct importer *importer)
{
    struct timed_input {
        struct sm_poll_span span;
        struct input *input;
    };
    SM_VECTOR(struct timed_input) timed = {0};
    SM_EACH (input, &importer->inputs)
        if (input->polled.first)
            sm_vector_push(&timed, (struct timed_input){input->polled, input});
    sm_vector_sort(&timed);
    struct input *first = NULL;
    int64_t last = 0;
    SM_EACH (file, &timed) {
        if (!first || file->span.first - last > POLL_GAP_MAX)
            first = file->input;
        file->input->first_polls = first;
        last = SM_MAX(last, file->span.last);
    }
    sm_vector_destroy(&timed);
}

static struct sm_dump_run *run_for(struct importer *importer, const struct input *input)
{
    SM_EACH (run, &importer->runs) {
        const char *package = (*run)->app.package;
        bool same_app = !input->package || !package[0] || strcmp(package, input->package) == 0;
        if (same_app && !((*run)->kinds & input->kinds))
            return *run;
    }
    struct sm_dump_run *run = sm_alloc(1, sizeof *run);
    run->app.wanted = importer->package;
    sm_vector_push(&importer->runs, run);
    return run;
}

static bool gather_runs(struct importer *importer, struct sm_error *err)
{
    for (size_t i = 0; importer->inputs.count > 1 && i < importer->inputs.count; i++)
        preview(&importer->inputs.items[i], importer->package);
    link_polls(importer);
    SM_EACH (input, &importer->inputs) {
        unsigned kinds = input->kinds & ~(unsigned)SM_DUMP_LAUNCH;
        if (!kinds)
            continue;
        struct input *leader = input->first_polls ? input->first_polls : input;
        if (!leader->run)
            leader->run = run_for(importer, input);
        if (!sm_dump_run_add(leader->run, input->path, sm_buffer_text(&input->text), kinds, err))
            return false;
    }
    return true;
}

/* Keeps the first reason in *err, for use if nothing at all is measured. */
static bool has_figures(const char *reason, const char *path, struct sm_error *err)
{
    if (reason && !err->text[0])
        sm_error_set(err, SM_EXIT_UNMEASURED, "Nothing to measure in %s. %s", path, reason);
    return !reason;
}

static bool write_runs(struct importer *importer, struct sm_writer *writer, struct sm_error *err)
{
    struct sm_error nothing = {0};
    bool measured = false;
    SM_EACH (run, &importer->runs)
        measured |= has_figures(sm_dump_run_write(*run, writer), (*run)->file, &nothing);
    SM_EACH (input, &importer->inputs) {
        if (input->is_trace && !sm_trace_import(input->path, writer, err))
            return false;
        measured |= input->is_trace;
        if (input->kinds & SM_DUMP_LAUNCH)
            measured |= has_figures(
                sm_saved_launches_write(sm_buffer_text(&input->text), input->path, writer),
                input->path, &nothing);
    }
    if (!measured)
        *err = nothing;
    return measured;
}

bool sm_import(const char *const *paths, size_t count, const char *package,
               struct sm_writer *writer, struct sm_error *err)
{
    struct importer importer = {.package = package};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        sm_vector_push(&importer.inputs, (struct input){.path = paths[i]});
        ok = load(&sm_vector_last(&importer.inputs), err);
    }
    ok = ok && gather_runs(&importer, err) && write_runs(&importer, writer, err);
    SM_EACH (input, &importer.inputs) {
        sm_buffer_destroy(&input->text);
        free(input->package);
    }
    SM_EACH (run, &importer.runs) {
        sm_dump_run_destroy(*run);
        free(*run);
    }
    sm_vector_destroy(&importer.inputs);
    sm_vector_destroy(&importer.runs);
    return ok;
}
