#include "web/tabs.h"

#define FIRST_TAB_PATIENCE (10 * SM_SECOND)

static bool call_on_tab(struct sm_link *link, const char *method, const char *id, yajl_val *result,
                        struct sm_error *err)
{
    struct sm_buffer params = {0};
    sm_buffer_puts(&params, "{\"flatten\":true");
    sm_json_string(&params, "targetId", id);
    sm_json_close(&params, '}');
    bool ok = sm_link_call(link, SM_TO_BROWSER, method, sm_buffer_str(&params), result, err);
    sm_buffer_destroy(&params);
    return ok;
}

static bool attach(struct sm_tabs *tabs, struct sm_link *link, const char *id, struct sm_error *err)
{
    sm_text_copy(sm_text_of(id), tabs->current, sizeof tabs->current);
    link->session[0] = 0;
    yajl_val result = NULL;
    bool ok = call_on_tab(link, "Target.attachToTarget", tabs->current, &result, err);
    sm_text_copy(sm_text_of(sm_json_string_at(result, "sessionId")), link->session,
                 sizeof link->session);
    yajl_tree_free(result);
    return ok;
}

static bool is_page(yajl_val info)
{
    return (sm_json_is_at(info, "type", "page") || sm_json_is_at(info, "type", "webview")) &&
           !sm_json_at(info, "subtype") &&
           !sm_text_starts(sm_text_of(sm_json_string_at(info, "url")), "devtools:");
}

static bool is_blank(const char *url)
{
    return !*url || sm_text_starts(sm_text_of(url), "about:") ||
           sm_text_starts(sm_text_of(url), "chrome");
}

/* The first that shows something, else the first; NULL if there is none. */
static yajl_val choose(struct sm_json_array listed, const char *match)
{
    yajl_val blank = NULL;
    SM_EACH (info, &listed) {
        const char *url = sm_json_string_at(*info, "url");
        if (!is_page(*info) ||
            (match && !strstr(url, match) && !strstr(sm_json_string_at(*info, "title"), match)))
            continue;
        if (!is_blank(url))
            return *info;
        blank = blank ? blank : *info;
    }
    return blank;
}

/* Leaves `id` empty if there is none. Only the list over HTTP is in the order of last use. */
static bool find(struct sm_link *link, const struct sm_endpoint *endpoint, const char *match,
                 char id[64], struct sm_error *err)
{
    yajl_val list = endpoint ? sm_endpoint_get(endpoint, "/json/list", err) : NULL;
    bool over_http = list != NULL;
    if (!over_http && !sm_link_call(link, SM_TO_BROWSER, "Target.getTargets", "{}", &list, err))
        return false;
    yajl_val info = choose(sm_json_array_at(list, over_http ? "" : "targetInfos"), match);
    sm_text_copy(sm_text_of(sm_json_string_at(info, over_http ? "id" : "targetId")), id, 64);
    yajl_tree_free(list);
    return true;
}

bool sm_tabs_take(struct sm_tabs *tabs, struct sm_link *link, const struct sm_endpoint *endpoint,
                  const char *match, struct sm_error *err)
{
    char id[64];
    /* A browser that has just started may not have its window yet. */
    int64_t deadline = sm_after(endpoint ? 0 : FIRST_TAB_PATIENCE);
    do {
        if (!find(link, endpoint, match, id, err))
            return false;
    } while (!*id && sm_now() < deadline && sm_sleep_until(sm_after(20 * SM_MS)));
    if (*id)
        return attach(tabs, link, id, err);
    return match ? sm_fail(err, "No tab has \"%s\" in its URL or title. Open it, or change --tab.",
                           match)
                 : sm_fail(err, "The browser has no page open. Open one, or give its URL.");
}

