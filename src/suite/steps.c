#include "suite/scenario_reader.h"

enum target { FOR_APP = 1, FOR_PAGE = 2, FOR_BOTH = 3 };

enum field { TEXT, SELECTOR, AT, FROM, TO, BY, DURATION, TIMEOUT, SPEED, NO_FIELD };

static const char *const field_names[] = {"text", "selector", "at",      "from",  "to",
                                          "by",   "duration", "timeout", "speed", NULL};

#define HAS(field) (1U << (field))
#define PLACE (HAS(SELECTOR) | HAS(AT))

static const struct form {
    const char *word;
    enum sm_step_kind kind;
    enum target target;
    enum field plain; /* what `word: value` gives */
    unsigned allowed; /* in `word: {...}`; a timeout always is */
    unsigned one_of;  /* at least one of these is needed */
    const char *example;
} forms[] = {
    {"wait", SM_STEP_WAIT, FOR_BOTH, DURATION, HAS(SELECTOR), HAS(DURATION) | HAS(SELECTOR), "2s"},
    {"wait_for", SM_STEP_WAIT_FOR, FOR_PAGE, SELECTOR, 0, HAS(SELECTOR), "\"#list\""},
    {"command", SM_STEP_COMMAND, FOR_BOTH, TEXT, 0, HAS(TEXT), "maestro test flow.yaml"},
    {"scene", SM_STEP_SCENE, FOR_BOTH, TEXT, 0, HAS(TEXT), "scroll"},
    {"end_scene", SM_STEP_END_SCENE, FOR_BOTH, NO_FIELD, 0, 0, ""},
    {"click", SM_STEP_CLICK, FOR_BOTH, AT, PLACE, PLACE, "\"#buy\""},
    {"tap", SM_STEP_CLICK, FOR_BOTH, AT, PLACE, PLACE, "[50%, 80%]"},
    {"hover", SM_STEP_HOVER, FOR_PAGE, AT, PLACE, PLACE, "\"#menu\""},
    {"drag", SM_STEP_DRAG, FOR_BOTH, NO_FIELD, HAS(FROM) | HAS(TO) | HAS(DURATION), HAS(TO),
     "{from: \"#card\", to: \"#bin\"}"},
    {"swipe", SM_STEP_DRAG, FOR_BOTH, NO_FIELD, HAS(FROM) | HAS(TO) | HAS(DURATION), HAS(TO),
     "{from: [50%, 80%], to: [50%, 20%]}"},
    {"type", SM_STEP_TYPE, FOR_BOTH, TEXT, HAS(SELECTOR), HAS(TEXT),
     "{selector: \"#name\", text: Ada}"},
    {"text", SM_STEP_TYPE, FOR_BOTH, TEXT, HAS(SELECTOR), HAS(TEXT), "hello"},
    {"key", SM_STEP_KEY, FOR_BOTH, TEXT, 0, HAS(TEXT), "Enter"},
    {"open", SM_STEP_OPEN, FOR_PAGE, TEXT, 0, HAS(TEXT), "https://example.com"},
    {"scroll", SM_STEP_SCROLL, FOR_PAGE, BY, HAS(SELECTOR) | HAS(DURATION) | HAS(SPEED), 0, "2000"},
    {"script", SM_STEP_SCRIPT, FOR_PAGE, TEXT, 0, HAS(TEXT), "start()"},
    {"launch", SM_STEP_LAUNCH, FOR_APP, TEXT, 0, 0, ".MainActivity"},
    {"stop", SM_STEP_STOP, FOR_APP, NO_FIELD, 0, 0, ""},
};

struct step_reader {
    const struct sm_scenario_reader *scenario;
    struct sm_yaml *yaml;
    const struct form *form;
    struct sm_step step;
    unsigned given;
};

static bool read_selector(struct step_reader *reader, const struct sm_yaml_entry *entry,
                          const char **out)
{
    if (reader->scenario->scenario->package)
        return sm_yaml_fail(
            reader->yaml, entry->value,
            "an app has no selectors. Write it like '%s: %s', or drive the app with a "
            "'command' step.",
            reader->form->word,
            reader->form->kind == SM_STEP_CLICK ? "[50%, 80%]" : reader->form->example);
    return sm_yaml_text(reader->yaml, entry, out);
}

