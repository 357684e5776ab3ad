#include "dumps/package.h"

static bool is_component_of(struct sm_text component, const char *package)
{
    return sm_text_skip(&component, package) && sm_text_starts(component, "/");
}

/* Under "android.intent.action.MAIN:" each entry is "HEX COMPONENT filter HEX", with the filter's
 * categories below it. Android 4 to 6 may leave those out; the first entry is the guess then. */
static struct sm_text find_launcher(struct sm_text text, const char *package)
{
    struct sm_text first = sm_text_of("");
    struct sm_text entry = first;
    if (!sm_text_cut(text, "Activity Resolver Table:", NULL, &text))
        return first;
    sm_text_cut(text, "Resolver Table:", &text, NULL);
    if (!sm_text_cut(text, "android.intent.action.MAIN:", NULL, &text))
        return first;
    bool lists_filters = false;
    struct sm_text line;
    while (sm_scan_line(&text, &line) && !sm_text_ends(line, ":")) {
        if (sm_text_is(line, "Category: \"android.intent.category.LAUNCHER\"") && entry.len)
            return entry;
        lists_filters |= sm_text_starts(line, "Action: ");
        struct sm_text word;
        if (!sm_scan_skip_words(&line, 1) || !sm_text_next_word(&line, &word) ||
            !sm_text_has(word, "/"))
            continue;
        entry = is_component_of(word, package) ? word : sm_text_of("");
        if (!first.len)
            first = entry;
    }
    return lists_filters ? sm_text_of("") : first;
}

static bool find_section(struct sm_text *text, const char *package)
{
    while (sm_text_cut(*text, "Package [", NULL, text))
        if (sm_text_skip(text, package) && sm_text_skip(text, "]"))
            return true;
    return false;
}

bool sm_package_parse(struct sm_text text, const char *package, struct sm_package *out)
{
    struct sm_text section = text;
    if (!find_section(&section, package))
        return false;
    /* An updated system app is listed again, with the version that it shipped in. */
    sm_text_cut(section, "Package [", &section, NULL);
    *out = (struct sm_package){.app_id = SM_ABSENT,
                               .version_name = sm_text_of(""),
                               .version_code = SM_ABSENT,
                               .launcher = find_launcher(text, package)};
    struct sm_text line;
    while (sm_scan_line(&section, &line)) {
        sm_scan_labelled(line, "userId=", &out->app_id);
        sm_scan_labelled(line, "appId=", &out->app_id);
        sm_scan_labelled(line, "versionCode=", &out->version_code);
        out->shares_uid |= sm_text_starts(line, "sharedUser=SharedUserSetting");
        if (sm_text_skip(&line, "versionName=") && !sm_text_is(line, "null"))
            out->version_name = line;
    }
    return true;
}

bool sm_resolved_activity_parse(struct sm_text text, struct sm_text *component)
{
    struct sm_text line;
    while (sm_scan_line(&text, &line)) {
        if (sm_text_has(line, "/") && !sm_text_has(line, " ") &&
            !is_component_of(line, "android")) {
            *component = line;
            return true;
        }
    }
    return false;
}

bool sm_package_list_next(struct sm_text *rest, struct sm_text *name, int64_t *uid)
{
    struct sm_text line;
    while (sm_scan_line(rest, &line)) {
        if (sm_text_skip(&line, "package:") && sm_text_next_word(&line, name)) {
            *uid = sm_scan_count_after(line, "uid:");
            return true;
        }
    }
    return false;
}
