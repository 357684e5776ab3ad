#include "android/driver.h"
#include "base/nearest.h"
#include "cli/browser_options.h"
#include "cli/gate.h"
#include "cli/output.h"
#include "cli/phone.h"
#include "os/interrupt.h"
#include "suite/lanes.h"
#include "suite/suite.h"

struct session {
    struct sm_suite suite;
    struct sm_output output;
    struct sm_web_options browser;
    SM_VECTOR(struct sm_lane) lanes; /* the phones', then the browsers' */
    size_t phone_lanes;
};

static bool keep_named(struct sm_suite *suite, struct sm_words names, struct sm_error *err)
{
    SM_EACH (name, &names) {
        struct sm_nearest nearest = {.typed = *name};
        bool found = false;
        SM_EACH (scenario, &suite->scenarios) {
            found |= strcmp(scenario->name, *name) == 0;
            sm_nearest_offer(&nearest, scenario->name);
        }
        if (!found)
            return sm_fail_input(err, "The suite has no scenario '%s'. Did you mean '%s'?", *name,
                                 nearest.best);
    }
    for (size_t i = suite->scenarios.count; names.count && i-- > 0;) {
        bool named = false;
        SM_EACH (name, &names)
            named |= strcmp(suite->scenarios.items[i].name, *name) == 0;
        if (!named)
            sm_suite_remove(suite, i);
    }
    return true;
}

static bool keep_shard(struct sm_suite *suite, const char *shard, struct sm_error *err)
{
    struct sm_text left;
    struct sm_text right;
    int64_t number;
    int64_t total;
    if (!sm_text_cut(sm_text_of(shard), "/", &left, &right) || !sm_text_to_int(left, &number) ||
        !sm_text_to_int(right, &total) || number < 1 || number > total)
        return sm_fail_input(err, "--shard takes I/N, with I from 1 to N, such as 2/3; not '%s'.",
                             shard);
    for (size_t i = suite->scenarios.count; i-- > 0;)
        if ((int64_t)i % total != number - 1)
            sm_suite_remove(suite, i);
    return true;
}

static size_t count_scenarios(const struct sm_suite *suite, bool apps)
{
    size_t count = 0;
    SM_EACH (scenario, &suite->scenarios)
        count += (scenario->package != NULL) == apps;
    return count;
}

/* In turn, not to whichever is free, so that a scenario meets the same phone every night. */
static void deal(struct session *session, bool apps, size_t first_lane, bool to_each)
{
    size_t lanes = session->lanes.count - first_lane;
    size_t turn = 0;
    SM_EACH (scenario, &session->suite.scenarios) {
        if ((scenario->package != NULL) != apps)
            continue;
        for (size_t i = 0; i < lanes; i++)
            if (to_each || i == turn % lanes)
                sm_vector_push(&session->lanes.items[first_lane + i].scenarios, scenario);
        turn++;
    }
}

static void add_phone_lanes(struct session *session, const struct sm_args *args)
{
    struct sm_devices phones = {0};
    struct sm_error err;
    if (sm_phones_open(args, &phones, &err)) {
        SM_EACH (phone, &phones)
            sm_vector_push(&session->lanes, (struct sm_lane){sm_android_driver_new(phone)});
        deal(session, true, 0, sm_args_has(args, "each"));
    } else {
        sm_say("%s", err.text);
        SM_EACH (scenario, &session->suite.scenarios)
            if (scenario->package)
                sm_scenario_write_failure(scenario, &session->output.writer, err.text);
    }
    session->phone_lanes = session->lanes.count;
    sm_vector_destroy(&phones);
}

static bool run_lanes(struct session *session, const struct sm_args *args, struct sm_error *err)
{
    if (count_scenarios(&session->suite, true))
        add_phone_lanes(session, args);
    size_t pages = count_scenarios(&session->suite, false);
    for (size_t i = 0; i < SM_MIN(pages, (size_t)sm_args_int(args, "jobs", 1)); i++)
        sm_vector_push(&session->lanes, (struct sm_lane){sm_web_driver_new(&session->browser)});
    deal(session, false, session->phone_lanes, false);

    /* A browser on this machine waits for the phones, whose commands would disturb it. */
    size_t first = session->browser.webdriver_url ? session->lanes.count : session->phone_lanes;
    struct sm_writer *writer = &session->output.writer;
    bool ok =
        sm_lanes_run(session->lanes.items, first, writer, err) &&
        (first == session->lanes.count ||
         sm_lanes_run(session->lanes.items + first, session->lanes.count - first, writer, err));
    for (size_t i = 0; i < session->lanes.count; i++) {
        (i < session->phone_lanes ? sm_android_driver_free
                                  : sm_web_driver_free)(session->lanes.items[i].driver);
        sm_vector_destroy(&session->lanes.items[i].scenarios);
    }
    sm_vector_destroy(&session->lanes);
    return ok && (!sm_interrupted() || sm_fail(err, "The suite was stopped before its end."));
}

