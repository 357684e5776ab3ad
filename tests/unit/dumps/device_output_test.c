/* Every file of real devices' output gives the values that its index expects. */
#include "dumps/proc.h"
#include "readings.h"
#include "support.h"

typedef void resave(struct sm_buffer *out, struct sm_text text);

static void unchanged(struct sm_buffer *out, struct sm_text text)
{
    sm_buffer_append(out, text.data, text.len);
}

/* An old adbd adds one CR and a Windows shell another. */
static void with_carriage_returns(struct sm_buffer *out, struct sm_text text)
{
    for (struct sm_text line; sm_text_next_line(&text, &line);)
        sm_buffer_printf(out, "%.*s\r\r\n", SM_TEXT_ARGS(line));
}

static void without_last_line_feed(struct sm_buffer *out, struct sm_text text)
{
    unchanged(out, sm_text_trim(text));
}

/* The rest of a row's facts need two files, or the full dump that silkmeter never takes. */
static struct sm_text facts_to_check(struct sm_text expected)
{
    sm_text_skip(&expected, "refresh_hz=60.00;");
    sm_text_cut(expected, "; system_cpu_pct_since_t0", &expected, NULL);
    return expected;
}

static size_t check_row(struct sm_text row, resave *change)
{
    struct sm_text file;
    struct sm_text kind = {0};
    struct sm_text expected;
    assert_true(sm_text_cut(row, "\t", &file, NULL) && sm_text_cut(file, "/", &kind, NULL));
    assert_true(sm_scan_cut_last(row, '\t', &row, &expected));
    reading *read = reading_for(kind);
    assert_non_null(read);

    char path[256];
    snprintf(path, sizeof path, "device-output/%.*s", SM_TEXT_ARGS(file));
    struct sm_buffer text = {0};
    struct sm_buffer facts = {0};
    change(&text, data_file(path));
    read(sm_buffer_text(&text), expected, &facts);
    size_t wrong = facts_compare(path, facts_to_check(expected), sm_buffer_text(&facts));
    sm_buffer_destroy(&text);
    sm_buffer_destroy(&facts);
    return wrong;
}

static void check_index(resave *change)
{
    char *index = sm_text_dup(data_file("device-output/INDEX.tsv"));
    struct sm_text rest = sm_text_of(index);
    struct sm_text row;
    size_t files = 0;
    size_t wrong = 0;
    for (sm_text_next_line(&rest, &row); sm_text_next_line(&rest, &row); files++)
        wrong += check_row(row, change);
    free(index);
    assert_true(files >= 85);
    assert_int_equal(wrong, 0);
}

TEST(every_file_gives_its_expected_values)
{
    check_index(unchanged);
}

TEST(carriage_returns_change_nothing)
{
    check_index(with_carriage_returns);
}

TEST(a_missing_last_line_feed_changes_nothing)
{
    check_index(without_last_line_feed);
}

static void read_tick(const char *name, struct sm_cpu_stat *cpu, int64_t *app_ticks)
{
    struct sm_text text = data_file(name);
    struct sm_text last_line;
    struct sm_task_stat task;
    assert_true(sm_cpu_stat_parse(text, cpu));
    assert_true(sm_scan_cut_last(sm_text_trim(text), '\n', &text, &last_line));
    assert_true(sm_task_stat_parse(last_line, &task));
    *app_ticks = task.user_ticks + task.system_ticks;
}

TEST(two_ticks_of_a_real_phone_give_its_cpu_load)
{
    struct sm_cpu_stat cpu[2];
    int64_t app[2];
    read_tick("device-output/proc/a16-samsung-a15-stat-and-pid-stat-t0.txt", &cpu[0], &app[0]);
    read_tick("device-output/proc/a16-samsung-a15-stat-and-pid-stat-t1.txt", &cpu[1], &app[1]);
    double percent = (double)(cpu[1].total_ticks - cpu[0].total_ticks) / 100;
    assert_near((double)(cpu[1].busy_ticks - cpu[0].busy_ticks) / percent, 35.80, 0.005);
    assert_near((double)(app[1] - app[0]) / percent, 6.87, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_gives_its_expected_values),
        cmocka_unit_test(carriage_returns_change_nothing),
        cmocka_unit_test(a_missing_last_line_feed_changes_nothing),
        cmocka_unit_test(two_ticks_of_a_real_phone_give_its_cpu_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