bool sm_tabs_open(struct sm_tabs *tabs, struct sm_link *link, const struct sm_endpoint *endpoint,
                  struct sm_error *err)
{
    yajl_val made = NULL;
    if (!sm_link_call(link, SM_TO_BROWSER, "Target.createTarget", "{\"url\":\"about:blank\"}",
                      &made, err))
        return link->is_phone && sm_tabs_take(tabs, link, endpoint, NULL, err);
    tabs->is_ours = true;
    bool ok = attach(tabs, link, sm_json_string_at(made, "targetId"), err) &&
              sm_link_call(link, SM_TO_PAGE, "Page.bringToFront", "{}", NULL, err);
    yajl_tree_free(made);
    return ok;
}

bool sm_tabs_follow(struct sm_tabs *tabs, struct sm_link *link, struct sm_error *err)
{
    /* The tabs that are there already are announced before the answer. */
    tabs->following = sm_link_call(link, SM_TO_BROWSER, "Target.setDiscoverTargets",
                                   "{\"discover\":true}", NULL, err);
    return tabs->following;
}

static struct sm_tab *known_tab(struct sm_tabs *tabs, const char *id)
{
    SM_EACH (tab, &tabs->known)
        if (strcmp(tab->id, id) == 0)
            return tab;
    return NULL;
}

static void want(struct sm_tabs *tabs, const char *id, bool replaces_unused)
{
    sm_text_copy(sm_text_of(id), tabs->wanted, sizeof tabs->wanted);
    tabs->wanted_at = replaces_unused && !tabs->saw_use ? 0 : sm_now();
    tabs->saw_use = true;
}

static void on_tab_info(struct sm_tabs *tabs, yajl_val info)
{
    const char *id = sm_json_string_at(info, "targetId");
    const char *url = sm_json_string_at(info, "url");
    const char *opener = sm_json_string_at(info, "openerId");
    struct sm_tab *tab = known_tab(tabs, id);
    if (!tab) {
        sm_vector_push(&tabs->known,
                       (struct sm_tab){sm_strdup(id), sm_strdup(url), sm_strdup(opener)});
        if (tabs->following)
            want(tabs, id, !*opener);
    } else if (strcmp(tab->url, url) != 0) {
        free(tab->url);
        tab->url = sm_strdup(url);
        if (tabs->following && !tabs->saw_use && strcmp(id, tabs->current) != 0)
            want(tabs, id, true);
        tabs->saw_use |= tabs->following;
    }
}

static void on_detached(struct sm_tabs *tabs, struct sm_link *link)
{
    link->session[0] = 0;
    const struct sm_tab *tab = known_tab(tabs, tabs->current);
    if (!tabs->may_close)
        sm_link_fail(link, "The tab was closed, and its trace went with it. Keep it open until "
                           "silkmeter has finished.");
    else if (tab && *tab->opener && !*tabs->wanted)
        want(tabs, tab->opener, false);
}

void sm_tabs_event(struct sm_tabs *tabs, struct sm_link *link, const char *method, yajl_val params)
{
    yajl_val info = sm_json_at(params, "targetInfo");
    if ((strcmp(method, "Target.targetCreated") == 0 ||
         strcmp(method, "Target.targetInfoChanged") == 0) &&
        is_page(info))
        on_tab_info(tabs, info);
    else if (strcmp(method, "Target.detachedFromTarget") == 0 &&
             sm_json_is_at(params, "sessionId", link->session))
        on_detached(tabs, link);
}

bool sm_tabs_move(struct sm_tabs *tabs, struct sm_link *link, struct sm_error *err)
{
    char id[sizeof tabs->wanted];
    memcpy(id, tabs->wanted, sizeof id);
    tabs->wanted[0] = 0;
    return attach(tabs, link, id, err);
}

void sm_tabs_destroy(struct sm_tabs *tabs, struct sm_link *link)
{
    struct sm_error ignored;
    if (tabs->is_ours)
        call_on_tab(link, "Target.closeTarget", tabs->current, NULL, &ignored);
    SM_EACH (tab, &tabs->known) {
        free(tab->id);
        free(tab->url);
        free(tab->opener);
    }
    sm_vector_destroy(&tabs->known);
    *tabs = (struct sm_tabs){0};
}
