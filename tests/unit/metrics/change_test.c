#include <math.h>

#include "metrics/change.h"
#include "metrics/trend.h"
#include "support.h"

enum { RUNS = 7, METRICS = 40, TRIALS = 1000 };

static double normal(uint64_t *seed)
{
    double radius = sqrt(-2 * log(random_unit(seed)));
    return radius * cos(6.283185307179586 * random_unit(seed));
}

/* Each noise has a mean of 0 and a deviation of 1. */
static double exponential(uint64_t *seed)
{
    return -log(random_unit(seed)) - 1;
}

static double log_normal(uint64_t *seed)
{
    return (exp(0.6 * normal(seed)) - 1.1972) / 0.7881;
}

struct experiment {
    double (*noise)(uint64_t *seed);
    double slowdown; /* of the first metric */
    bool rough;      /* a quarter of the metrics are mostly-zero counts or ten times noisier */
    bool wild;       /* one run of the first metric takes three times as long */
};

static double draw(const struct experiment *experiment, uint64_t *seed, size_t metric,
                   enum sm_side side)
{
    if (experiment->rough && metric % 8 == 1)
        return random_unit(seed) < 0.8 ? 0 : (double)random_between(seed, 1, 3);
    double deviation = experiment->rough && metric % 8 == 2 ? 0.3 : 0.03;
    double level = metric == 0 && side == SM_NEW ? 1 + experiment->slowdown : 1;
    return 100 * level * (1 + deviation * experiment->noise(seed));
}

/* The share of comparisons that fail: on the first metric if it is slower, else on any. */
static double failing_share(const char *name, struct experiment experiment)
{
    uint64_t seed = 2027;
    int trials = experiment.slowdown > 0 ? TRIALS / 4 : TRIALS;
    int failed = 0;
    for (int trial = 0; trial < trials; trial++) {
        double values[METRICS][SM_SIDES][RUNS];
        struct sm_change changes[METRICS];
        struct sm_change *list[METRICS];
        for (size_t m = 0; m < METRICS; m++) {
            for (size_t i = 0; i < (size_t)SM_SIDES * RUNS; i++)
                values[m][i / RUNS][i % RUNS] =
                    draw(&experiment, &seed, m, (enum sm_side)(i / RUNS));
            changes[m] = (struct sm_change){
                0, {values[m][0], values[m][1]}, {RUNS, RUNS}, SM_BETTER_LOWER, 0.5};
            list[m] = &changes[m];
        }
        values[0][trial % 2][trial % RUNS] *= experiment.wild ? 3 : 1;
        sm_judge_changes(list, METRICS, SM_DEFAULT_THRESHOLD);
        bool fails = false;
        for (size_t m = 0; m < (experiment.slowdown > 0 ? 1 : METRICS); m++)
            fails |= changes[m].verdict == SM_WORSE;
        failed += fails;
    }
    print_message("%s: %d of %d fail\n", name, failed, trials);
    return (double)failed / trials;
}

TEST(a_build_against_itself_fails_at_most_2_percent_of_the_time)
{
    assert_true(failing_share("normal", (struct experiment){normal}) <= 0.02);
    assert_true(failing_share("log-normal", (struct experiment){log_normal}) <= 0.02);
    assert_true(failing_share("exponential", (struct experiment){exponential}) <= 0.02);
    assert_true(failing_share("wild run", (struct experiment){normal, .wild = true}) <= 0.02);
    assert_true(failing_share("rough", (struct experiment){log_normal, .rough = true}) <= 0.02);
}

TEST(a_10_percent_slowdown_is_caught_at_least_95_percent_of_the_time)
{
    assert_true(failing_share("normal", (struct experiment){normal, 0.1}) >= 0.95);
    assert_true(failing_share("log-normal", (struct experiment){log_normal, 0.1}) >= 0.95);
    assert_true(failing_share("exponential", (struct experiment){exponential, 0.1}) >= 0.95);
    assert_true(failing_share("wild run", (struct experiment){normal, 0.1, .wild = true}) >= 0.95);
    assert_true(failing_share("rough", (struct experiment){log_normal, 0.1, .rough = true}) >= 0.9);
}

static struct sm_change judge(double *base, double *next, size_t runs, enum sm_better better)
{
    struct sm_change change = {0, {base, next}, {runs, runs}, better, 0.5};
    sm_judge_changes((struct sm_change *[]){&change}, 1, SM_DEFAULT_THRESHOLD);
    return change;
}

TEST(verdicts_follow_direction_size_and_the_number_of_runs)
{
    double base[] = {60, 59, 61, 60, 60};
    double lower[] = {50, 51, 49, 50, 50};
    double slightly[] = {58, 58.1, 57.9, 58, 58};
    struct sm_change change = judge(base, lower, 5, SM_BETTER_HIGHER);
    assert_int_equal(change.verdict, SM_WORSE);
    assert_near(change.low, -11.031, 0.005); /* -10 - t(8) * sqrt(0.2) */
    assert_near(change.high, -8.969, 0.005);
    assert_int_equal(judge(base, lower, 5, SM_BETTER_LOWER).verdict, SM_BETTER);
    assert_int_equal(judge(base, slightly, 5, SM_BETTER_HIGHER).verdict, SM_NO_CHANGE);
    change = judge(base, lower, 3, SM_BETTER_HIGHER);
    assert_int_equal(change.verdict, SM_TOO_FEW_RUNS);
    assert_int_equal(change.runs_needed, 5);
}

TEST(counts_that_are_mostly_zero)
{
    double none[7] = {0};
    assert_int_equal(judge(none, (double[]){0, 0, 9, 0, 0, 0, 0}, 7, SM_BETTER_LOWER).verdict,
                     SM_NO_CHANGE);
    assert_int_equal(judge(none, (double[]){1, 1, 1, 1, 1, 1, 1}, 7, SM_BETTER_LOWER).verdict,
                     SM_WORSE);
    assert_int_equal(judge(none, (double[]){2, 3, 0, 2, 4, 2, 3}, 7, SM_BETTER_LOWER).verdict,
                     SM_WORSE);
}

TEST(a_trend_marks_a_step_and_neither_noise_nor_a_spike)
{
    enum { NIGHTS = 60, STEP = 35 };
    uint64_t seed = 5;
    int right = 0;
    int false_steps = 0;
    for (int trial = 0; trial < 400; trial++) {
        bool stepped = trial % 2;
        double values[NIGHTS];
        for (int i = 0; i < NIGHTS; i++)
            values[i] = (stepped && i >= STEP ? 560 : 500) * (1 + 0.03 * normal(&seed));
        values[10] *= 2;
        values[20] = NAN;
        struct sm_trend_line line = {sm_metric_find("launch_ms"), values};
        sm_trend_find_steps(&line, NIGHTS);
        false_steps += !stepped && line.steps.count;
        right += stepped && line.steps.count == 1 && line.steps.items[0].worse &&
                 abs((int)line.steps.items[0].first - STEP) <= 1;
        sm_vector_destroy(&line.steps);
    }
    assert_in_range(false_steps, 0, 2);
    assert_in_range(right, 190, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_against_itself_fails_at_most_2_percent_of_the_time),
        cmocka_unit_test(a_10_percent_slowdown_is_caught_at_least_95_percent_of_the_time),
        cmocka_unit_test(verdicts_follow_direction_size_and_the_number_of_runs),
        cmocka_unit_test(counts_that_are_mostly_zero),
        cmocka_unit_test(a_trend_marks_a_step_and_neither_noise_nor_a_spike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
