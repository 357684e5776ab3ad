#include <ctype.h>

#include "base/nearest.h"
#include "web/page/steps.h"

enum { ALT = 1, CONTROL = 2, META = 4, SHIFT = 8 };

struct named_key {
    const char *name;
    const char *alias;
    int virtual_key;
    const char *text;
    int modifier;
};

static const struct named_key named_keys[] = {
    {"Enter", "Return", 13, "\r"},
    {"Tab", NULL, 9},
    {"Escape", "Esc", 27},
    {"Backspace", NULL, 8},
    {"Delete", "Del", 46},
    {"Insert", NULL, 45},
    {"Space", NULL, 32, " "},
    {"PageUp", NULL, 33},
    {"PageDown", NULL, 34},
    {"End", NULL, 35},
    {"Home", NULL, 36},
    {"ArrowLeft", "Left", 37},
    {"ArrowUp", "Up", 38},
    {"ArrowRight", "Right", 39},
    {"ArrowDown", "Down", 40},
    {"Shift", NULL, 16, NULL, SHIFT},
    {"Control", "Ctrl", 17, NULL, CONTROL},
    {"Alt", "Option", 18, NULL, ALT},
    {"Meta", "Cmd", 91, NULL, META},
};

/* As a page sees it in a KeyboardEvent. */
struct key {
    char key[16], code[16], text[8];
    int virtual_key;
    int modifier;
};

static struct key key_of_name(const struct named_key *named)
{
    struct key key = {.virtual_key = named->virtual_key, .modifier = named->modifier};
    snprintf(key.key, sizeof key.key, "%s", named->virtual_key == ' ' ? " " : named->name);
    snprintf(key.code, sizeof key.code, "%s%s", named->name, named->modifier ? "Left" : "");
    sm_text_copy(sm_text_of(named->text), key.text, sizeof key.text);
    return key;
}

static const struct named_key *find_named(struct sm_text name)
{
    for (const struct named_key *named = named_keys; named < named_keys + SM_COUNT(named_keys);
         named++)
        if (sm_text_is_caseless(name, named->name) ||
            (named->alias && sm_text_is_caseless(name, named->alias)))
            return named;
    return NULL;
}

/* Takes one character off the text. */
static struct key key_of_character(struct sm_text *rest)
{
    struct sm_text character = *rest;
    uint32_t code = sm_text_next_char(rest);
    character.len -= rest->len;
    const char *name = code == '\n' ? "Enter" : code == '\t' ? "Tab" : code == ' ' ? "Space" : "";
    const struct named_key *named = find_named(sm_text_of(name));
    if (named)
        return key_of_name(named);
    struct key key = {0};
    sm_text_copy(character, key.key, sizeof key.key);
    sm_text_copy(character, key.text, sizeof key.text);
    if (code < 128 && isalnum((int)code)) {
        key.virtual_key = toupper((int)code);
        snprintf(key.code, sizeof key.code, "%s%c", isdigit((int)code) ? "Digit" : "Key",
                 key.virtual_key);
    }
    return key;
}

static bool parse_key(struct sm_text name, struct key *out, struct sm_error *err)
{
    enum { F1 = 112 };
    const struct named_key *named = find_named(name);
    struct sm_text rest = name;
    *out = named ? key_of_name(named) : key_of_character(&rest);
    if (named || !rest.len)
        return true;
    int64_t number;
    if (toupper((unsigned char)name.data[0]) == 'F' && sm_text_to_int(rest, &number) &&
        number >= 1 && number <= 12) {
        *out = (struct key){.virtual_key = F1 + (int)number - 1};
        snprintf(out->key, sizeof out->key, "F%d", (int)number);
        memcpy(out->code, out->key, sizeof out->code);
        return true;
    }
    char *typed = sm_text_dup(name);
    struct sm_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < SM_COUNT(named_keys); i++)
        sm_nearest_offer(&nearest, named_keys[i].name);
    sm_fail_input(err, "A page has no key \"%s\". Did you mean %s?", typed, nearest.best);
    free(typed);
    return false;
}

static bool send_key(struct sm_page *page, const struct key *key, bool down, int modifiers,
                     struct sm_error *err)
{
    bool writes = down && key->text[0] && !(modifiers & ~SHIFT);
    struct sm_buffer params = {0};
    sm_json_open(&params, NULL, '{');
    sm_json_string(&params, "type", writes ? "keyDown" : down ? "rawKeyDown" : "keyUp");
    sm_json_string(&params, "key", key->key);
    sm_json_string(&params, "code", key->code);
    sm_json_string(&params, "text", writes ? key->text : "");
    sm_json_int(&params, "windowsVirtualKeyCode", key->virtual_key);
    sm_json_int(&params, "modifiers", modifiers);
    sm_json_close(&params, '}');
    bool ok = sm_page_call(page, "Input.dispatchKeyEvent", sm_buffer_str(&params), NULL, err);
    sm_buffer_destroy(&params);
    return ok;
}

bool sm_step_key(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    struct key keys[5];
    size_t count = 0;
    for (struct sm_text rest = sm_text_of(step->text); rest.len; count++) {
        /* The first character is skipped, as the key may be the plus sign itself. */
        struct sm_text name = {rest.data, 1 + strcspn(rest.data + 1, "+")};
        if (count == SM_COUNT(keys))
            return sm_fail_input(err, "\"%s\" is more than %d keys at once.", step->text,
                                 (int)count);
        if (!parse_key(name, &keys[count], err))
            return false;
        rest = sm_text_from(rest, name.len + 1);
    }
    bool ok = page->before_act(page->context, err);
    page->acted_at = sm_now();
    int modifiers = 0;
    for (size_t i = 0; ok && i < count; i++)
        ok = send_key(page, &keys[i], true, modifiers |= keys[i].modifier, err);
    for (size_t i = count; ok && i > 0; i--)
        ok = send_key(page, &keys[i - 1], false, modifiers &= ~keys[i - 1].modifier, err);
    return ok && sm_page_show_response(page, err);
}

bool sm_step_type(struct sm_page *page, const struct sm_step *step, struct sm_error *err)
{
    if (step->selector && !sm_step_click(page, step, err))
        return false;
    for (struct sm_text rest = sm_text_of(step->text); rest.len;) {
        struct key key = key_of_character(&rest);
        page->acted_at = sm_now();
        if (!send_key(page, &key, true, 0, err) || !send_key(page, &key, false, 0, err))
            return false;
    }
    return sm_page_show_response(page, err);
}
