#include "base/sorted.h"

#include "support.h"

/* Bursts, repeats and long holes, near to times that a double cannot tell apart. */
TEST(a_search_agrees_with_counting_however_uneven_the_times)
{
    enum { COUNT_MAX = 200 };
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        int64_t times[COUNT_MAX];
        size_t count = (size_t)random_between(&seed, 0, COUNT_MAX);
        int64_t time = (round % 3 - 1) * (INT64_C(1) << 60);
        for (size_t i = 0; i < count; i++) {
            time += random_between(&seed, 0, INT64_C(1) << random_between(&seed, 0, round % 40));
            times[i] = time;
        }
        for (size_t i = 0; i < 3 * count; i++) {
            int64_t wanted = times[i / 3] + (int64_t)(i % 3) - 1;
            size_t earlier = 0;
            while (earlier < count && times[earlier] < wanted)
                earlier++;
            assert_int_equal(sm_first_at(times, count, sizeof *times, wanted), earlier);
        }
        assert_int_equal(sm_first_at(times, count, sizeof *times, INT64_MIN), 0);
        assert_int_equal(sm_first_at(times, count, sizeof *times, INT64_MAX), count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_agrees_with_counting_however_uneven_the_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
