#include "agent/logs/pattern.h"

#include <ctype.h>

enum { STEPS_MAX = 1000, DEPTH_MAX = 30, UNBOUNDED = -1, LAST_CHARACTER = 0x10ffff };

struct compiler {
    struct sm_pattern *pattern;
    struct sm_text rest;
    int depth;
    const char *problem;
};

static void compile_choice(struct compiler *compiler);

static bool next_is(struct compiler *compiler, const char *text)
{
    return sm_text_skip(&compiler->rest, text);
}

static int step_count(const struct compiler *compiler)
{
    return (int)compiler->pattern->steps.count;
}

static void insert(struct compiler *compiler, int at, struct sm_pattern_step step)
{
    __typeof__(compiler->pattern->steps) *steps = &compiler->pattern->steps;
    sm_vector_push(steps, step);
    memmove(steps->items + at + 1, steps->items + at, (steps->count - 1 - at) * sizeof step);
    steps->items[at] = step;
    if (steps->count > STEPS_MAX)
        compiler->problem = "it is too long";
}

static void append(struct compiler *compiler, enum sm_pattern_step_kind kind, int target, int other)
{
    insert(compiler, step_count(compiler), (struct sm_pattern_step){kind, target, other});
}

static void add_range(struct compiler *compiler, uint32_t first, uint32_t last)
{
    sm_vector_push(&compiler->pattern->ranges, (struct sm_pattern_range){first, last});
}

/* Takes \d, \w, \s or one of their opposites. */
static bool take_class(struct compiler *compiler)
{
    static const char letters[] = "dws";
    static const char *const bounds[] = {"09", "09AZ__az", "\t\r  "};
    struct sm_text rest = compiler->rest;
    const char *letter = NULL;
    if (sm_text_skip(&rest, "\\") && rest.len)
        letter = memchr(letters, tolower((unsigned char)rest.data[0]), SM_COUNT(bounds));
    if (!letter)
        return false;
    bool opposite = *letter != rest.data[0];
    uint32_t next = 0;
    for (const char *pair = bounds[letter - letters]; *pair; next = pair[1] + 1U, pair += 2)
        add_range(compiler, opposite ? next : (uint32_t)pair[0], opposite ? pair[0] - 1 : pair[1]);
    if (opposite)
        add_range(compiler, next, LAST_CHARACTER);
    compiler->rest = sm_text_from(rest, 1);
    return true;
}

static uint32_t take_character(struct compiler *compiler)
{
    bool escaped = next_is(compiler, "\\");
    if (!compiler->rest.len) {
        compiler->problem = "it ends too soon";
        return 0;
    }
    uint32_t code = sm_text_next_char(&compiler->rest);
    if (escaped && (code == 't' || code == 'n'))
        return code == 't' ? '\t' : '\n';
    if (escaped && code < 0x80 && isalnum((int)code))
        compiler->problem = "the escapes are \\d, \\w, \\s, \\b, \\t and \\n";
    return code;
}

static void take_set(struct compiler *compiler)
{
    do {
        if (sm_text_starts(compiler->rest, "[:"))
            compiler->problem = "write \\d, \\w or \\s for a class";
        if (take_class(compiler))
            continue;
        uint32_t first = take_character(compiler);
        bool spans = !sm_text_starts(compiler->rest, "-]") && next_is(compiler, "-");
        add_range(compiler, first, spans ? take_character(compiler) : first);
    } while (!compiler->problem && !next_is(compiler, "]"));
}

static void compile_character(struct compiler *compiler)
{
    int first_range = (int)compiler->pattern->ranges.count;
    bool negated = false;
    if (next_is(compiler, ".")) {
        negated = true;
        add_range(compiler, '\n', '\n');
    } else if (next_is(compiler, "[")) {
        negated = next_is(compiler, "^");
        take_set(compiler);
    } else if (!take_class(compiler)) {
        uint32_t code = take_character(compiler);
        add_range(compiler, code, code);
    }
    append(compiler, negated ? SM_STEP_OTHER_CHARACTER : SM_STEP_CHARACTER, first_range,
           (int)compiler->pattern->ranges.count - first_range);
}

static void compile_group(struct compiler *compiler)
{
    bool captures = !next_is(compiler, "?:") && !compiler->pattern->has_group;
    compiler->pattern->has_group |= captures;
    if (sm_text_starts(compiler->rest, "?"))
        compiler->problem = "look-around and named groups are not supported; use a plain group";
    if (++compiler->depth > DEPTH_MAX)
        compiler->problem = "its groups are nested too deeply";
    if (captures)
        append(compiler, SM_STEP_GROUP_START, 0, 0);
    compile_choice(compiler);
    if (captures)
        append(compiler, SM_STEP_GROUP_END, 0, 0);
    compiler->depth--;
    if (!compiler->problem && !next_is(compiler, ")"))
        compiler->problem = "a ')' is missing";
}

