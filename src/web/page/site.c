#include "web/page/site.h"

#include "web/url.h"

static const char *first_opened(const struct sm_steps *steps)
{
    SM_EACH (step, steps)
        if (step->kind == SM_STEP_OPEN)
            return step->text;
    return NULL;
}

const char *sm_scenario_first_url(const struct sm_scenario *scenario)
{
    const char *url = scenario->url ? scenario->url : first_opened(&scenario->steps);
    return url ? url : first_opened(&scenario->setup);
}

void sm_scenario_secrets(const struct sm_scenario *scenario, struct sm_secrets *secrets)
{
    SM_EACH (secret, &scenario->secrets)
        sm_secrets_add(secrets, sm_text_of(*secret));
    SM_EACH (cookie, &scenario->page.cookies)
        sm_secrets_add(secrets, sm_text_of(cookie->value));
    SM_EACH (header, &scenario->page.headers) {
        sm_secrets_add(secrets, sm_text_of(header->value));
        /* The token of "Bearer TOKEN" can turn up by itself. */
        const char *last_word = strrchr(header->value, ' ');
        if (last_word)
            sm_secrets_add(secrets, sm_text_of(last_word + 1));
    }
    const char *typed = sm_scenario_first_url(scenario);
    struct sm_url url;
    if (typed && sm_url_parse(typed, &url)) {
        sm_text_cut(url.credentials, ":", NULL, &url.credentials);
        sm_secrets_add(secrets, url.credentials);
    }
}

bool sm_site_init(struct sm_site *site, const struct sm_scenario *scenario, bool gets_events,
                  struct sm_error *err)
{
    *site = (struct sm_site){&scenario->page};
    if (!scenario->page.cookies.count && !scenario->page.headers.count)
        return true;
    if (scenario->page.headers.count && !gets_events)
        return sm_fail_input(err, "Through a WebDriver, headers would also go to every third party "
                                  "that the page uses. Use cookies, set-up steps or --cdp.");
    const char *typed = sm_scenario_first_url(scenario);
    char *url = typed ? sm_url_of_page(typed) : NULL;
    site->origin = url ? sm_url_origin(url) : NULL;
    free(url);
    return site->origin || sm_fail_input(err, "Cookies and headers are for the site of the page. "
                                              "Give its http:// or https:// URL.");
}

void sm_site_destroy(struct sm_site *site)
{
    free(site->origin);
    site->origin = NULL;
}

/* Naming no domain makes it a cookie of that one host. */
static const char *cookie_params(const struct sm_site *site, const struct sm_setting *cookie,
                                 struct sm_buffer *out)
{
    out->len = 0;
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "name", cookie->name);
    sm_json_string(out, "value", cookie->value);
    sm_json_string(out, "url", site->origin);
    sm_json_string(out, "path", "/");
    sm_json_close(out, '}');
    return sm_buffer_str(out);
}

bool sm_site_apply(const struct sm_site *site, struct sm_page *page, struct sm_error *err)
{
    struct sm_buffer params = {0};
    bool ok = true;
    SM_EACH (cookie, &site->settings->cookies)
        if (ok && !(ok = sm_page_call(page, "Network.setCookie",
                                      cookie_params(site, cookie, &params), NULL, err)))
            sm_fail(err, "Cannot set the cookie %s. %s", cookie->name, err->text);
    /* DevTools' own extra headers go with every request, so the site's are caught one by one. */
    if (ok && site->settings->headers.count) {
        char *pattern = sm_format("%s/*", site->origin);
        params.len = 0;
        sm_buffer_puts(&params, "{\"patterns\":[{");
        sm_json_string(&params, "urlPattern", pattern);
        sm_buffer_puts(&params, "}]}");
        ok = sm_page_call(page, "Fetch.enable", sm_buffer_str(&params), NULL, err);
        free(pattern);
    }
    sm_buffer_destroy(&params);
    return ok;
}

static void write_header(struct sm_buffer *out, const char *name, const char *value)
{
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "name", name);
    sm_json_string(out, "value", value);
    sm_json_close(out, '}');
}

/* The browser adds the referrer by itself. Given one, it would no longer shorten it for a redirect
 * to another site. */
static bool is_left_out(const struct sm_site *site, const char *name)
{
    if (sm_text_is_caseless(sm_text_of(name), "Referer"))
        return true;
    SM_EACH (header, &site->settings->headers)
        if (sm_text_is_caseless(sm_text_of(name), header->name))
            return true;
    return false;
}

/* The browser does not carry these headers over to a redirect, which is caught anew. */
void sm_site_event(const struct sm_site *site, struct sm_link *link, const char *method,
                   yajl_val params)
{
    if (strcmp(method, "Fetch.requestPaused") != 0)
        return;
    struct sm_buffer answer = {0};
    sm_json_open(&answer, NULL, '{');
    sm_json_string(&answer, "requestId", sm_json_string_at(params, "requestId"));
    sm_json_open(&answer, "headers", '[');
    yajl_val own = sm_json_at(params, "request.headers");
    for (size_t i = 0; YAJL_IS_OBJECT(own) && i < own->u.object.len; i++)
        if (!is_left_out(site, own->u.object.keys[i]))
            write_header(&answer, own->u.object.keys[i],
                         sm_json_string_at(own->u.object.values[i], ""));
    SM_EACH (header, &site->settings->headers)
        write_header(&answer, header->name, header->value);
    sm_buffer_puts(&answer, "]}");
    link->post(link, SM_TO_PAGE, "Fetch.continueRequest", sm_buffer_str(&answer), NULL, 0);
    sm_buffer_destroy(&answer);
}

void sm_site_remove_cookies(const struct sm_site *site, struct sm_link *link)
{
    struct sm_buffer params = {0};
    struct sm_error ignored;
    SM_EACH (cookie, &site->settings->cookies)
        sm_link_call(link, SM_TO_PAGE, "Network.deleteCookies",
                     cookie_params(site, cookie, &params), NULL, &ignored);
    sm_buffer_destroy(&params);
}
