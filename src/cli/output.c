#include "cli/output.h"

#include <ctype.h>
#include <time.h>

#include "base/file.h"
#include "cli/inputs.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "report/html.h"
#include "report/json.h"

const struct sm_option sm_output_options[] = {
    {"output", 'o', SM_OPTION_PATH, "FILE",
     "Write the recording here, and the report beside it (default: a new dated name)"},
    {"force", 0, SM_OPTION_FLAG, NULL, "Replace the recording and the report if they exist"},
    {"no-report", 0, SM_OPTION_FLAG, NULL, "Write no HTML report"},
    {"json", 0, SM_OPTION_FLAG, NULL, "Print the figures as JSON, and nothing else, on stdout"},
    {"label", 0, SM_OPTION_TEXT, "TEXT", "Name this build or attempt in the recording"},
    {"commit", 0, SM_OPTION_TEXT, "ID",
     "The commit under test (default: the CI's, or else git's HEAD here)"},
    {0},
};

static bool is_inside_git_checkout(void)
{
    char folder[4096];
    size_t len = sizeof folder;
    bool found = false;
    if (uv_cwd(folder, &len) != 0)
        return false;
    while (len && !found) {
        char *marker = sm_format("%s/.git", folder);
        found = sm_path_exists(marker);
        free(marker);
        len = (size_t)(sm_path_name(folder) - folder);
        folder[len ? --len : 0] = '\0';
    }
    return found;
}

/* NULL if there is none. */
static char *find_commit(const struct sm_args *args)
{
    static const char *const variables[] = {"GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT"};
    struct sm_text commit = sm_text_of(sm_args_text(args, "commit", NULL));
    for (size_t i = 0; !commit.len && i < SM_COUNT(variables); i++)
        commit = sm_text_of(getenv(variables[i]));
    struct sm_buffer head = {0};
    struct sm_error ignored;
    if (!commit.len && is_inside_git_checkout() &&
        sm_process_output((const char *[]){"git", "rev-parse", "--verify", "HEAD", NULL}, &head,
                          sm_after(2 * SM_SECOND), &ignored))
        commit = sm_text_trim(sm_buffer_text(&head));
    char *found = commit.len ? sm_text_dup(commit) : NULL;
    sm_buffer_destroy(&head);
    return found;
}

/* A URL may hold a password or a token, so only its host is used. */
static struct sm_text name_of_subject(const char *subject)
{
    struct sm_text name = sm_text_of(subject);
    if (subject && (sm_text_starts(name, "file:") || sm_path_exists(subject)))
        name = sm_text_of(sm_path_name(subject));
    else
        sm_text_cut(name, "://", NULL, &name);
    sm_text_cut(name, "/", &name, NULL);
    sm_text_cut(name, "?", &name, NULL);
    sm_text_cut(name, "#", &name, NULL);
    while (sm_text_cut(name, "@", NULL, &name))
        ;
    return name;
}

static char *default_path(const char *subject, int attempt)
{
    struct sm_buffer path = {0};
    sm_buffer_puts(&path, "silkmeter-");
    struct sm_text name = name_of_subject(subject);
    for (size_t i = 0; i < SM_MIN(name.len, 60); i++)
        if (isalnum((unsigned char)name.data[i]) || strchr("._-", name.data[i]))
            sm_buffer_char(&path, name.data[i]);
    char date[32];
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&(time_t){time(NULL)}));
    sm_buffer_printf(&path, "%s%s", path.data[path.len - 1] == '-' ? "" : "-", date);
    sm_buffer_printf(&path, attempt > 1 ? "-%d.silk" : ".silk", attempt);
    return sm_buffer_take(&path);
}

