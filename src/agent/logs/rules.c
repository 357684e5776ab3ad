#include "agent/logs/rules.h"

#include <ctype.h>

enum { NAME_SIZE = 128 };

static bool add_rule(struct sm_log_rules *rules, struct sm_text name, const char *source,
                     bool is_scene, struct sm_error *err)
{
    struct sm_log_rule rule = {.is_scene = is_scene};
    if (!sm_pattern_init(&rule.pattern, source, err))
        return false;
    rule.name = name.len ? sm_text_dup(name) : NULL;
    sm_vector_push(&rules->all, rule);
    return true;
}

static bool add_metric(struct sm_log_rules *rules, const char *option, struct sm_error *err)
{
    struct sm_text name, source;
    if (!sm_text_cut(sm_text_of(option), "=", &name, &source) || !name.len)
        return sm_fail_input(err, "--log-metric needs NAME=REGEX, as in 'load_ms=took (\\d+) ms'.");
    return add_rule(rules, name, source.data, false, err);
}

static bool add_scene(struct sm_log_rules *rules, const char *option, struct sm_error *err)
{
    struct sm_text name, source;
    if (!add_rule(rules, sm_text_of(NULL), option, true, err))
        return false;
    struct sm_pattern *whole = &sm_vector_last(&rules->all).pattern;
    if (whole->has_group || !sm_text_cut(sm_text_of(option), "=", &name, &source))
        return true;
    sm_pattern_destroy(whole);
    rules->all.count--;
    return add_rule(rules, name, source.data, true, err);
}

bool sm_log_rules_init(struct sm_log_rules *rules, const struct sm_agent_options *options,
                       struct sm_error *err)
{
    *rules = (struct sm_log_rules){0};
    SM_EACH (option, &options->log_metrics)
        if (!add_metric(rules, *option, err))
            return false;
    SM_EACH (option, &options->log_scenes)
        if (!add_scene(rules, *option, err))
            return false;
    return true;
}

void sm_log_rules_destroy(struct sm_log_rules *rules)
{
    SM_EACH (rule, &rules->all) {
        sm_pattern_destroy(&rule->pattern);
        free(rule->name);
    }
    sm_vector_destroy(&rules->all);
    sm_buffer_destroy(&rules->line);
}

static void write_scene(struct sm_buffer *out, int64_t t, enum sm_scene_edge edge,
                        struct sm_text text)
{
    char name[NAME_SIZE];
    sm_text_copy(sm_text_trim(text), name, sizeof name);
    sm_record_encode(out, &(struct sm_record){SM_RECORD_SCENE, t, .scene = {name, edge}});
}

/* A unit may follow the number: "12.5ms". */
static void write_value(struct sm_buffer *out, int64_t t, struct sm_text key, struct sm_text number)
{
    char name[NAME_SIZE];
    double value;
    sm_text_copy(key, name, sizeof name);
    number = sm_text_trim(number);
    while (number.len && !isdigit((unsigned char)number.data[number.len - 1]))
        number.len--;
    if (key.len && sm_text_to_double(number, &value))
        sm_record_encode(out, &(struct sm_record){SM_RECORD_APP_VALUES, t,
                                                  .sample = {NULL, SM_VALUES({name, value})}});
}

static bool apply_marker(struct sm_text message, int64_t t, struct sm_buffer *out)
{
    static const char *const verbs[] = {
        [SM_SCENE_SWITCH] = "scene", [SM_SCENE_BEGIN] = "begin", [SM_SCENE_END] = "end"};
    struct sm_text rest = message;
    struct sm_text word = {0};
    struct sm_text key, number;
    sm_text_next_word(&rest, &word);
    for (enum sm_scene_edge edge = 0; edge < SM_COUNT(verbs); edge++) {
        if (sm_text_is_caseless(word, verbs[edge]) &&
            (edge == SM_SCENE_END || sm_text_trim(rest).len)) {
            write_scene(out, t, edge, rest);
            return true;
        }
    }
    if (sm_text_is_caseless(word, "value") && sm_text_next_word(&rest, &key))
        write_value(out, t, key, rest);
    while (sm_text_next_word(&message, &word))
        if (sm_text_cut(word, "=", &key, &number))
            write_value(out, t, key, number);
    return false;
}

bool sm_log_rules_apply(struct sm_log_rules *rules, const struct sm_log_line *line,
                        struct sm_buffer *out)
{
    bool has_scene = sm_text_is_caseless(line->tag, SM_MARKER_TAG) &&
                     apply_marker(line->message, line->time, out);
    if (!rules->all.count)
        return has_scene;
    rules->line.len = 0;
    sm_buffer_printf(&rules->line, "%.*s: %.*s", SM_TEXT_ARGS(line->tag),
                     SM_TEXT_ARGS(line->message));
    SM_EACH (rule, &rules->all) {
        struct sm_text found;
        if (!sm_pattern_find(&rule->pattern, line->message, &found) &&
            !sm_pattern_find(&rule->pattern, sm_buffer_text(&rules->line), &found))
            continue;
        if (rule->is_scene)
            write_scene(out, line->time, SM_SCENE_SWITCH,
                        rule->name ? sm_text_of(rule->name) : found);
        else
            write_value(out, line->time, sm_text_of(rule->name), found);
        has_scene |= rule->is_scene;
    }
    return has_scene;
}