static bool read_place(struct step_reader *reader, const struct sm_yaml_entry *entry,
                       struct sm_position *position, const char **selector)
{
    return sm_looks_like_position(entry->value) ? sm_read_position(reader->yaml, entry, position)
                                                : read_selector(reader, entry, selector);
}

static bool read_text(struct step_reader *reader, const struct sm_yaml_entry *entry)
{
    switch (reader->step.kind) {
    case SM_STEP_OPEN:
        return sm_read_address(reader->scenario, entry, &reader->step.text);
    case SM_STEP_TYPE:
    case SM_STEP_LAUNCH:
        return sm_read_expanded(reader->scenario, entry, &reader->step.text);
    default:
        /* A shell and JavaScript have their own ${}, and a scene's name is recorded. */
        return sm_yaml_text(reader->yaml, entry, &reader->step.text);
    }
}

static bool read_distance(struct step_reader *reader, const struct sm_yaml_entry *entry)
{
    if (entry->value->type == YAML_SEQUENCE_NODE)
        return sm_read_position(reader->yaml, entry, &reader->step.to);
    return sm_yaml_number(reader->yaml, entry, -1e6, 1e6, &reader->step.to.y);
}

static bool read_field(struct step_reader *reader, enum field field,
                       const struct sm_yaml_entry *entry)
{
    struct sm_step *step = &reader->step;
    reader->given |= HAS(field);
    switch (field) {
    case TEXT:
        return read_text(reader, entry);
    case SELECTOR:
        return read_selector(reader, entry, &step->selector);
    case AT:
    case FROM:
        return read_place(reader, entry, &step->at, &step->selector);
    case TO:
        return read_place(reader, entry, &step->to, &step->target);
    case BY:
        return read_distance(reader, entry);
    case DURATION:
        return sm_yaml_duration(reader->yaml, entry, &step->duration);
    case TIMEOUT:
        return sm_yaml_duration(reader->yaml, entry, &step->timeout);
    case SPEED:
        return sm_yaml_number(reader->yaml, entry, 1, 100000, &step->speed);
    default:
        return sm_yaml_fail(reader->yaml, entry->value, "write this step as '%s%s%s'.",
                            reader->form->word, reader->form->example[0] ? ": " : "",
                            reader->form->example);
    }
}

static bool read_fields(struct step_reader *reader, yaml_node_t *node)
{
    const char *words[NO_FIELD + 1] = {0};
    enum field fields[NO_FIELD];
    size_t count = 0;
    for (enum field field = 0; field < NO_FIELD; field++) {
        if (HAS(field) & (reader->form->allowed | HAS(reader->form->plain) | HAS(TIMEOUT))) {
            fields[count] = field;
            words[count++] = field_names[field];
        }
    }
    struct sm_yaml_entries entries = {0};
    bool ok = sm_yaml_map(reader->yaml, node, reader->form->example, &entries);
    SM_EACH (entry, &entries) {
        int index =
            ok ? sm_yaml_choose(reader->yaml, entry->key, words, "setting of this step called")
               : -1;
        ok = index >= 0 && read_field(reader, fields[index], entry);
    }
    sm_vector_destroy(&entries);
    return ok;
}

/* `swipe: up` moves the finger up through the middle of the screen. */
static bool read_direction(struct step_reader *reader, const yaml_node_t *node)
{
    static const char *const words[] = {"up", "down", "left", "right", NULL};
    static const double offsets[][2] = {{0, -25}, {0, 25}, {-25, 0}, {25, 0}};
    int index = sm_yaml_choose(reader->yaml, node, words, "direction");
    if (index < 0)
        return false;
    reader->step.at =
        (struct sm_position){50 - offsets[index][0], 50 - offsets[index][1], true, true};
    reader->step.to =
        (struct sm_position){50 + offsets[index][0], 50 + offsets[index][1], true, true};
    reader->given = HAS(FROM) | HAS(TO);
    return true;
}