static bool open_at(struct sm_output *output, const char *path, bool replace, struct sm_error *err)
{
    SM_EACH (operand, &output->args->operands)
        if (sm_paths_are_one_file(*operand, path))
            return sm_fail_input(err, "%s is also the input. Choose another name with -o.", path);
    if (!sm_writer_open(&output->writer, path, replace, err))
        return false;
    char *report = sm_path_beside(path, ".html");
    bool clash = !replace && sm_path_exists(report);
    SM_EACH (operand, &output->args->operands)
        clash |= sm_paths_are_one_file(*operand, report);
    clash &= !sm_args_has(output->args, "no-report");
    if (clash) {
        sm_writer_close(&output->writer, err);
        sm_fail_input(err, "The report would replace %s. Choose another name with -o%s.", report,
                      replace ? "" : ", or add --force");
    }
    free(report);
    return !clash;
}

bool sm_output_open(struct sm_output *output, const struct sm_args *args, const char *subject,
                    struct sm_error *err)
{
    enum { ATTEMPTS = 100 };
    *output = (struct sm_output){.args = args};
    const char *given = sm_args_text(args, "output", NULL);
    bool opened = given && open_at(output, given, sm_args_has(args, "force"), err);
    for (int attempt = 1; !given && !opened && attempt <= ATTEMPTS; attempt++) {
        char *path = default_path(subject, attempt);
        opened = open_at(output, path, false, err);
        free(path);
    }
    if (!opened)
        return false;

    output->commit = find_commit(args);
    const char *pairs[] = {"label", sm_args_text(args, "label", NULL), "commit", output->commit};
    const char **info = output->run_info;
    for (size_t i = 0; i < SM_COUNT(pairs); i += 2) {
        if (pairs[i + 1]) {
            *info++ = pairs[i];
            *info++ = pairs[i + 1];
        }
    }
    output->writer.run_info = output->run_info;
    sm_interrupt_catch();
    return true;
}

static bool write_report(const struct sm_recordings *recordings, const struct sm_summary *summary,
                         const char *path, struct sm_error *err)
{
    struct sm_buffer html = {0};
    sm_report_html(&html, recordings, summary,
                   sm_platform_prefers_chinese() ? SM_CHINESE : SM_ENGLISH);
    bool ok = sm_inputs_write(path, sm_buffer_text(&html), err);
    if (ok)
        sm_say("Report: %s", path);
    sm_buffer_destroy(&html);
    return ok;
}

static bool print_summary(const struct sm_output *output, const struct sm_summary *summary,
                          const char *failure, struct sm_error *err)
{
    struct sm_buffer text = {0};
    if (sm_args_has(output->args, "json"))
        sm_summary_json(&text, summary, failure);
    else
        sm_summary_text(&text, summary, sm_inputs_style(output->args));
    bool ok = sm_file_write(NULL, sm_buffer_text(&text), err);
    sm_buffer_destroy(&text);
    return ok;
}

/* Every step is tried, and the first failure is the one that is reported. */
static void keep_first(bool step_ok, const struct sm_error *step_err, bool *ok,
                       struct sm_error *err)
{
    if (!step_ok && *ok)
        *err = *step_err;
    *ok &= step_ok;
}

bool sm_output_finish(struct sm_output *output, bool measured, struct sm_error *err)
{
    char *path = sm_strdup(output->writer.path);
    char *report = sm_path_beside(path, ".html");
    bool written = output->writer.file != NULL;
    bool ok = measured;
    struct sm_error step;
    keep_first(sm_writer_close(&output->writer, &step), &step, &ok, err);

    struct sm_recordings recordings = {0};
    struct sm_summary summary = {0};
    if (written) {
        struct sm_words paths = {(const char *[]){path}, 1, 1};
        keep_first(sm_inputs_load(paths, &recordings, &step), &step, &ok, err);
    }
    sm_summary_of_all(&summary, &recordings);
    keep_first((output->judge ? output->judge : print_summary)(output, &summary,
                                                               ok ? NULL : err->text, &step),
               &step, &ok, err);
    if (summary.groups.count) {
        sm_say("\nRecording: %s", path);
        if (!sm_args_has(output->args, "no-report"))
            keep_first(write_report(&recordings, &summary, report, &step), &step, &ok, err);
    }
    sm_summary_destroy(&summary);
    sm_recordings_destroy(&recordings);
    free(output->commit);
    free(report);
    free(path);
    return ok;
}
