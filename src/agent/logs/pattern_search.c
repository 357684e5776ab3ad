#include <ctype.h>

#include "agent/logs/pattern.h"

enum { UNSET = -1 };

/* One way through the pattern. */
struct attempt {
    int step, at, group_start, group_end;
};

struct search {
    const struct sm_pattern *pattern;
    struct sm_text line;
    /* A fork that has failed at a place fails there again, which bounds the work. */
    unsigned char *forked;
    SM_VECTOR(struct attempt) untried;
};

static bool in_ranges(const struct sm_pattern *pattern, const struct sm_pattern_step *step,
                      uint32_t code)
{
    bool has_case = pattern->caseless && code < 0x80 && isalpha((int)code);
    uint32_t twin = has_case ? code ^ ('a' ^ 'A') : code;
    for (int i = step->target; i < step->target + step->other; i++) {
        struct sm_pattern_range range = pattern->ranges.items[i];
        if ((code >= range.first && code <= range.last) ||
            (twin >= range.first && twin <= range.last))
            return true;
    }
    return false;
}

static bool take_character(const struct search *search, const struct sm_pattern_step *step,
                           struct attempt *attempt)
{
    struct sm_text rest = sm_text_from(search->line, (size_t)attempt->at);
    if (!rest.len)
        return false;
    uint32_t code = sm_text_next_char(&rest);
    attempt->at = (int)(search->line.len - rest.len);
    return in_ranges(search->pattern, step, code) == (step->kind == SM_STEP_CHARACTER);
}

static bool is_word_at(struct sm_text line, int at)
{
    return at >= 0 && (size_t)at < line.len &&
           (isalnum((unsigned char)line.data[at]) || line.data[at] == '_');
}

static bool fork_once(struct search *search, const struct sm_pattern_step *step,
                      struct attempt *attempt)
{
    size_t bit = (size_t)attempt->at * search->pattern->steps.count + (size_t)attempt->step;
    if (search->forked[bit / 8] >> bit % 8 & 1)
        return false;
    search->forked[bit / 8] |= 1U << bit % 8;
    sm_vector_push(&search->untried, *attempt);
    sm_vector_last(&search->untried).step += step->other;
    return true;
}

static bool take_step(struct search *search, struct attempt *attempt)
{
    const struct sm_pattern_step *step = &search->pattern->steps.items[attempt->step];
    bool holds = step->kind != SM_STEP_FORK || fork_once(search, step, attempt);
    bool jumps = step->kind == SM_STEP_FORK || step->kind == SM_STEP_JUMP;
    attempt->step += jumps ? step->target : 1;
    switch (step->kind) {
    case SM_STEP_CHARACTER:
    case SM_STEP_OTHER_CHARACTER:
        return take_character(search, step, attempt);
    case SM_STEP_GROUP_START:
        attempt->group_start = attempt->at;
        return true;
    case SM_STEP_GROUP_END:
        attempt->group_end = attempt->at;
        return true;
    case SM_STEP_LINE_START:
        return attempt->at == 0;
    case SM_STEP_LINE_END:
        return (size_t)attempt->at == search->line.len;
    case SM_STEP_WORD_EDGE:
        return is_word_at(search->line, attempt->at - 1) != is_word_at(search->line, attempt->at);
    default:
        return holds;
    }
}

static bool match(struct search *search, struct attempt *attempt)
{
    while ((size_t)attempt->step < search->pattern->steps.count) {
        if (take_step(search, attempt))
            continue;
        if (!search->untried.count)
            return false;
        *attempt = search->untried.items[--search->untried.count];
    }
    return true;
}

bool sm_pattern_find(const struct sm_pattern *pattern, struct sm_text line, struct sm_text *out)
{
    struct search search = {pattern, line,
                            sm_alloc((line.len + 1) * pattern->steps.count / 8 + 1, 1)};
    struct attempt attempt = {0};
    bool found = false;
    for (struct sm_text rest = line; !found && rest.len; sm_text_next_char(&rest)) {
        int start = (int)(line.len - rest.len);
        attempt = (struct attempt){0, start, start, UNSET};
        found = match(&search, &attempt);
    }
    sm_vector_destroy(&search.untried);
    free(search.forked);
    int end = pattern->has_group ? attempt.group_end : attempt.at;
    if (!found || end == UNSET)
        return false;
    *out = (struct sm_text){line.data + attempt.group_start, (size_t)(end - attempt.group_start)};
    return true;
}
