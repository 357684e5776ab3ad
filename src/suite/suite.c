#include "suite/budget_file.h"
#include "suite/scenario_reader.h"

#define DEFAULT_TIME_LIMIT (10 * SM_MINUTE)

/* In the order of reading: the target comes before the steps, and the app's values before the
 * budget. From VIEWPORT to HEADERS they are for pages alone. */
enum key {
    NAME,
    PACKAGE,
    URL,
    SETUP,
    STEPS,
    WARMUPS,
    REPEATS,
    TIME_LIMIT,
    COOL_TO,
    APP_VALUES,
    BUDGET,
    VIEWPORT,
    DEVICE,
    SCALE,
    MOBILE,
    USER_AGENT,
    CPU_SLOWDOWN,
    NETWORK,
    COOKIES,
    HEADERS,
    SCENARIOS,
    KEYS
};

static const char *const key_names[KEYS + 1] = {
    "name",       "package",    "url",          "setup",   "steps",    "warmups", "repeats",
    "time_limit", "cool_to",    "app_values",   "budget",  "viewport", "device",  "scale",
    "mobile",     "user_agent", "cpu_slowdown", "network", "cookies",  "headers", "scenarios"};

/* A scenario's own entries over those at the top of the file. */
struct keys {
    struct sm_yaml_entry entries[KEYS];
    bool own[KEYS];
};

static bool gather_keys(struct sm_yaml *yaml, yaml_node_t *node, struct keys *keys)
{
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(yaml, node, "url: https://example.com", &entries);
    memset(keys->own, 0, sizeof keys->own);
    SM_EACH (entry, &entries) {
        /* A place to keep anchors, as in Compose files. */
        if (!ok || sm_text_starts(sm_text_of(entry->name), "x-"))
            continue;
        int key = sm_yaml_choose(yaml, entry->key, key_names, "setting");
        ok = key >= 0 &&
             (!keys->own[key] ||
              sm_yaml_fail(yaml, entry->key, "'%s' is given twice. Keep one.", entry->name));
        if (ok) {
            keys->entries[key] = *entry;
            keys->own[key] = true;
        }
    }
    sm_vector_destroy(&entries);
    return ok;
}

static bool read_preset(struct sm_yaml *yaml, const yaml_node_t *node, const char *const *presets,
                        const char **out)
{
    int index = sm_yaml_choose(yaml, node, presets, "preset");
    *out = index >= 0 ? presets[index] : NULL;
    return index >= 0;
}

static bool read_network(struct sm_yaml *yaml, yaml_node_t *node, struct sm_page_settings *page)
{
    static const char *const presets[] = {"slow-3g", "3g", "slow-4g", "4g", NULL};
    static const char *const words[] = {"latency", "download_kbps", "upload_kbps", NULL};
    if (sm_yaml_scalar(node))
        return read_preset(yaml, node, presets, &page->network);
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(yaml, node, "latency: 150ms", &entries);
    SM_EACH (entry, &entries) {
        int word = ok ? sm_yaml_choose(yaml, entry->key, words, "network setting") : -1;
        ok = word == 0 ? sm_yaml_duration(yaml, entry, &page->latency)
                       : word > 0 &&
                             sm_yaml_number(yaml, entry, 1, 1e8,
                                            word == 1 ? &page->download_kbps : &page->upload_kbps);
    }
    sm_vector_destroy(&entries);
    return ok;
}

static bool read_viewport(struct sm_yaml *yaml, const struct sm_yaml_entry *entry,
                          struct sm_page_settings *page)
{
    static const char *const words[] = {"width", "height", NULL};
    struct sm_position size = {0};
    struct sm_yaml_entries entries = {0};
    bool ok = entry->value->type == YAML_MAPPING_NODE
                  ? sm_yaml_map(yaml, entry->value, "", &entries)
                  : sm_read_position(yaml, entry, &size);
    SM_EACH (side, &entries) {
        int word = ok ? sm_yaml_choose(yaml, side->key, words, "viewport setting") : -1;
        ok = word >= 0 &&
             sm_yaml_number(yaml, side, 1, SM_VIEWPORT_SIDE_MAX, word ? &size.y : &size.x);
    }
    sm_vector_destroy(&entries);
    bool sane = SM_MIN(size.x, size.y) >= 1 && SM_MAX(size.x, size.y) <= SM_VIEWPORT_SIDE_MAX &&
                !size.x_is_percent && !size.y_is_percent;
    page->width = sane ? (int)size.x : 0;
    page->height = sane ? (int)size.y : 0;
    return ok && (sane || sm_yaml_fail(yaml, entry->value,
                                       "'viewport' takes a size in pixels, such as 1280x720."));
}

static bool read_settings(const struct sm_scenario_reader *reader, yaml_node_t *node, bool cookies)
{
    struct sm_page_settings *page = &reader->scenario->page;
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(reader->yaml, node, "NAME: ${VARIABLE}", &entries);
    SM_EACH (entry, &entries) {
        struct sm_setting setting = {entry->name, NULL};
        ok = ok && sm_read_expanded(reader, entry, &setting.value);
        if (cookies)
            sm_vector_push(&page->cookies, setting);
        else
            sm_vector_push(&page->headers, setting);
    }
    sm_vector_destroy(&entries);
    return ok;
}