static bool judge(const struct sm_output *output, const struct sm_summary *summary,
                  const char *failure, struct sm_error *err)
{
    const struct session *session = SM_CONTAINER(output, struct session, output);
    struct sm_findings findings = {0};
    sm_budget_check(&findings, &session->suite.limits, summary);
    SM_EACH (group, &summary->groups) {
        bool mentioned = false;
        SM_EACH (finding, &findings)
            mentioned |= sm_text_starts(sm_text_of(finding->scenario), group->title);
        if (!mentioned)
            sm_findings_add(&findings, group->title, NULL, "run", SM_PASSED,
                            "measured; it has no budget");
    }
    bool ok = sm_gate_conclude(output->args, summary, &findings, true, failure, err);
    sm_findings_destroy(&findings);
    return ok;
}

static bool prepare(struct session *session, const struct sm_args *args, struct sm_error *err)
{
    if (!sm_suite_load(&session->suite, args->operands.items[0], err) ||
        !sm_browser_options_read(args, &session->browser, err))
        return false;
    /* Beside app scenarios, -s names their phones and pages use a browser of their own. */
    if (count_scenarios(&session->suite, true))
        session->browser.on_phone = false;
    if (sm_args_int(args, "jobs", 1) > 1 &&
        (!session->browser.webdriver_url || session->browser.keep_trace))
        return sm_fail_input(
            err, "--jobs is for sessions on a grid (--webdriver), without --keep-trace: two "
                 "browsers on one machine would disturb each other.");
    SM_EACH (scenario, &session->suite.scenarios)
        scenario->repeats = (int)sm_args_int(args, "repeat", scenario->repeats);
    return keep_named(&session->suite, sm_args_all(args, "only"), err) &&
           keep_shard(&session->suite, sm_args_text(args, "shard", "1/1"), err);
}

static bool run(const struct sm_args *args, struct sm_error *err)
{
    struct session session = {0};
    bool ok = prepare(&session, args, err) &&
              sm_output_open(&session.output, args, args->operands.items[0], err);
    if (ok) {
        session.output.judge = judge;
        if (!session.suite.scenarios.count)
            sm_say("This shard has no scenario.");
        ok = sm_output_finish(&session.output, run_lanes(&session, args, err), err);
    }
    sm_suite_destroy(&session.suite);
    return ok;
}

static const struct sm_option options[] = {
    {"only", 0, SM_OPTION_TEXT, "NAME", "Run just this scenario; may be repeated", .repeats = true},
    {"repeat", 0, SM_OPTION_INT, "N",
     "Measure each scenario this often (default: as the file says)", .min = 1, .max = 1000},
    {"shard", 0, SM_OPTION_TEXT, "I/N", "Run every Nth scenario, starting with the Ith"},
    {"each", 0, SM_OPTION_FLAG, NULL,
     "Run every app scenario on every phone, instead of sharing them out"},
    {"jobs", 0, SM_OPTION_INT, "N",
     "With --webdriver, measure this many pages at once (default: 1)", .min = 1, .max = 64},
    {0},
};

const struct sm_command sm_command_run = {
    .name = "run",
    .operands = "SUITE.yml",
    .summary = "Run scenarios for apps and pages, with budgets",
    .description =
        "A scenario has a \"url\" or a \"package\", and \"steps\" such as \"- wait: 2s\", "
        "\"- scene: list\", \"- scroll: 2000\", \"- launch\", \"- swipe: up\" or "
        "\"- command: maestro test flow.yaml\". Several go under \"scenarios:\", by name. "
        "docs/suite-file.md has every setting.\n\n"
        "-s names the phones for the apps. In a suite of pages alone, it means Chrome on that "
        "phone.\n\n"
        "A scenario that fails does not stop the others. The exit code is 1 if a budget "
        "failed, and 3 if a scenario did.",
    .examples = "silkmeter run suite.yml -o new.silk --junit result.xml\n"
                "silkmeter run suite.yml --shard 1/2 -s PHONE1 -s PHONE2\n",
    .min_operands = 1,
    .max_operands = 1,
    .operands_are_paths = true,
    .options = {options, sm_phones_options, sm_browser_options, sm_gate_options, sm_output_options},
    .run = run,
};
