#include "base/time.h"
#include "dumps/am_start.h"
#include "dumps/focus.h"
#include "dumps/getprop.h"
#include "dumps/logcat.h"
#include "dumps/package.h"
#include "readings.h"
#include "support.h"

TEST(focus_is_found_in_every_spelling)
{
    assert_reads("focus", "  mFocusedActivity: ActivityRecord{41a3 a.b/.Main}\n",
                 "package=a.b; activity=.Main; user=0");
    assert_reads("focus", "  mCurrentFocus=Window{41a3 a.b/a.b.Main paused=false}\n",
                 "package=a.b; focus_window=a.b/a.b.Main");
    assert_reads("focus", "topResumedActivity=ActivityRecord{d9b u10 a.b/.Main} t57}\n",
                 "package=a.b; activity=.Main; user=10");
    assert_reads("focus",
                 "ACTIVITY MANAGER TOP-RESUMED (dumpsys activity top-resumed)\n"
                 "launchedFromUid=2000 userId=10\nmActivityComponent=a.b/.Main\n",
                 "package=a.b; user=10");
    assert_reads("focus", "  mCurrentFocus=null\n  mFocusedApp=null\n", "package=none");
}

TEST(both_apps_of_a_split_screen_are_in_front)
{
    struct sm_text text = sm_text_of("  topResumedActivity=ActivityRecord{1 u0 a.b/.Main t1}\n"
                                     "  topResumedActivity=ActivityRecord{2 u0 c.d/.Main t2}\n"
                                     "  mLastPausedActivity: ActivityRecord{3 u0 e.f/.Main t3}\n"
                                     "  ResumedActivity: ActivityRecord{2 u0 c.d/.Main t2}\n");
    assert_reads("focus", text.data, "package=c.d");
    assert_true(sm_focus_includes(text, "a.b"));
    assert_false(sm_focus_includes(text, "e.f"));
}

TEST(the_screen_is_off_while_dozing)
{
    assert_int_equal(sm_screen_parse(sm_text_of("  mWakefulness=Dozing\n")), SM_SCREEN_OFF);
    assert_int_equal(sm_screen_parse(sm_text_of("  mIsPowered=true mPowerState=3\n")),
                     SM_SCREEN_ON);
    assert_int_equal(sm_screen_parse(sm_text_of("Can't find service: power\n")), SM_SCREEN_UNKNOWN);
    assert_int_equal(sm_screen_parse(data_file("device-output/focus/a7-vivo-x9-window-full.txt")),
                     SM_SCREEN_ON);
}

TEST(a_property_may_be_empty_or_span_lines)
{
    struct sm_text text = sm_text_of("[a]: []\n[b]: [one\ntwo]\n[c]: [[x]: [y]]\n");
    assert_true(sm_text_is(sm_getprop_find(text, "a"), ""));
    assert_true(sm_text_is(sm_getprop_find(text, "b"), "one\ntwo"));
    assert_true(sm_text_is(sm_getprop_find(text, "c"), "[x]: [y]"));
}

TEST(launches_are_told_apart_even_after_grep)
{
    struct sm_text text =
        sm_text_of("TotalTime: 5\nWaitTime: 6\nTotalTime: 7\nStarting: Intent {}\n");
    struct sm_am_start start;
    assert_true(sm_am_start_next(&text, &start) && start.total_ms == 5 && start.wait_ms == 6);
    assert_true(sm_am_start_next(&text, &start) && start.total_ms == 7);
    assert_false(sm_am_start_next(&text, &start));
}

TEST(every_log_format_gives_the_same_line)
{
    static const struct {
        const char *line;
        int64_t time;
    } formats[] = {
        {"W/My Tag(  179): a: (b): c", SM_ABSENT},
        {"W/My Tag(u0_a12:  179): a: (b): c", SM_ABSENT},
        {"07-01 16:08:51.308 W/My Tag(  179): a: (b): c", SM_ABSENT},
        {"07-01 16:08:51.308   179   180 W My Tag  : a: (b): c", SM_ABSENT},
        {"2024-07-01 16:08:51.308123 +0800 system   179   180 W My Tag: a: (b): c", SM_ABSENT},
        {"   1703830693.372   179   180 W My Tag: a: (b): c", 1703830693372 * SM_MS},
        {"    12.000000345   179   180 W My Tag: a: (b): c", 12 * SM_SECOND + 345},
    };
    struct sm_log_line log;
    for (size_t i = 0; i < SM_COUNT(formats); i++) {
        assert_true(sm_log_line_parse(sm_text_of(formats[i].line), &log));
        assert_true(sm_text_is(log.tag, "My Tag") && sm_text_is(log.message, "a: (b): c"));
        assert_true(log.level == 'W' && log.pid == 179 && log.time == formats[i].time);
    }
    assert_false(sm_log_line_parse(sm_text_of("--------- beginning of main"), &log));
}

