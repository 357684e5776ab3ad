#include "agent/device/load.h"

#include "base/time.h"
#include "support.h"

static void read_at(struct sm_load *load, int second, int64_t busy, int64_t idle, int64_t online,
                    int64_t app_ticks)
{
    struct sm_cpu_stat stat = {.busy_ticks = busy, .idle_ticks = idle, .cores = online};
    sm_load_update(load, &stat, second * SM_SECOND, app_ticks);
}

TEST(work_between_the_kernels_samples_shows_as_less_idle_time)
{
    struct sm_load load = {.cores = 4};
    read_at(&load, 1, 500, 9000, 4, 0);
    read_at(&load, 2, 510, 9300, 4, 0);
    assert_int_equal(load.total_ticks, 400);
    assert_int_equal(load.busy_ticks, 100);
}

TEST(system_cpu_is_not_near_100_when_cores_go_offline)
{
    struct sm_load load = {.cores = 4};
    read_at(&load, 1, 500, 9000, 4, 0);
    read_at(&load, 2, 540, 4000, 2, 0);
    read_at(&load, 3, 580, 4160, 2, 0);
    read_at(&load, 4, 620, 9900, 4, 0);
    assert_int_equal(load.total_ticks, 1200);
    assert_int_equal(load.busy_ticks, 120);
}

TEST(the_device_never_uses_less_than_the_app_and_rounding_does_not_add_up)
{
    struct sm_load load = {.cores = 1};
    read_at(&load, 1, 0, 0, 1, 0);
    read_at(&load, 2, 0, 91, 1, 10);
    assert_int_equal(load.busy_ticks, 10);
    read_at(&load, 3, 0, 180, 1, 9);
    assert_int_equal(load.busy_ticks, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_between_the_kernels_samples_shows_as_less_idle_time),
        cmocka_unit_test(system_cpu_is_not_near_100_when_cores_go_offline),
        cmocka_unit_test(the_device_never_uses_less_than_the_app_and_rounding_does_not_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
