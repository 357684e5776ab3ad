#include "cli/inputs.h"

#include "base/file.h"
#include "os/files.h"

static bool expand(struct sm_words words, struct sm_paths *out, struct sm_error *err)
{
    SM_EACH (word, &words) {
        size_t before = out->count;
        if (sm_path_is_folder(*word))
            sm_folder_find(*word, ".silk", out);
        else
            sm_vector_push(out, sm_strdup(*word));
        if (out->count == before)
            return sm_fail_input(err, "There is no .silk recording in %s. Check the folder.",
                                 *word);
    }
    return true;
}

static bool load(struct sm_recording *recording, const char *path, struct sm_error *err)
{
    if (!sm_recording_load(recording, path, err))
        return false;
    if (recording->reader.damaged_lines)
        sm_say("%s: skipped %zu damaged line(s); the first is line %zu.", path,
               recording->reader.damaged_lines, recording->reader.first_damaged_line);
    if (!recording->runs.count)
        sm_say("%s: it ends before its first run.", path);
    return true;
}

bool sm_inputs_load(struct sm_words paths, struct sm_recordings *out, struct sm_error *err)
{
    struct sm_paths files = {0};
    bool ok = expand(paths, &files, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        struct sm_recording recording;
        ok = load(&recording, files.items[i], err);
        if (ok)
            sm_vector_push(out, recording);
    }
    sm_paths_destroy(&files);
    return ok;
}

bool sm_inputs_summarize(struct sm_words paths, const struct sm_range *window,
                         struct sm_summary *out, struct sm_error *err)
{
    struct sm_paths files = {0};
    bool ok = expand(paths, &files, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        struct sm_recording recording;
        ok = load(&recording, files.items[i], err);
        if (ok) {
            sm_summary_add(out, &recording, window);
            sm_recording_destroy(&recording);
        }
    }
    sm_paths_destroy(&files);
    sm_summary_finish(out);
    return ok;
}

static bool is_recording(const char *path)
{
    struct sm_reader reader;
    struct sm_error ignored;
    /* Reading from /dev/stdout or a pipe would block. */
    if (!sm_path_is_file(path) || !sm_reader_open(&reader, path, &ignored))
        return false;
    struct sm_record record;
    bool found = sm_reader_next(&reader, &record);
    sm_reader_close(&reader);
    return found;
}

bool sm_inputs_write(const char *path, struct sm_text content, struct sm_error *err)
{
    if (path && is_recording(path))
        return sm_fail_input(
            err, "%s is a recording, and is never written over. Choose another name.", path);
    return sm_file_write(path, content, err);
}

bool sm_inputs_write_result(const struct sm_args *args, const char *otherwise,
                            struct sm_text content, struct sm_error *err)
{
    return sm_inputs_write(sm_args_text(args, "output", otherwise), content, err);
}

struct sm_terminal_style sm_inputs_style(const struct sm_args *args)
{
    bool to_terminal = sm_is_terminal(stdout) && !sm_text_of(getenv("NO_COLOR")).len;
    bool to_file = args->command->operands_are_paths && sm_args_has(args, "output");
    return (struct sm_terminal_style){
        .language = sm_platform_prefers_chinese() ? SM_CHINESE : SM_ENGLISH,
        .colour = to_terminal && !to_file,
        .all = sm_args_has(args, "all"),
    };
}
