#include "suite/yaml.h"

#include <ctype.h>
#include <math.h>

#include "base/file.h"
#include "base/map.h"
#include "base/nearest.h"
#include "base/time.h"

/* What chat windows, web pages and Chinese input methods slip in; NULL if there is none of it. */
static const char *pasting_hint(struct sm_text text)
{
    static const char *const hints[][2] = {
        {"```", "Remove the ``` lines around it."},
        {"\n\t", "Indent with spaces, not tabs."},
        {" \t", "Indent with spaces, not tabs."},
        {"\xc2\xa0", "It holds a no-break space; retype the spaces."},
        {"\xe3\x80\x80", "It holds a full-width space; retype the spaces."},
        {"：", "It holds a full-width '：'; YAML needs ': '."},
        {"，", "It holds a full-width '，'; YAML needs ','."},
    };
    for (size_t i = 0; i < SM_COUNT(hints); i++)
        if (sm_text_has(text, hints[i][0]))
            return hints[i][1];
    return NULL;
}

static bool fail_syntax(struct sm_yaml *yaml, const yaml_parser_t *parser, struct sm_text text)
{
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < SM_MIN(parser->problem_offset, text.len); i++)
            line += text.data[i] == '\n';
        return sm_fail_input(yaml->err, "%s:%zu: %s. Save the file as UTF-8 text.", yaml->path,
                             line + 1, parser->problem);
    }
    const char *hint = pasting_hint(text);
    return sm_fail_input(yaml->err, "%s:%zu: %s%s%s. %s", yaml->path, line + 1,
                         parser->problem ? parser->problem : "this is not YAML",
                         parser->context ? " " : "", parser->context ? parser->context : "",
                         hint ? hint
                              : "Check the indentation, and quote text that holds ': ' or '#'.");
}

/* A pass of its own, since the library would spend minutes on a deeply nested file. */
static bool check_shape(struct sm_yaml *yaml, yaml_parser_t *parser, struct sm_text text)
{
    int depth = 0;
    int documents = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail_syntax(yaml, parser, text);
        type = event.type;
        size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        documents += opens && depth == 0;
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        if (depth > SM_YAML_DEPTH_MAX)
            return sm_fail_input(yaml->err, "%s:%zu: nested deeper than the limit of %d levels.",
                                 yaml->path, line, SM_YAML_DEPTH_MAX);
        if (documents > 1)
            return sm_fail_input(
                yaml->err, "%s:%zu: a second document begins here. Remove the '---' before it.",
                yaml->path, line);
    }
    return true;
}

bool sm_yaml_parse(struct sm_yaml *yaml, const char *path, struct sm_text text,
                   struct sm_error *err)
{
    *yaml = (struct sm_yaml){.path = path, .err = err};
    bool ok = true;
    for (int pass = 0; ok && pass < 2; pass++) {
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.len);
        if (pass == 0)
            ok = check_shape(yaml, &parser, text);
        else
            ok = yaml->loaded =
                yaml_parser_load(&parser, &yaml->document) || fail_syntax(yaml, &parser, text);
        yaml_parser_delete(&parser);
    }
    return ok && (sm_yaml_root(yaml) || sm_fail_input(err, "%s:1: the file is empty.", path));
}

bool sm_yaml_load(struct sm_yaml *yaml, const char *path, struct sm_error *err)
{
    struct sm_buffer text = {0};
    *yaml = (struct sm_yaml){0};
    bool ok = sm_file_read(path, SM_YAML_SIZE_MAX, &text, err) &&
              sm_yaml_parse(yaml, path, sm_buffer_text(&text), err);
    sm_buffer_destroy(&text);
    return ok;
}

void sm_yaml_destroy(struct sm_yaml *yaml)
{
    if (yaml->loaded)
        yaml_document_delete(&yaml->document);
    yaml->loaded = false;
}

yaml_node_t *sm_yaml_root(struct sm_yaml *yaml)
{
    return yaml_document_get_root_node(&yaml->document);
}

int sm_yaml_line(const yaml_node_t *node)
{
    return (int)node->start_mark.line + 1;
}

void sm_yaml_set_error(struct sm_yaml *yaml, const yaml_node_t *node, const char *format, ...)
{
    struct sm_buffer message = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&message, format, args);
    va_end(args);
    const char *hint = pasting_hint(sm_text_of(sm_yaml_scalar(node)));
    if (hint)
        sm_buffer_printf(&message, " %s", hint);
    sm_fail_input(yaml->err, "%s:%d: %s", yaml->path, sm_yaml_line(node), sm_buffer_str(&message));
    sm_buffer_destroy(&message);
}