static void compile_atom(struct compiler *compiler)
{
    if (next_is(compiler, "("))
        compile_group(compiler);
    else if (next_is(compiler, "^"))
        append(compiler, SM_STEP_LINE_START, 0, 0);
    else if (next_is(compiler, "$"))
        append(compiler, SM_STEP_LINE_END, 0, 0);
    else if (next_is(compiler, "\\b"))
        append(compiler, SM_STEP_WORD_EDGE, 0, 0);
    else if (strchr("*+?", compiler->rest.data[0]))
        compiler->problem = "a repeat follows nothing; put \\ before a *, + or ? that is text";
    else
        compile_character(compiler);
}

/* A '{' that begins no count is text. */
static bool take_repeat(struct compiler *compiler, int64_t *least, int64_t *most)
{
    *least = sm_text_starts(compiler->rest, "+");
    *most = sm_text_starts(compiler->rest, "?") ? 1 : UNBOUNDED;
    if (next_is(compiler, "*") || next_is(compiler, "+") || next_is(compiler, "?"))
        return true;
    struct sm_text rest = compiler->rest;
    if (!sm_text_skip(&rest, "{") || !sm_text_next_int(&rest, least))
        return false;
    if (sm_text_skip(&rest, ","))
        sm_text_next_int(&rest, most);
    else
        *most = *least;
    if (!sm_text_skip(&rest, "}"))
        return false;
    if (*least < 0 || *least > STEPS_MAX || *most > STEPS_MAX ||
        (*most != UNBOUNDED && *most < *least)) {
        compiler->problem = "a count between braces is out of range";
        return false;
    }
    compiler->rest = rest;
    return true;
}

/* Jumps are relative, so the atom's steps, which are the last, can be copied as they are. */
static void repeat(struct compiler *compiler, int start, int64_t least, int64_t most, bool lazy)
{
    int len = step_count(compiler) - start;
    struct sm_pattern_step *atom = sm_alloc((size_t)len, sizeof *atom);
    for (int i = 0; i < len; i++)
        atom[i] = compiler->pattern->steps.items[start + i];
    compiler->pattern->steps.count = (size_t)start;
    int64_t copies = most == UNBOUNDED ? least + 1 : most;
    for (int64_t copy = 0; copy < copies && !compiler->problem; copy++) {
        int past = (int)(copies - copy) * (len + 1) + (most == UNBOUNDED);
        if (copy >= least)
            append(compiler, SM_STEP_FORK, lazy ? past : 1, lazy ? 1 : past);
        for (int i = 0; i < len; i++)
            insert(compiler, step_count(compiler), atom[i]);
    }
    if (most == UNBOUNDED)
        append(compiler, SM_STEP_JUMP, -len - 1, 0);
    free(atom);
}

static void compile_choice(struct compiler *compiler)
{
    int start = step_count(compiler);
    while (!compiler->problem && compiler->rest.len && !strchr("|)", compiler->rest.data[0])) {
        int atom = step_count(compiler);
        int64_t least, most;
        compile_atom(compiler);
        if (take_repeat(compiler, &least, &most))
            repeat(compiler, atom, least, most, next_is(compiler, "?"));
    }
    if (compiler->problem || !next_is(compiler, "|"))
        return;
    int past_jump = step_count(compiler) - start + 2;
    insert(compiler, start, (struct sm_pattern_step){SM_STEP_FORK, 1, past_jump});
    int jump = step_count(compiler);
    append(compiler, SM_STEP_JUMP, 0, 0);
    compile_choice(compiler);
    compiler->pattern->steps.items[jump].target = step_count(compiler) - jump;
}

bool sm_pattern_init(struct sm_pattern *pattern, const char *source, struct sm_error *err)
{
    *pattern = (struct sm_pattern){0};
    struct compiler compiler = {pattern, sm_text_of(source)};
    pattern->caseless = next_is(&compiler, "(?i)");
    if (!compiler.rest.len)
        compiler.problem = "it is empty";
    compile_choice(&compiler);
    if (!compiler.problem && !compiler.rest.len)
        return true;
    sm_pattern_destroy(pattern);
    return sm_fail_input(err, "Cannot use the regular expression '%.300s': %s.", source,
                         compiler.problem ? compiler.problem : "a '(' is missing");
}

void sm_pattern_destroy(struct sm_pattern *pattern)
{
    sm_vector_destroy(&pattern->steps);
    sm_vector_destroy(&pattern->ranges);
}