static bool read_budget(const struct sm_scenario_reader *reader, const struct keys *keys)
{
    SM_VECTOR(const char *) app_keys = {0};
    struct sm_yaml_entries names = {0};
    yaml_node_t *listed = keys->entries[APP_VALUES].value;
    bool ok = !listed || sm_yaml_list(reader->yaml, listed, "[decode_ms]", &names);
    SM_EACH (name, &names) {
        for (int peak = 0; peak < 2; peak++) {
            struct sm_metric *metric =
                sm_metric_new_for_app(sm_text_of(sm_yaml_scalar(name->value)).data, peak);
            reader->yaml->visits += strlen(metric->key) / 64;
            sm_vector_push(&app_keys, sm_suite_keep(reader->suite, sm_strdup(metric->key)));
            free(metric);
        }
        if (reader->yaml->visits > SM_YAML_VISITS_MAX)
            break;
    }
    sm_vector_push(&app_keys, NULL);
    ok = ok && sm_budget_read(reader->yaml, keys->entries[BUDGET].value, reader->scenario->name,
                              app_keys.items, &reader->suite->limits);
    sm_vector_destroy(&names);
    sm_vector_destroy(&app_keys);
    return ok;
}

static bool read_key(const struct sm_scenario_reader *reader, const struct keys *keys, enum key key)
{
    static const char *const devices[] = {"phone", "tablet", "desktop", NULL};
    const struct sm_yaml_entry *entry = &keys->entries[key];
    struct sm_scenario *scenario = reader->scenario;
    struct sm_yaml *yaml = reader->yaml;
    switch (key) {
    case PACKAGE:
        return sm_yaml_text(yaml, entry, &scenario->package);
    case URL:
        scenario->shown_url = sm_yaml_scalar(entry->value);
        return sm_read_address(reader, entry, &scenario->url);
    case SETUP:
    case STEPS:
        return sm_read_steps(reader, entry->value,
                             key == SETUP ? &scenario->setup : &scenario->steps);
    case WARMUPS:
        return sm_yaml_int(yaml, entry, 0, 100, &scenario->warmups);
    case REPEATS:
        return sm_yaml_int(yaml, entry, 1, 1000, &scenario->repeats);
    case TIME_LIMIT:
        return sm_yaml_duration(yaml, entry, &scenario->time_limit);
    case COOL_TO:
        return sm_yaml_number(yaml, entry, 10, 60, &scenario->cool_to_c);
    case BUDGET:
        return read_budget(reader, keys);
    case VIEWPORT:
        return read_viewport(yaml, entry, &scenario->page);
    case DEVICE:
        return read_preset(yaml, entry->value, devices, &scenario->page.device);
    case SCALE:
        return sm_yaml_number(yaml, entry, 0.25, 8, &scenario->page.scale);
    case MOBILE:
        return sm_yaml_bool(yaml, entry, &scenario->page.mobile);
    case USER_AGENT:
        return sm_yaml_text(yaml, entry, &scenario->page.user_agent);
    case CPU_SLOWDOWN:
        return sm_yaml_number(yaml, entry, 1, 100, &scenario->page.cpu_slowdown);
    case NETWORK:
        return read_network(yaml, entry->value, &scenario->page);
    case COOKIES:
    case HEADERS:
        return read_settings(reader, entry->value, key == COOKIES);
    default:
        return true;
    }
}

/* Drops what the top of the file set for the other kind of target. */
static bool settle_target(struct sm_yaml *yaml, const yaml_node_t *node, struct keys *keys)
{
    if (keys->own[PACKAGE] != keys->own[URL])
        keys->entries[keys->own[URL] ? PACKAGE : URL].value = NULL;
    bool app = keys->entries[PACKAGE].value != NULL;
    if (app == (keys->entries[URL].value != NULL))
        return sm_yaml_fail(yaml, node, "a scenario needs either 'url' or 'package'%s.",
                            app ? ", not both" : "");
    for (enum key key = VIEWPORT; app && key <= HEADERS; key++) {
        if (keys->own[key])
            return sm_yaml_fail(yaml, keys->entries[key].key,
                                "'%s' is for pages, and this scenario has a package.",
                                key_names[key]);
        keys->entries[key].value = NULL;
    }
    return true;
}

