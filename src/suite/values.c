#include <ctype.h>

#include "suite/scenario_reader.h"

const char *sm_suite_keep(struct sm_suite *suite, char *string)
{
    sm_vector_push(&suite->strings, string);
    return string;
}

static bool append_variable(const struct sm_scenario_reader *reader, const yaml_node_t *node,
                            struct sm_text name, struct sm_buffer *out)
{
    const char *variable = sm_suite_keep(reader->suite, sm_text_dup(name));
    const char *value = getenv(variable);
    if (!value)
        return sm_yaml_fail(reader->yaml, node,
                            "the environment has no %s. Set it, or write $${ for a plain ${.",
                            variable);
    sm_buffer_puts(out, value);
    sm_secrets_add(&reader->scenario->secrets, sm_text_of(value));
    return true;
}

bool sm_read_expanded(const struct sm_scenario_reader *reader, const struct sm_yaml_entry *entry,
                      const char **out)
{
    if (!sm_yaml_text(reader->yaml, entry, out))
        return false;
    struct sm_text rest = sm_text_of(*out);
    if (!sm_text_has(rest, "${"))
        return true;
    struct sm_buffer expanded = {0};
    bool ok = true;
    for (struct sm_text before, name; ok && sm_text_cut(rest, "${", &before, &rest);) {
        sm_buffer_append(&expanded, before.data, before.len);
        if (sm_text_ends(before, "$"))
            sm_buffer_char(&expanded, '{');
        else if (sm_text_cut(rest, "}", &name, &rest))
            ok = append_variable(reader, entry->value, name, &expanded);
        else
            ok = sm_yaml_fail(reader->yaml, entry->value, "a ${ has no closing }.");
    }
    sm_buffer_append(&expanded, rest.data, rest.len);
    /* Counted, since an alias can repeat a long text without end. */
    reader->yaml->visits += expanded.len / 64;
    *out = sm_suite_keep(reader->suite, sm_buffer_take(&expanded));
    return ok;
}

bool sm_read_address(const struct sm_scenario_reader *reader, const struct sm_yaml_entry *entry,
                     const char **out)
{
    if (!sm_read_expanded(reader, entry, out))
        return false;
    char *beside = sm_format("%s/%s", reader->scenario->folder, *out);
    reader->yaml->visits += strlen(beside) / 64;
    size_t name_at = strlen(reader->scenario->folder);
    size_t path_len = name_at + strcspn(beside + name_at, "?#");
    char *path = sm_text_dup((struct sm_text){beside, path_len});
    if (sm_path_is_file(path))
        *out = sm_suite_keep(reader->suite, beside);
    else
        free(beside);
    free(path);
    return true;
}

bool sm_looks_like_position(const yaml_node_t *node)
{
    const char *text = sm_yaml_scalar(node);
    return node->type == YAML_SEQUENCE_NODE ||
           (text && (isdigit((unsigned char)text[0]) || text[0] == '-'));
}

bool sm_read_position(struct sm_yaml *yaml, const struct sm_yaml_entry *entry,
                      struct sm_position *out)
{
    struct sm_text whole = sm_text_of(sm_yaml_scalar(entry->value));
    struct sm_text x = {0};
    struct sm_text y = {0};
    struct sm_yaml_entries items = {0};
    if (entry->value->type == YAML_SEQUENCE_NODE && sm_yaml_list(yaml, entry->value, "", &items) &&
        items.count == 2) {
        x = sm_text_of(sm_yaml_scalar(items.items[0].value));
        y = sm_text_of(sm_yaml_scalar(items.items[1].value));
    } else if (!sm_text_cut(whole, ",", &x, &y)) {
        sm_text_cut(whole, "x", &x, &y);
    }
    sm_vector_destroy(&items);
    return sm_position_parse(x, y, out) ||
           sm_yaml_fail(yaml, entry->value,
                        "'%s' takes two numbers, such as [540, 1200] or [50%%, 80%%].",
                        entry->name);
}