static struct sm_log_event event_of(const char *line, enum sm_log_kind kind)
{
    struct sm_log_line log;
    struct sm_log_event event = {0};
    assert_true(sm_log_line_parse(sm_text_of(line), &log) && sm_log_event_parse(&log, &event));
    assert_int_equal(event.kind, kind);
    return event;
}

TEST(a_collection_gives_its_pauses_and_its_length)
{
    struct sm_log_event art =
        event_of("I/a.b(5): Background concurrent copying GC freed 9(1MB) AllocSpace objects, 49% "
                 "free, 3MB/6MB, paused 52us,1.5ms total 1.204s",
                 SM_LOG_GC);
    assert_int_equal(art.duration, 1552 * SM_US);
    assert_int_equal(art.total, 1204 * SM_MS);
    struct sm_log_event dalvik = event_of(
        "D/dalvikvm(5): GC_CONCURRENT freed 2K, 65% free 3K/9K, paused 2ms+3ms, total 30ms",
        SM_LOG_GC);
    assert_int_equal(dalvik.duration, 5 * SM_MS);
    assert_int_equal(dalvik.total, 30 * SM_MS);
}

TEST(crashes_anrs_and_skipped_frames_say_whose_they_are)
{
    assert_int_equal(event_of("E/AndroidRuntime(5): FATAL EXCEPTION: main", SM_LOG_CRASH).pid, 5);
    assert_int_equal(event_of("F/libc(6): Fatal signal 11 (SIGSEGV), code 1", SM_LOG_CRASH).pid, 6);
    assert_true(sm_text_is(
        event_of("E/ActivityManager(1): ANR in a.b (a.b/.M)", SM_LOG_ANR).subject, "a.b"));
    assert_int_equal(
        event_of("I/Choreographer(5): Skipped 31 frames!  The", SM_LOG_SKIPPED_FRAMES).count, 31);
    assert_int_equal(
        event_of("I/ActivityManager(1): Displayed a.b/.M: +1m2s3ms", SM_LOG_DISPLAYED).duration,
        62003 * SM_MS);
}

TEST(a_package_gives_its_installed_version_and_its_launcher)
{
    struct sm_text text = sm_text_of(
        "Activity Resolver Table:\n  Non-Data Actions:\n      android.intent.action.MAIN:\n"
        "        1a a.b/.Tv filter 2b\n          Action: \"android.intent.action.MAIN\"\n"
        "          Category: \"android.intent.category.LEANBACK_LAUNCHER\"\n"
        "        3c a.b/.Main filter 4d\n          Action: \"android.intent.action.MAIN\"\n"
        "          Category: \"android.intent.category.LAUNCHER\"\n"
        "Packages:\n  Package [a.b.c] (1):\n    userId=1\n"
        "  Package [a.b] (5e):\n    userId=10123 gids=[3003]\n    versionCode=7 minSdk=21\n"
        "    versionName=2.0 beta\n"
        "Hidden system packages:\n  Package [a.b] (6f):\n    versionName=1.0\n");
    struct sm_package package;
    assert_true(sm_package_parse(text, "a.b", &package));
    assert_true(package.app_id == 10123 && package.version_code == 7 && !package.shares_uid);
    assert_true(sm_text_is(package.version_name, "2.0 beta"));
    assert_true(sm_text_is(package.launcher, "a.b/.Main"));
    assert_false(sm_package_parse(text, "a", &package));
}

TEST(the_systems_chooser_is_no_launcher)
{
    struct sm_text component;
    assert_true(sm_resolved_activity_parse(sm_text_of("priority=0 match=0x108000\na.b/.Main\n"),
                                           &component));
    assert_true(sm_text_is(component, "a.b/.Main"));
    assert_false(sm_resolved_activity_parse(
        sm_text_of("android/com.android.internal.app.ResolverActivity\n"), &component));
    assert_false(sm_resolved_activity_parse(sm_text_of("No activity found\n"), &component));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(focus_is_found_in_every_spelling),
        cmocka_unit_test(both_apps_of_a_split_screen_are_in_front),
        cmocka_unit_test(the_screen_is_off_while_dozing),
        cmocka_unit_test(a_property_may_be_empty_or_span_lines),
        cmocka_unit_test(launches_are_told_apart_even_after_grep),
        cmocka_unit_test(every_log_format_gives_the_same_line),
        cmocka_unit_test(a_collection_gives_its_pauses_and_its_length),
        cmocka_unit_test(crashes_anrs_and_skipped_frames_say_whose_they_are),
        cmocka_unit_test(a_package_gives_its_installed_version_and_its_launcher),
        cmocka_unit_test(the_systems_chooser_is_no_launcher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
