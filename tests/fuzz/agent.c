/* What the binder driver and the log send, and the patterns that users give for the log. */
#include "agent/binder/wire.h"
#include "agent/logs/reader.h"
#include "agent/logs/rules.h"
#include "targets.h"

void fuzz_binder(struct sm_text input)
{
    for (size_t word = 4; word <= 8; word += 4) {
        sm_wire_outcome(input, word, &(struct sm_wire_reply){0});
        struct sm_text offsets = {input.data, SM_MIN(input.len, word)};
        sm_wire_handle(sm_text_from(input, word), offsets, word, &(uint32_t){0});
    }
}

/* The first line is a pattern, to be found in the rest. */
static void match(struct sm_text input)
{
    struct sm_text first = input;
    sm_text_next_line(&input, &first);
    char *source = sm_text_dup(first);
    struct sm_pattern pattern;
    struct sm_error err;
    struct sm_text found;
    if (sm_pattern_init(&pattern, source, &err)) {
        fuzz_require(!sm_pattern_find(&pattern, input, &found) || found.len <= input.len);
        sm_pattern_destroy(&pattern);
    }
    free(source);
}

/* The input is also a packet of the log, and a message under the markers' tag. */
void fuzz_logs(struct sm_text input)
{
    struct sm_agent_options options = {
        .log_metrics = {(const char *[]){"took_ms=took ([-+.e0-9]+)"}, 1, 1},
        .log_scenes = {(const char *[]){"enter (\\w*)"}, 1, 1}};
    struct sm_log_rules rules = {0};
    struct sm_error err;
    fuzz_require(sm_log_rules_init(&rules, &options, &err));
    struct sm_buffer lines = {0};
    struct sm_log_entry entry;
    if (sm_log_entry_parse(input, &entry)) {
        entry.line.time = 1;
        sm_log_rules_apply(&rules, &entry.line, &lines);
    }
    struct sm_log_line marker = {.time = 1, .tag = sm_text_of(SM_MARKER_TAG), .message = input};
    sm_log_rules_apply(&rules, &marker, &lines);
    fuzz_require_records(sm_buffer_text(&lines));
    sm_buffer_destroy(&lines);
    sm_log_rules_destroy(&rules);
    match(input);
}
