#include "doctor/redact.h"

#include <ctype.h>

#include "dumps/getprop.h"
#include "dumps/package.h"

void sm_redactor_learn_apps(struct sm_redactor *redactor, struct sm_text list)
{
    struct sm_text name;
    for (int64_t uid; sm_package_list_next(&list, &name, &uid);)
        if (sm_text_has(name, ".") && !sm_text_is(name, redactor->package))
            sm_map_set(&redactor->other_apps, name, redactor);
}

void sm_redactor_learn_secret(struct sm_redactor *redactor, struct sm_text secret)
{
    /* A shorter one would be found in unrelated text, and identifies nobody. */
    enum { SECRET_MIN = 6 };
    if (secret.len >= SECRET_MIN && !sm_text_is_caseless(secret, "unknown"))
        sm_vector_push(&redactor->secrets, sm_text_dup(secret));
}

void sm_redactor_learn_properties(struct sm_redactor *redactor, struct sm_text getprop)
{
    static const char *const parts[] = {"serialno", "imei", "meid", "iccid", "hostname"};
    struct sm_text name;
    struct sm_text value;
    while (sm_getprop_next(&getprop, &name, &value))
        for (size_t i = 0; i < SM_COUNT(parts); i++)
            if (sm_text_has(name, parts[i]))
                sm_redactor_learn_secret(redactor, value);
}

void sm_redactor_destroy(struct sm_redactor *redactor)
{
    SM_EACH (secret, &redactor->secrets)
        free(*secret);
    sm_vector_destroy(&redactor->secrets);
    sm_map_destroy(&redactor->other_apps);
}

static size_t span_of(struct sm_text text, const char *punctuation)
{
    size_t len = 0;
    while (len < text.len && text.data[len] &&
           (isalnum((unsigned char)text.data[len]) || strchr(punctuation, text.data[len])))
        len++;
    return len;
}

/* "name@example.com", but not "ViewRootImpl@11a8704". Returns its length, or 0. */
static size_t address_at(struct sm_text text)
{
    enum { LOCAL_PART_MAX = 64 };
    size_t local = span_of((struct sm_text){text.data, SM_MIN(text.len, LOCAL_PART_MAX)}, "._+-");
    struct sm_text domain = sm_text_from(text, local);
    if (!local || !sm_text_skip(&domain, "@"))
        return 0;
    domain.len = span_of(domain, ".-");
    return sm_text_has(domain, ".") ? local + 1 + domain.len : 0;
}

/* A name belongs to the longest package that it begins with. Returns the length of the name and of
 * a class that follows it, or 0 unless that package is another app's. */
static size_t other_app_at(const struct sm_redactor *redactor, struct sm_text text)
{
    struct sm_text name = {text.data, span_of(text, "._")};
    struct sm_text tail;
    do {
        if (sm_text_is(name, redactor->package))
            return 0;
        if (sm_map_get(&redactor->other_apps, name))
            return span_of(text, "._/$:");
    } while (sm_scan_cut_last(name, '.', &name, &tail));
    return 0;
}

static size_t secret_at(const struct sm_redactor *redactor, struct sm_text text)
{
    SM_EACH (secret, &redactor->secrets)
        if (text.data[0] == (*secret)[0] && sm_text_starts(text, *secret))
            return strlen(*secret);
    return 0;
}

void sm_redact(struct sm_buffer *out, const struct sm_redactor *redactor, struct sm_text text)
{
    bool inside_name = false;
    while (text.len) {
        size_t secret = secret_at(redactor, text);
        if (!secret && !inside_name)
            secret = address_at(text);
        size_t app = secret || inside_name ? 0 : other_app_at(redactor, text);
        inside_name = span_of((struct sm_text){text.data, 1}, "._");
        if (secret || app)
            sm_buffer_puts(out, secret ? "REDACTED" : "other.app");
        else
            sm_buffer_char(out, text.data[0]);
        text = sm_text_from(text, secret || app ? secret + app : 1);
    }
}
