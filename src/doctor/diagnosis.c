#include "doctor/diagnosis.h"

#include "base/escape.h"
#include "base/json_writer.h"
#include "base/wrap.h"

enum { DETAIL_COLUMN = 26 };

void sm_diagnosis_add(struct sm_diagnosis *diagnosis, enum sm_section section, const char *name,
                      enum sm_check_result result, const char *format, ...)
{
    struct sm_buffer detail = {0};
    va_list args;
    va_start(args, format);
    sm_buffer_vprintf(&detail, format, args);
    va_end(args);
    sm_vector_push(&diagnosis->checks,
                   (struct sm_check){section, name, result, sm_buffer_take(&detail)});
}

/* A row without a name continues the one above. */
static void put_row(struct sm_buffer *out, const char *mark, const char *name, const char *detail)
{
    struct sm_buffer safe = {0};
    for (struct sm_text word, rest = sm_text_of(detail); sm_text_next_word(&rest, &word);) {
        sm_escape_terminal(&safe, word);
        sm_buffer_char(&safe, ' ');
    }
    size_t start = out->len;
    sm_buffer_printf(out, "  %-7s %s", mark, name);
    sm_wrap(out, sm_buffer_text(&safe), out->len - start, DETAIL_COLUMN);
    sm_buffer_destroy(&safe);
}

static void put_section(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                        enum sm_section section)
{
    static const char *const titles[] = {"This computer", "Phone", "Do independent sources agree?"};
    static const char *const marks[] = {"ok", "no", "skipped"};
    bool titled = false;
    SM_EACH (check, &diagnosis->checks) {
        if (check->section != section)
            continue;
        if (!titled)
            sm_buffer_printf(out, "%s%s\n", out->len ? "\n" : "", titles[section]);
        titled = true;
        put_row(out, marks[check->result], check->name, check->detail);
    }
}

static bool share_row(const struct sm_supply *a, const struct sm_supply *b)
{
    return strcmp(a->source, b->source) == 0 &&
           sm_text_is(sm_text_of(a->missing), sm_text_of(b->missing).data);
}

/* A peak or a rate stands and falls with its metric, so the text does not name it. */
static bool is_derived(const struct sm_metric *metric)
{
    struct sm_text key = sm_text_of(metric->key);
    return sm_text_ends(key, "_max") || sm_text_ends(key, "_per_10min");
}

static void put_supply(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                       const struct sm_supply *first)
{
    struct sm_buffer keys = {0};
    SM_EACH (supply, &diagnosis->supplies) {
        if (!share_row(supply, first) || is_derived(supply->metric))
            continue;
        if (supply < first)
            return;
        sm_buffer_printf(&keys, "%s%s", keys.len ? ", " : "", supply->metric->key);
    }
    put_row(out, first->missing ? "no" : "ok", first->source, sm_buffer_str(&keys));
    struct sm_buffer how = {0};
    sm_buffer_printf(&how, "%s%s", first->missing ? "Why: " : "From: ",
                     first->missing ? first->missing : first->route);
    if (first->interval_ms)
        sm_buffer_printf(&how, "; every %g s", (double)first->interval_ms / 1000);
    if (first->cost_us)
        sm_buffer_printf(&how, "; %.1f ms a reading", (double)first->cost_us / 1000);
    put_row(out, "", "", sm_buffer_str(&how));
    sm_buffer_destroy(&how);
    sm_buffer_destroy(&keys);
}

void sm_diagnosis_text(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                       enum sm_section first)
{
    for (enum sm_section section = first; section < SM_SECTION_CROSS_CHECKS; section++)
        put_section(out, diagnosis, section);
    if (diagnosis->supplies.count)
        sm_buffer_puts(out, "\nMetrics\n");
    SM_EACH (supply, &diagnosis->supplies)
        if (!is_derived(supply->metric))
            put_supply(out, diagnosis, supply);
    put_section(out, diagnosis, SM_SECTION_CROSS_CHECKS);
}

static void put_checks_json(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                            enum sm_section first)
{
    static const char *const results[] = {"ok", "failed", "skipped"};
    sm_json_open(out, "checks", '{');
    SM_EACH (check, &diagnosis->checks) {
        if (check->section < first)
            continue;
        sm_json_open(out, check->name, '{');
        sm_json_string(out, "result", results[check->result]);
        sm_json_string(out, "detail", check->detail);
        sm_json_close(out, '}');
    }
    sm_json_close(out, '}');
}

void sm_diagnosis_json(struct sm_buffer *out, const struct sm_diagnosis *diagnosis,
                       enum sm_section first)
{
    sm_json_open(out, NULL, '{');
    sm_json_string(out, "version", SM_VERSION);
    put_checks_json(out, diagnosis, first);
    sm_json_open(out, "metrics", '{');
    SM_EACH (supply, &diagnosis->supplies) {
        if (supply->missing)
            continue;
        sm_json_open(out, supply->metric->key, '{');
        sm_json_string(out, "source", supply->source);
        sm_json_string(out, "route", supply->route);
        if (supply->interval_ms)
            sm_json_int(out, "interval_ms", supply->interval_ms);
        if (supply->cost_us)
            sm_json_number(out, "cost_ms", (double)supply->cost_us / 1000);
        sm_json_close(out, '}');
    }
    sm_json_close(out, '}');
    sm_json_open(out, "missing", '{');
    SM_EACH (supply, &diagnosis->supplies)
        if (supply->missing)
            sm_json_string(out, supply->metric->key, supply->missing);
    sm_json_close(out, '}');
    sm_json_close(out, '}');
    sm_buffer_char(out, '\n');
}

void sm_diagnosis_destroy(struct sm_diagnosis *diagnosis)
{
    SM_EACH (check, &diagnosis->checks)
        free(check->detail);
    SM_EACH (supply, &diagnosis->supplies) {
        free(supply->route);
        free(supply->missing);
    }
    sm_vector_destroy(&diagnosis->checks);
    sm_vector_destroy(&diagnosis->supplies);
}