static bool add_scenario(struct sm_suite *suite, struct sm_scenario scenario,
                         const yaml_node_t *node, struct keys *keys)
{
    struct sm_yaml *yaml = &suite->yaml;
    if (suite->scenarios.count == SM_SCENARIOS_MAX)
        return sm_yaml_fail(yaml, node, "a suite holds at most %d scenarios. Split it.",
                            SM_SCENARIOS_MAX);
    if (keys->own[NAME] && !sm_yaml_text(yaml, &keys->entries[NAME], &scenario.name))
        return false;
    if (!scenario.name || !scenario.name[0])
        return sm_yaml_fail(yaml, node, "this scenario needs a 'name'.");
    SM_EACH (other, &suite->scenarios)
        if (strcmp(other->name, scenario.name) == 0)
            return sm_yaml_fail(yaml, node, "the name '%s' is taken by line %d.", scenario.name,
                                other->line);
    scenario.line = sm_yaml_line(node);
    sm_vector_push(&suite->scenarios, scenario);

    struct sm_scenario_reader reader = {suite, yaml, &sm_vector_last(&suite->scenarios)};
    bool ok = settle_target(yaml, node, keys);
    for (enum key key = 0; ok && key < KEYS; key++)
        ok = !keys->entries[key].value || read_key(&reader, keys, key);
    return ok &&
           (reader.scenario->steps.count || reader.scenario->url ||
            sm_yaml_fail(
                yaml, node,
                "this scenario has no 'steps'. Add some, such as '- launch' and '- wait: 10s'."));
}

static bool add_scenarios(struct sm_suite *suite, struct sm_scenario blank,
                          const struct keys *defaults)
{
    struct sm_yaml *yaml = &suite->yaml;
    yaml_node_t *node = defaults->entries[SCENARIOS].value;
    struct sm_yaml_entries entries = {0};
    bool ok = node->type == YAML_SEQUENCE_NODE
                  ? sm_yaml_list(yaml, node, "", &entries)
                  : sm_yaml_map(yaml, node, "home: {url: https://example.com}", &entries);
    SM_EACH (entry, &entries) {
        struct keys keys = *defaults;
        blank.name = entry->name;
        ok =
            ok && gather_keys(yaml, entry->value, &keys) &&
            (!keys.own[SCENARIOS] || sm_yaml_fail(yaml, keys.entries[SCENARIOS].key,
                                                  "'scenarios' belongs at the top of the file.")) &&
            add_scenario(suite, blank, entry->key ? entry->key : entry->value, &keys);
    }
    sm_vector_destroy(&entries);
    return ok &&
           (suite->scenarios.count || sm_yaml_fail(yaml, defaults->entries[SCENARIOS].key,
                                                   "'scenarios' is empty. Indent them below it."));
}

static bool read_suite(struct sm_suite *suite)
{
    const char *path = suite->yaml.path;
    const char *file_name = sm_path_name(path);
    char *folder = file_name == path
                       ? sm_strdup(".")
                       : sm_text_dup((struct sm_text){path, (size_t)(file_name - path)});
    struct sm_scenario blank = {.folder = sm_suite_keep(suite, sm_path_absolute(folder)),
                                .repeats = 1,
                                .time_limit = DEFAULT_TIME_LIMIT};
    free(folder);

    struct keys keys = {0};
    yaml_node_t *root = sm_yaml_root(&suite->yaml);
    if (!gather_keys(&suite->yaml, root, &keys))
        return false;
    if (keys.entries[SCENARIOS].value)
        return add_scenarios(suite, blank, &keys);
    const char *dot = strrchr(file_name, '.');
    blank.name =
        sm_suite_keep(suite, sm_text_dup((struct sm_text){file_name, dot && dot > file_name
                                                                         ? (size_t)(dot - file_name)
                                                                         : strlen(file_name)}));
    return add_scenario(suite, blank, root, &keys);
}

bool sm_suite_load(struct sm_suite *suite, const char *path, struct sm_error *err)
{
    *suite = (struct sm_suite){0};
    return sm_yaml_load(&suite->yaml, path, err) && read_suite(suite);
}

bool sm_suite_parse(struct sm_suite *suite, const char *path, struct sm_text text,
                    struct sm_error *err)
{
    *suite = (struct sm_suite){0};
    return sm_yaml_parse(&suite->yaml, path, text, err) && read_suite(suite);
}

static void destroy_scenario(struct sm_scenario *scenario)
{
    sm_vector_destroy(&scenario->setup);
    sm_vector_destroy(&scenario->steps);
    sm_secrets_destroy(&scenario->secrets);
    sm_vector_destroy(&scenario->page.cookies);
    sm_vector_destroy(&scenario->page.headers);
}

void sm_suite_remove(struct sm_suite *suite, size_t index)
{
    struct sm_scenario *scenario = &suite->scenarios.items[index];
    size_t kept = 0;
    SM_EACH (limit, &suite->limits)
        if (limit->scenario != scenario->name)
            suite->limits.items[kept++] = *limit;
    suite->limits.count = kept;
    destroy_scenario(scenario);
    memmove(scenario, scenario + 1, (--suite->scenarios.count - index) * sizeof *scenario);
}

void sm_suite_destroy(struct sm_suite *suite)
{
    SM_EACH (scenario, &suite->scenarios)
        destroy_scenario(scenario);
    sm_vector_destroy(&suite->scenarios);
    sm_vector_destroy(&suite->limits);
    sm_paths_destroy(&suite->strings);
    sm_yaml_destroy(&suite->yaml);
}