static bool read_argument(struct step_reader *reader, const struct sm_yaml_entry *entry)
{
    const char *scalar = sm_yaml_scalar(entry->value);
    if (entry->value->type == YAML_MAPPING_NODE)
        return read_fields(reader, entry->value);
    if (scalar && !scalar[0])
        return true;
    if (scalar && reader->step.kind == SM_STEP_DRAG)
        return read_direction(reader, entry->value);
    bool names_element = scalar && !sm_looks_like_position(entry->value) &&
                         strncmp(scalar, ".5", 2) != 0 &&
                         (reader->step.kind == SM_STEP_WAIT || reader->step.kind == SM_STEP_SCROLL);
    if (names_element && reader->step.kind == SM_STEP_SCROLL && sm_yaml_word_is(scalar, "down"))
        return true;
    return read_field(reader, names_element ? SELECTOR : reader->form->plain, entry);
}

static bool check_step(struct step_reader *reader, const yaml_node_t *word)
{
    const struct form *form = reader->form;
    bool lacks_start = form->kind == SM_STEP_DRAG && !(reader->given & HAS(FROM));
    if ((form->one_of && !(form->one_of & reader->given)) || lacks_start)
        return sm_yaml_fail(reader->yaml, word,
                            "this step is incomplete. Write it like '%s: %s', with quotes around "
                            "anything that begins with '#'.",
                            form->word, form->example);
    if (form->kind == SM_STEP_WAIT && reader->step.selector)
        reader->step.kind = SM_STEP_WAIT_FOR;
    return true;
}

/* `entry->value` is NULL for a step that is a bare word. */
static bool read_named_step(struct step_reader *reader, const struct sm_yaml_entry *entry)
{
    const char *words[SM_COUNT(forms) + 1] = {0};
    for (size_t i = 0; i < SM_COUNT(forms); i++)
        words[i] = forms[i].word;
    int index = sm_yaml_choose(reader->yaml, entry->key, words, "step");
    if (index < 0)
        return false;
    reader->form = &forms[index];
    reader->step = (struct sm_step){.kind = reader->form->kind, .line = sm_yaml_line(entry->key)};
    bool app = reader->scenario->scenario->package != NULL;
    if (!(reader->form->target & (app ? FOR_APP : FOR_PAGE)))
        return sm_yaml_fail(reader->yaml, entry->key,
                            "'%s' is a step for %s, and this scenario has a %s.",
                            reader->form->word, app ? "pages" : "apps", app ? "package" : "url");
    return (!entry->value || read_argument(reader, entry)) && check_step(reader, entry->key);
}

static bool read_step(const struct sm_scenario_reader *scenario, yaml_node_t *node,
                      struct sm_steps *out)
{
    struct step_reader reader = {.scenario = scenario, .yaml = scenario->yaml};
    struct sm_yaml_entries entries = {0};
    bool ok = true;
    if (sm_yaml_scalar(node))
        sm_vector_push(&entries, (struct sm_yaml_entry){sm_yaml_scalar(node), node, NULL});
    else
        ok = sm_yaml_map(reader.yaml, node, "wait: 2s", &entries);
    if (ok && entries.count != 1)
        ok = sm_yaml_fail(
            reader.yaml, entries.count ? entries.items[1].key : node,
            "a step is one word. Begin each step with '- ', and indent its settings further.");
    ok = ok && read_named_step(&reader, entries.items);
    sm_vector_destroy(&entries);
    sm_vector_push(out, reader.step);
    return ok;
}

bool sm_read_steps(const struct sm_scenario_reader *reader, yaml_node_t *node, struct sm_steps *out)
{
    struct sm_yaml_entries items = {0};
    bool ok = sm_yaml_list(reader->yaml, node, "- wait: 2s", &items);
    SM_EACH (item, &items)
        ok = ok && read_step(reader, item->value, out);
    sm_vector_destroy(&items);
    return ok;
}