const char *sm_yaml_scalar(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static bool is_nothing(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE && !node->data.scalar.length;
}

static bool visit(struct sm_yaml *yaml, const yaml_node_t *node)
{
    return ++yaml->visits <= SM_YAML_VISITS_MAX ||
           sm_yaml_fail(yaml, node, "its aliases expand past the limit of %d entries.",
                        SM_YAML_VISITS_MAX);
}

/* A map's own keys win over merged ones, so a repeat is an error only at depth 0. */
static bool gather(struct sm_yaml *yaml, yaml_node_t *node, int depth, struct sm_map *seen,
                   struct sm_yaml_entries *out)
{
    yaml_node_t *merged = NULL;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        struct sm_yaml_entry entry = {.key = yaml_document_get_node(&yaml->document, pair->key),
                                      .value =
                                          yaml_document_get_node(&yaml->document, pair->value)};
        entry.name = sm_yaml_scalar(entry.key);
        if (!visit(yaml, entry.key))
            return false;
        if (!entry.name)
            return sm_yaml_fail(yaml, entry.key, "expected a name before the ':'.");
        if (strcmp(entry.name, "<<") == 0) {
            merged = entry.value;
        } else if (!sm_map_get(seen, sm_text_of(entry.name))) {
            sm_map_set(seen, sm_text_of(entry.name), entry.key);
            sm_vector_push(out, entry);
        } else if (depth == 0) {
            return sm_yaml_fail(yaml, entry.key, "'%s' is given twice. Keep one.", entry.name);
        }
    }
    if (merged && (merged->type != YAML_MAPPING_NODE || depth == SM_YAML_DEPTH_MAX))
        return sm_yaml_fail(yaml, merged, "'<<' takes the alias of one other map.");
    return !merged || gather(yaml, merged, depth + 1, seen, out);
}

bool sm_yaml_map(struct sm_yaml *yaml, yaml_node_t *node, const char *example,
                 struct sm_yaml_entries *out)
{
    if (node->type != YAML_MAPPING_NODE)
        return is_nothing(node) ||
               sm_yaml_fail(
                   yaml, node,
                   "expected names with values, such as '%s', with a space after each colon.",
                   example);
    struct sm_map seen = {0};
    bool ok = gather(yaml, node, 0, &seen, out);
    sm_map_destroy(&seen);
    return ok;
}

bool sm_yaml_list(struct sm_yaml *yaml, yaml_node_t *node, const char *example,
                  struct sm_yaml_entries *out)
{
    if (node->type != YAML_SEQUENCE_NODE)
        return is_nothing(node) ||
               sm_yaml_fail(yaml, node, "expected a list, such as '%s'.", example);
    for (yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        if (!visit(yaml, node))
            return false;
        sm_vector_push(
            out, (struct sm_yaml_entry){.value = yaml_document_get_node(&yaml->document, *item)});
    }
    return true;
}

static int folded(char c)
{
    return c == '-' || c == ' ' ? '_' : tolower((unsigned char)c);
}

bool sm_yaml_word_is(const char *typed, const char *word)
{
    for (; *typed && folded(*typed) == folded(*word); typed++)
        word++;
    return !*typed && !*word;
}

int sm_yaml_choose(struct sm_yaml *yaml, const yaml_node_t *node, const char *const *words,
                   const char *what)
{
    struct sm_nearest nearest = {.typed = sm_text_of(sm_yaml_scalar(node)).data};
    for (int i = 0; words[i]; i++) {
        if (sm_yaml_word_is(nearest.typed, words[i]))
            return i;
        sm_nearest_offer(&nearest, words[i]);
    }
    sm_yaml_fail(yaml, node, "there is no %s '%.80s'. Did you mean '%s'?", what, nearest.typed,
                 nearest.best);
    return -1;
}

static struct sm_text text_of(const struct sm_yaml_entry *entry)
{
    return sm_text_of(sm_yaml_scalar(entry->value));
}

bool sm_yaml_number(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, double min, double max,
                    double *out)
{
    if (!sm_text_to_double(text_of(entry), out))
        return sm_yaml_fail(
            yaml, entry->value,
            "'%s' takes a plain number such as 12.5, with no unit or separator, not '%.80s'.",
            entry->name, text_of(entry).data);
    return (*out >= min && *out <= max) ||
           sm_yaml_fail(yaml, entry->value, "'%s' must be from %.10g to %.10g.", entry->name, min,
                        max);
}

bool sm_yaml_int(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, int min, int max,
                 int *out)
{
    double number;
    if (!sm_yaml_number(yaml, entry, min, max, &number))
        return false;
    *out = (int)number;
    return number == floor(number) ||
           sm_yaml_fail(yaml, entry->value, "'%s' takes a whole number.", entry->name);
}

bool sm_yaml_bool(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, bool *out)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = sm_yaml_choose(yaml, entry->value, words, "truth value");
    *out = index % 2 == 1;
    return index >= 0;
}

bool sm_yaml_duration(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, int64_t *out)
{
    /* A bare 500 is milliseconds to some people and seconds to others. */
    double bare;
    if (sm_text_to_double(text_of(entry), &bare) && bare >= 100)
        return sm_yaml_fail(yaml, entry->value, "give '%s' a unit: %gms or %gs.", entry->name, bare,
                            bare);
    return sm_duration_parse(text_of(entry), out) ||
           sm_yaml_fail(yaml, entry->value,
                        "'%s' takes a time such as 500ms, 2s or 5m, not '%.80s'.", entry->name,
                        text_of(entry).data);
}

bool sm_yaml_text(struct sm_yaml *yaml, const struct sm_yaml_entry *entry, const char **out)
{
    *out = text_of(entry).data;
    return text_of(entry).len ||
           sm_yaml_fail(yaml, entry->key ? entry->key : entry->value,
                        "'%s' needs text. Put it in quotes if it begins with '#', '[' or '{'.",
                        entry->name);
}
